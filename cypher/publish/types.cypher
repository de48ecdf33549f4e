// Shows the ontology's types with their links. Returns those whose parents changed.
UNWIND $types AS wanted
MATCH (type:Genus {id: wanted.id})
SET type:SemanticType, type.top = wanted.parents = []
REMOVE type:NewType
WITH type, wanted, [(type)-[link:IS_A]->(parent) | [parent.id, link.basis]] AS before
WHERE size(before) <> size(wanted.parents) OR any(id IN wanted.parents WHERE NOT [id, wanted.basis] IN before)
FOREACH (link IN [(type)-[link:IS_A]->() | link] | DELETE link)
WITH type, wanted
CALL (type, wanted) {
  UNWIND wanted.parents AS id
  MATCH (parent:Genus {id: id})
  CREATE (type)-[:IS_A {basis: wanted.basis, confidence: 1.0, algorithms: []}]->(parent)
}
RETURN collect(type.id) AS moved
