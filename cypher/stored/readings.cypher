// The types that the senses of a language read as.
MATCH (sense:Genus)-[reading:READS_AS]->(type:Genus) WHERE sense.id STARTS WITH $lang + ':'
RETURN sense.id AS sense, type.id AS type, reading.score AS score, reading.confidence AS confidence
