// The hypernyms proposed for each anchor and not rejected, the best first.
MATCH (type:SemanticType:Genus)<-[:IS_A {basis: 'anchor'}]-(sense:Sense:Genus {lang: $lang})<-[:HAS_SENSE]-(word)
MATCH (word)-[candidate:CANDIDATE_IS_A {sense: sense.id}]->(hypernym:Genus)
WITH sense, hypernym, candidate, coalesce(hypernym.meant, candidate.target_sense, hypernym.main) AS target
WHERE NOT EXISTS {
  (sense)<-[about:ABOUT]-(decision {verdict: 'reject'})
  WHERE about.binding AND decision.hypernym IN [target, hypernym.id]
}
RETURN sense.id AS sense, target, candidate.score AS score, candidate.algorithm AS algorithm
ORDER BY score DESC, target, algorithm
