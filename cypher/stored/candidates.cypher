// The candidates of a language.
MATCH (word:Genus)-[candidate:CANDIDATE_IS_A]->(hypernym) WHERE word.id STARTS WITH 'word:' + $lang + ':'
RETURN word.lemma AS lemma, hypernym.lemma AS hypernym, candidate.algorithm AS algorithm, candidate.sense AS sense,
       candidate.score AS score, candidate.source AS source, candidate.evidence AS evidence,
       candidate.target_sense AS target_sense, candidate.joint AS joint, candidate.objection AS objection
