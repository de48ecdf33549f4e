// A new semantic type is hidden until it is published.
UNWIND $types AS type
MERGE (node:Genus {id: type.id})
ON CREATE SET node:NewType, node.name = type.name, node.ontology = $ontology
