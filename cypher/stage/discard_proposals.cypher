// Removes some proposals, published or not. Repeated until it finds none.
MATCH (sense:Genus:Revised)
WITH sense LIMIT $batch
FOREACH (proposal IN [(sense)-[proposal:PROPOSED_IS_A]->() | proposal] | DELETE proposal)
REMOVE sense:Revised
RETURN count(*) AS done
