// Creates a cluster, or brings its members up to date.
UNWIND range(0, size($id) - 1) AS row
MERGE (cluster:Genus {id: $id[row]})
SET cluster:Cluster, cluster.lang = $lang, cluster.algorithm = $algorithm[row], cluster.size = size($members[row])
WITH cluster, $members[row] AS members, [(word:Genus)-[:MEMBER_OF]->(cluster) | word.lemma] AS before
CALL (cluster, members) {
  MATCH (word:Genus)-[membership:MEMBER_OF]->(cluster)
  WHERE NOT word.lemma IN members
  DELETE membership
}
UNWIND [lemma IN members WHERE NOT lemma IN before] AS lemma
MATCH (word:Genus {id: 'word:' + $lang + ':' + lemma})
CREATE (word)-[:MEMBER_OF]->(cluster)
