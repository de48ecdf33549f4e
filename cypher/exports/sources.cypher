// The senses that each dictionary defines.
MATCH (sense:Sense:Genus {lang: $lang})-[:DEFINED_BY]->(definition:Definition:Genus)
RETURN definition.source AS source, collect(DISTINCT sense.id) AS senses
ORDER BY source
