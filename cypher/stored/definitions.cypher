// The definitions of a language, with or without a sense.
MATCH (definition:Genus) WHERE definition.id STARTS WITH 'definition:' + $lang + ':'
RETURN definition.id AS id, head([(sense)-[:DEFINED_BY]->(definition) | sense.id]) AS sense, definition.key AS key,
       definition.source AS source, definition.number AS number, definition.text AS text,
       definition.labels AS labels, definition.entry_id AS entry_id, definition.sense_id AS sense_id
