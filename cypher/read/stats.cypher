// The size of a language's taxonomy, and where its links come from.
CALL () {
  MATCH (word:Genus)-[:HAS_SENSE]->(sense:Sense) WHERE word.id STARTS WITH 'word:' + $lang + ':'
  RETURN count(DISTINCT word) AS words, count(sense) AS senses,
         sum(COUNT { (sense)-[:DEFINED_BY]->() }) AS definitions,
         count(DISTINCT CASE WHEN EXISTS { (sense)-[:IS_A]->() } THEN word END) AS linked_words
}
CALL () {
  MATCH (:Genus:SemanticType)<-[:IS_A]-(anchor:Sense {lang: $lang})
  MATCH (anchor)<-[:IS_A*0..]-(sense)
  WITH DISTINCT sense
  RETURN count(DISTINCT sense.lemma) AS typed_words
}
CALL () {
  MATCH (sense:Genus)-[link:IS_A]->() WHERE sense.id STARTS WITH $lang + ':'
  WITH link.basis AS basis, count(*) AS count ORDER BY basis
  RETURN collect([basis, count]) AS links
}
CALL () {
  MATCH (word:Genus)-[candidate:CANDIDATE_IS_A]->() WHERE word.id STARTS WITH 'word:' + $lang + ':'
  WITH candidate.algorithm AS algorithm, count(*) AS count ORDER BY algorithm
  RETURN collect([algorithm, count]) AS candidates
}
CALL () {
  MATCH (cluster:Genus:Cluster {lang: $lang})
  WITH cluster.algorithm AS algorithm, count(*) AS count ORDER BY algorithm
  RETURN collect([algorithm, count]) AS clusters
}
RETURN words, senses, definitions, linked_words, typed_words, links, candidates, clusters,
       COUNT { (decision:Genus:Decision WHERE decision.lang IN [$lang, '']) } AS decisions
