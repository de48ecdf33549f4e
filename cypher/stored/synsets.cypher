// The synsets of a language.
MATCH (synset:Genus) WHERE synset.id STARTS WITH 'synset:' + $lang + ':'
RETURN synset.id AS id, synset.source AS source, synset.source_id AS source_id, synset.ili AS ili,
       synset.gloss AS gloss
