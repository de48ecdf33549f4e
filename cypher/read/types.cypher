// The semantic types of a language's ontology.
MATCH (taxonomy:Genus {id: 'taxonomy:' + $lang}), (type:Genus:SemanticType {ontology: taxonomy.ontology})
RETURN type.id AS id, type.name AS name,
       COLLECT { MATCH (type)-[:IS_A]->(parent) RETURN parent.name ORDER BY parent.name } AS parents,
       COLLECT {
         MATCH (type)<-[:IS_A]-(sense:Sense {lang: $lang}) RETURN sense.lemma + '#' + sense.number ORDER BY sense.id
       } AS anchors
ORDER BY name
