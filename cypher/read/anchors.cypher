// Each semantic type with the types directly below it, and the senses that name it in a language.
MATCH (taxonomy:Genus {id: 'taxonomy:' + $lang}), (type:Genus:SemanticType {ontology: taxonomy.ontology})
RETURN type.id AS id, [(type)<-[:IS_A]-(subtype:SemanticType) | subtype.id] AS subtypes,
       [(type)<-[:ANCHORS]-(sense:Sense {lang: $lang}) WHERE EXISTS { (sense)-[:IS_A]->(type) } | sense.id] AS anchors
