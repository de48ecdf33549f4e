// The definitions behind each sense of a word, and their dictionaries.
MATCH (sense:Sense:Genus {lemma: $word, lang: $lang})-[:DEFINED_BY]->(definition:Definition)
WITH sense, definition ORDER BY sense.rank, definition.source, definition.number
RETURN sense.lemma + '#' + sense.number AS sense, sense.labels AS labels,
  definition.source AS source, definition.text AS text
