// The files in this folder read back what is stored, when the cache cannot be trusted to tell.
MATCH (word:Genus) WHERE word.id STARTS WITH 'word:' + $lang + ':'
RETURN word.lemma AS lemma, word.frequency AS frequency, word.main AS main, word.bare AS bare, word.meant AS meant
