// Hides the senses that have gone. They are deleted afterwards, in batches.
UNWIND $id AS id
MATCH (sense:Genus {id: id})
REMOVE sense:Sense
SET sense:Retired
FOREACH (edge IN [(word)-[edge:HAS_SENSE]->(sense) WHERE $detach | edge] | DELETE edge)
