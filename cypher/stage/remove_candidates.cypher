// Candidates that no algorithm proposes any more.
UNWIND range(0, size($lemma) - 1) AS row
MATCH (:Genus {id: 'word:' + $lang + ':' + $lemma[row]})-[candidate:CANDIDATE_IS_A]->(hypernym)
WHERE candidate.algorithm = $algorithm[row] AND hypernym.lemma = $hypernym[row]
  AND coalesce(candidate.sense, '') = coalesce($sense[row], '')
DELETE candidate
