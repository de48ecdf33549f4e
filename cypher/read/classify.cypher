// For each word of $lemmas: the words up to six steps above its senses, and the hypernyms that were proposed
// and not rejected. A type is named by its noun in $nouns. Scores fall with each step, and with the rank of the
// sense. A hypernym that was only rejected scores -1, so that no guess brings it back.
UNWIND $lemmas AS lemma
MATCH (word:Genus {id: 'word:' + $lang + ':' + lemma})
CALL (word) {
  MATCH (word)-[:HAS_SENSE]->(sense:Sense)-[links:IS_A*1..6]->(above)
  WHERE size(links) > 1 OR links[0].basis <> 'anchor'  // an anchor's own type is its synonym
  RETURN coalesce(above.lemma, $nouns[above.name]) AS hypernym,
         reduce(score = 1.0, link IN links | score * link.confidence * $step) / $step * sense.rank ^ -0.3 AS score
  UNION ALL
  MATCH (word)-[candidate:CANDIDATE_IS_A]->(proposed:Genus)
  WHERE NOT EXISTS {
    (word)-[:HAS_SENSE]->()<-[about:ABOUT]-(decision {verdict: 'reject'})
    WHERE about.binding AND (decision.hypernym = proposed.id
      OR EXISTS { (proposed)-[:HAS_SENSE]->({id: decision.hypernym}) })
  }
  RETURN proposed.lemma AS hypernym,
         candidate.score * CASE WHEN candidate.sense IS NULL THEN 0.3 ELSE 0.6 END AS score
  UNION ALL
  MATCH (word)-[:HAS_SENSE]->()<-[about:ABOUT]-(decision {verdict: 'reject'})
  WHERE about.binding
  MATCH (rejected:Genus {id: decision.hypernym})
  RETURN rejected.lemma AS hypernym, -1.0 AS score
}
WITH * WHERE hypernym IS NOT NULL
RETURN lemma, hypernym, max(score) AS score
