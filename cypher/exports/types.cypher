// The semantic types of a language's ontology, with their parents.
MATCH (taxonomy:Taxonomy:Genus {lang: $lang})
MATCH (type:SemanticType:Genus {ontology: taxonomy.ontology})
RETURN type.id AS id, type.name AS name,
  [(type)-[link:IS_A]->(parent:Genus) | [parent.id, link.confidence, link.algorithms, link.basis]] AS links
