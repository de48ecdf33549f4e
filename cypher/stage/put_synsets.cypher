// Creates a thesaurus's synset, or brings it up to date.
UNWIND range(0, size($id) - 1) AS row
MERGE (synset:Genus {id: $id[row]})
SET synset:Synset, synset.lang = $lang, synset.source = $source[row], synset.source_id = $source_id[row],
    synset.ili = $ili[row], synset.gloss = $gloss[row]
