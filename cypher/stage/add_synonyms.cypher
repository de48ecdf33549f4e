// Puts senses in their synsets.
UNWIND range(0, size($sense) - 1) AS row
MATCH (sense:Genus {id: $sense[row]})
MATCH (synset:Genus {id: $synset[row]})
CREATE (sense)-[:IN_SYNSET]->(synset)
