// A link at the bottom of the taxonomy and a semantic type, on which a decision can be rehearsed.
MATCH (sense:Genus:Sense {lang: $lang})-[:IS_A]->(parent:Sense)
WHERE NOT EXISTS { (sense)<-[:IS_A]-() }
WITH sense, parent LIMIT 1
MATCH (taxonomy:Genus {id: 'taxonomy:' + $lang}), (type:Genus:SemanticType {ontology: taxonomy.ontology})
RETURN sense.lemma + ' #' + sense.number AS sense, parent.lemma + ' #' + parent.number AS parent, type.name AS type
LIMIT 1
