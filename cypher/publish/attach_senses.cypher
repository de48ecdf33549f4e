// Joins new senses to their words. They stay hidden until new_senses.cypher labels them.
UNWIND $id AS id
MATCH (word:Genus)-[hidden:NEW_SENSE]->(sense:Genus {id: id})
CREATE (word)-[:HAS_SENSE]->(sense)
DELETE hidden
