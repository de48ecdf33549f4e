// For people's own queries: Genus itself finds nodes by id.
CREATE INDEX genus_word IF NOT EXISTS FOR (word:Word) ON (word.lemma)
