// Senses and types that lie above themselves, each with its shortest cycle.
MATCH (node:Genus&(Sense|SemanticType))
WHERE coalesce(node.lang, $lang) = $lang AND EXISTS { (node)<-[:IS_A]-() }
CALL (node) {
  MATCH (node)-[:IS_A]->(parent)
  MATCH (parent)-[:IS_A*0..]->(above)
  RETURN DISTINCT parent, above
}
WITH node, parent, above WHERE above = node
MATCH path = shortestPath((parent)-[:IS_A*0..]->(node))
RETURN [member IN nodes(path) | coalesce(member.lemma + '#' + member.number, member.name, '?')] AS names
