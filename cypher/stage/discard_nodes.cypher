// Removes some of the hidden nodes that have gone, or that an interrupted run left. Repeated.
MATCH (node:Genus&(Retired|NewSense|NewType))
WITH node LIMIT $batch
FOREACH (definition IN [(node)-[:DEFINED_BY]->(definition:Genus) | definition] | DETACH DELETE definition)
DETACH DELETE node
RETURN count(*) AS done
