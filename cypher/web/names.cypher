// Every word of a language that has a sense, and its frequency, for completion.
MATCH (word:Word:Genus {lang: $lang})
WHERE EXISTS { (word)-[:HAS_SENSE]->() }
RETURN collect(word.lemma) AS lemmas, collect(coalesce(word.frequency, 0)) AS frequencies
