// For people's own queries: Genus itself finds nodes by id.
CREATE INDEX genus_sense IF NOT EXISTS FOR (sense:Sense) ON (sense.lemma)
