// Senses that someone has cut off from their word. They are written anew, like any missing sense.
MATCH (sense:Genus) WHERE sense.id STARTS WITH $lang + ':' AND NOT EXISTS { (:Genus)-[:HAS_SENSE]->(sense) }
DETACH DELETE sense
