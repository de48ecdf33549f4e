// The shortest way up from one sense or type to another: the cycle that a link back down would close.
MATCH (low:Genus {id: $low}), (high:Genus {id: $high})
MATCH path = shortestPath((low)-[:IS_A*0..]->(high))
RETURN [node IN nodes(path) | coalesce(node.lemma + '#' + node.number, node.name)] AS names
