// The semantic type that each sense reads as.
UNWIND range(0, size($sense) - 1) AS row
MATCH (sense:Genus {id: $sense[row]})
MATCH (type:Genus {id: $type[row]})
CREATE (sense)-[:READS_AS {score: $score[row], confidence: $confidence[row]}]->(type)
