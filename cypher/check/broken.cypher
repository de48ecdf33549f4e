// Places where a chain breaks. A sense that has no hypernym is not one: it is only unlinked.
MATCH (sense:Genus) WHERE sense.id STARTS WITH $lang + ':' AND sense:Sense
UNWIND [(sense)-[:IS_A]->(parent)
         WHERE NOT (parent:Genus AND (parent:SemanticType OR parent:Sense AND parent.lang = $lang)) |
         'is linked to something that is neither a sense of its language nor a semantic type']
     + CASE WHEN EXISTS { (:Genus)-[:HAS_SENSE]->(sense) } THEN [] ELSE ['belongs to no word'] END AS problem
RETURN sense.lemma + '#' + sense.number AS name, problem
UNION
MATCH (type:Genus:SemanticType)
WHERE NOT type.top AND NOT EXISTS { (type)-[:IS_A]->(:Genus:SemanticType) }
RETURN type.name AS name, 'has lost its link to the type above it' AS problem
UNION
MATCH (decision:Genus:Decision {lang: $lang, verdict: 'accept'})-[:ABOUT {binding: true}]->(sense:Sense)
WHERE decision.record IS NOT NULL AND NOT EXISTS { (sense)-[:IS_A]->({id: decision.hypernym}) }
  AND NOT EXISTS { (sense)<-[:ABOUT]-(later WHERE later.record IS NULL) }
  AND EXISTS { (taxonomy:Genus {id: 'taxonomy:' + $lang}) WHERE taxonomy.fingerprint IS NOT NULL }
RETURN sense.lemma + '#' + sense.number AS name, 'lacks the link of ' + decision.id AS problem
