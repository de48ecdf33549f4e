// A candidate is known by its two words, its algorithm and its sense.
UNWIND range(0, size($lemma) - 1) AS row
MATCH (:Genus {id: 'word:' + $lang + ':' + $lemma[row]})-[candidate:CANDIDATE_IS_A]->(hypernym)
WHERE candidate.algorithm = $algorithm[row] AND hypernym.lemma = $hypernym[row]
  AND coalesce(candidate.sense, '') = coalesce($sense[row], '')
SET candidate.score = $score[row], candidate.source = $source[row], candidate.evidence = $evidence[row],
    candidate.target_sense = $target_sense[row], candidate.joint = $joint[row], candidate.objection = $objection[row]
