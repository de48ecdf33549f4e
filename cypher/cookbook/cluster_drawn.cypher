// The clusters of a word, drawn with their members and votes. Only the winner leads on, to its large blue sense.
MATCH (:Word:Genus {lemma: $word, lang: $lang})-[:MEMBER_OF]->(cluster:Cluster)
UNWIND COLLECT {
  MATCH path = (cluster)<-[:MEMBER_OF]-(member)
  RETURN path ORDER BY member.lemma = $word DESC, member.frequency DESC, member.id LIMIT 25
} + COLLECT {
  MATCH path = (cluster)-[:VOTED_FOR {winner: false}]->() RETURN path
} + COLLECT {
  MATCH path = (cluster)-[:VOTED_FOR {winner: true}]->(winner)-[:HAS_SENSE]->(sense:Sense)
  RETURN path
  ORDER BY COUNT { (cluster)<-[:MEMBER_OF]-()-[:HAS_SENSE]->()-[:IS_A]->(sense) } DESC, sense.rank LIMIT 1
} AS path
RETURN path
