// Step 1. The clusters of the given words vote. A member votes once for each hypernym among its candidates
// that score 0.3 or more, and for itself if another member proposes it. The best three are recorded; the first
// wins if it has two votes. Returns the members of the clusters whose result changed.
UNWIND $lemmas AS lemma
MATCH (:Genus {id: 'word:' + $lang + ':' + lemma})-[:MEMBER_OF]->(cluster:Genus)
WITH DISTINCT cluster
CALL (cluster) {
  MATCH (cluster)<-[:MEMBER_OF]-(member:Genus)-[candidate:CANDIDATE_IS_A]->(hypernym:Genus)
  WHERE candidate.score >= 0.3 AND hypernym <> member
  WITH hypernym, count(DISTINCT member) AS votes
  WITH hypernym, votes + COUNT { (hypernym)-[:MEMBER_OF]->(cluster) } AS votes
  ORDER BY votes DESC, hypernym.id
  LIMIT 3
  RETURN collect({hypernym: hypernym, votes: votes, share: toFloat(votes) / cluster.size}) AS results
}
WITH cluster, results, [result IN results[..1] WHERE result.votes >= 2] AS winners,
     [(cluster)-[vote:VOTED_FOR]->() | vote] AS before
WITH cluster, results, winners, before,
     [vote IN before WHERE vote.winner | [endNode(vote), vote.share]]
       <> [winner IN winners | [winner.hypernym, winner.share]] AS changed
FOREACH (vote IN before | DELETE vote)
FOREACH (result IN results |
  FOREACH (hypernym IN [result.hypernym] |
    CREATE (cluster)-[:VOTED_FOR {votes: result.votes, share: result.share, winner: result IN winners}]->(hypernym)))
WITH cluster WHERE changed
MATCH (cluster)<-[:MEMBER_OF]-(member:Genus)
RETURN collect(DISTINCT member.lemma) AS lemmas
