// The clusters of a word, each with its winner and the senses of its members that a vote for $hypernym (null: for
// the winner) reaches: those with evidence for it, else a member's bare or only sense.
MATCH (:Genus {id: 'word:' + $lang + ':' + $lemma})-[:MEMBER_OF]->(cluster:Genus)
OPTIONAL MATCH (cluster)-[:VOTED_FOR {winner: true}]->(winner)
WITH cluster, coalesce($hypernym, winner.lemma) AS hypernym
RETURN cluster.algorithm AS algorithm, hypernym, COLLECT {
  MATCH (cluster)<-[:MEMBER_OF]-(word)-[:HAS_SENSE]->(sense)
  WHERE word.lemma <> hypernym AND (sense.id IN word.bare OR COUNT { (word)-[:HAS_SENSE]->() } = 1
    OR EXISTS { (word)-[:CANDIDATE_IS_A {sense: sense.id}]->({lemma: hypernym}) })
  RETURN sense {.lemma, .number, .lang, .rank, .gloss, .labels, .marked} ORDER BY sense.id
} AS senses
ORDER BY algorithm
