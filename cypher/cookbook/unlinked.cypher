// Frequent words with no hypernym in any sense, and the candidates that fell short.
// :param limit => 50
MATCH (word:Word:Genus {lang: $lang})
WHERE EXISTS { (word)-[:HAS_SENSE]->() } AND NOT EXISTS { (word)-[:HAS_SENSE]->()-[:IS_A]->() }
WITH word ORDER BY word.frequency DESC, word.id LIMIT toInteger($limit)
RETURN word.lemma AS word, word.frequency AS frequency, COLLECT {
  MATCH (word)-[candidate:CANDIDATE_IS_A]->(hypernym)
  WITH hypernym.lemma AS lemma, max(candidate.score) AS score
  RETURN lemma ORDER BY score DESC, lemma LIMIT 3
} AS candidates
