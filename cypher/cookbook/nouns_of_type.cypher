// The nouns of a semantic type and of the types below it, the most frequent first.
// A word's frequency counts for less in its later senses.
// :param limit => 50
MATCH (:SemanticType:Genus {name: $type})<-[:IS_A*]-(sense:Sense {lang: $lang})
WITH DISTINCT sense
MATCH (word:Word)-[:HAS_SENSE]->(sense)
WITH word, sense ORDER BY word.frequency / sense.rank ^ 3 DESC, sense.id LIMIT toInteger($limit)
RETURN sense.lemma + '#' + sense.number AS sense, word.frequency AS frequency, sense.gloss AS gloss
