// Removes some of the hidden nodes that an interrupted run left. Repeated until it finds none.
MATCH (node:Genus&(NewSense|NewType))
WITH node LIMIT $batch
FOREACH (definition IN [(node)-[:DEFINED_BY]->(definition:Genus) | definition] | DETACH DELETE definition)
DETACH DELETE node
RETURN count(*) AS done
