// The senses that are in a synset.
MATCH (sense:Genus)-[:IN_SYNSET]->(synset:Genus) WHERE sense.id STARTS WITH $lang + ':'
RETURN sense.id AS sense, synset.id AS synset
