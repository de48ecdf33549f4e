// The senses of a word.
MATCH (:Genus {id: $word})-[:HAS_SENSE]->(sense:Sense)
RETURN sense {.lemma, .number, .lang, .rank, .gloss, .labels, .marked} AS sense
ORDER BY sense.rank
