// The senses that name a semantic type.
UNWIND range(0, size($sense) - 1) AS row
MATCH (sense:Genus {id: $sense[row]})
MATCH (type:Genus {id: $type[row]})
CREATE (sense)-[:ANCHORS]->(type)
