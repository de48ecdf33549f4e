// The clusters of a language.
MATCH (cluster:Genus) WHERE cluster.id STARTS WITH 'cluster:' + $lang + ':'
RETURN cluster.id AS id, cluster.algorithm AS algorithm,
       COLLECT { MATCH (word:Genus)-[:MEMBER_OF]->(cluster) RETURN word.lemma } AS members
