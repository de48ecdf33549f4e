// `main`, `bare` and `meant` name senses of the coming taxonomy. Only the consensus reads them.
UNWIND range(0, size($lemma) - 1) AS row
MATCH (word:Genus {id: 'word:' + $lang + ':' + $lemma[row]})
SET word.frequency = $frequency[row], word.main = $main[row], word.bare = $bare[row], word.meant = $meant[row]
