// What each algorithm proposes, and why.
UNWIND range(0, size($lemma) - 1) AS row
MATCH (word:Genus {id: 'word:' + $lang + ':' + $lemma[row]})
MATCH (hypernym:Genus {id: 'word:' + $lang + ':' + $hypernym[row]})
CREATE (word)-[:CANDIDATE_IS_A {algorithm: $algorithm[row], score: $score[row], source: $source[row],
                                evidence: $evidence[row], sense: $sense[row],
                                target_sense: $target_sense[row], joint: $joint[row],
                                objection: $objection[row]}]->(hypernym)
