// What each algorithm saw when it proposed $other as a hypernym of $word.
MATCH (:Word:Genus {lemma: $word, lang: $lang})-[candidate:CANDIDATE_IS_A]->(:Word {lemma: $other})
RETURN candidate.algorithm AS algorithm, candidate.score AS score, candidate.sense AS sense,
  candidate.source AS source, candidate.evidence AS evidence
ORDER BY score DESC, algorithm, sense
