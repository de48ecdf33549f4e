// Takes senses out of their synsets.
UNWIND range(0, size($sense) - 1) AS row
MATCH (:Genus {id: $sense[row]})-[membership:IN_SYNSET]->(synset)
WHERE synset.id = $synset[row]
DELETE membership
