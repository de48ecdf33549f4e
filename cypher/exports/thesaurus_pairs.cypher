// The pairs of words that the user's thesaurus links.
MATCH (word:Word:Genus {lang: $lang})-[:CANDIDATE_IS_A {algorithm: 'thesaurus'}]->(hypernym:Word:Genus)
RETURN hypernym.lemma AS hypernym, collect(DISTINCT word.lemma) AS words
