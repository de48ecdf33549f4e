// The published senses of a language.
MATCH (word:Genus)-[:HAS_SENSE]->(sense:Genus) WHERE word.id STARTS WITH 'word:' + $lang + ':'
RETURN sense.id AS id, sense.lemma AS lemma, sense.number AS number, sense.rank AS rank, sense.gloss AS gloss,
       sense.labels AS labels, sense.marked AS marked
