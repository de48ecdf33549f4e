// Here and in the other bulk writes, each parameter is a column and `row` is a place in it.
UNWIND range(0, size($lemma) - 1) AS row
CREATE (:Genus:Word {id: 'word:' + $lang + ':' + $lemma[row], lemma: $lemma[row], lang: $lang,
                     frequency: $frequency[row], main: $main[row], bare: $bare[row], meant: $meant[row]})
