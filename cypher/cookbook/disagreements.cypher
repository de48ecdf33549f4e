// Frequent words whose algorithms have different favourite hypernyms.
// :param limit => 50
MATCH (word:Word:Genus {lang: $lang})
WITH word ORDER BY word.frequency DESC, word.id
CALL (word) {
  MATCH (word)-[candidate:CANDIDATE_IS_A]->(hypernym:Word)
  WITH candidate, hypernym ORDER BY candidate.score DESC, hypernym.lemma
  WITH candidate.algorithm AS algorithm, head(collect(hypernym.lemma)) AS favourite ORDER BY algorithm
  RETURN collect(algorithm + ': ' + favourite) AS favourites, count(DISTINCT favourite) AS answers
}
WITH word, favourites WHERE answers > 1
RETURN word.lemma AS word, word.frequency AS frequency, favourites LIMIT toInteger($limit)
