// The frequency of each of these words that has a sense.
UNWIND $lemmas AS lemma
MATCH (word:Genus {id: 'word:' + $lang + ':' + lemma})
WHERE EXISTS { (word)-[:HAS_SENSE]->(:Sense) }
RETURN lemma, word.frequency AS frequency
