// The files in this folder run in one transaction. This one shows the new senses to readers.
MATCH (word:Genus)-[hidden:NEW_SENSE]->(sense:Genus)
CREATE (word)-[:HAS_SENSE]->(sense)
DELETE hidden
SET sense:Sense
REMOVE sense:NewSense
