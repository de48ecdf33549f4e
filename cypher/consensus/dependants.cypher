// The words whose choice may change when the senses of the given words do.
UNWIND $lemmas AS lemma
MATCH (hypernym:Genus {id: 'word:' + $lang + ':' + lemma})
UNWIND [(word)-[:CANDIDATE_IS_A]->(hypernym) | word.lemma]
     + [(word)-[:MEMBER_OF]->()-[:VOTED_FOR {winner: true}]->(hypernym) | word.lemma] AS dependant
RETURN collect(DISTINCT dependant) AS lemmas
