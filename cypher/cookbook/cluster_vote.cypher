// The clusters that hold a word, with their members and how they voted.
MATCH (:Word:Genus {lemma: $word, lang: $lang})-[:MEMBER_OF]->(cluster:Cluster)
OPTIONAL MATCH (cluster)-[vote:VOTED_FOR]->(hypernym:Word)
RETURN cluster.algorithm AS algorithm, hypernym.lemma AS hypernym,
  vote.votes AS votes, round(vote.share, 2) AS share, vote.winner AS winner,
  COLLECT { MATCH (cluster)<-[:MEMBER_OF]-(member) RETURN member.lemma ORDER BY member.lemma } AS members
ORDER BY algorithm, votes DESC, hypernym
