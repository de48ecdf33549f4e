// Accept or reject a link from Cypher. It waits while Genus writes, and refuses a link that would make a cycle.
// Genus copies the decision into decisions.jsonl at its next write, or at `genus decisions`.
//   :param {lang: 'en', verdict: 'accept', sense: 'crane#3', hypernym: 'machine#1', by: 'Ana', note: ''}
// The hypernym may be the name of a semantic type.
// :param note => ''
MATCH (lock:Genus {id: 'lock'}), (graph:Genus {id: 'graph'})
SET lock.taken = true
WITH graph
MATCH (taxonomy:Genus {id: 'taxonomy:' + $lang})
OPTIONAL MATCH (sense:Genus:Sense {id: $lang + ':' + $sense})
OPTIONAL MATCH (hypernym:Genus&(Sense|SemanticType))
WHERE hypernym.id IN [$lang + ':' + $hypernym, 'type:' + taxonomy.ontology + ':' + $hypernym]
OPTIONAL MATCH cycle = shortestPath((hypernym)-[:IS_A*0..]->(sense))
WITH graph, sense, hypernym, CASE
  WHEN NOT $verdict IN ['accept', 'reject'] THEN 'the verdict is accept or reject'
  WHEN sense IS NULL THEN 'there is no sense ' + $sense
  WHEN hypernym IS NULL THEN 'there is no sense or type ' + $hypernym
  WHEN $verdict = 'accept' AND cycle IS NOT NULL THEN 'it would make a cycle: '
    + reduce(text = $sense, node IN nodes(cycle) | text + ' → ' + node.lemma + '#' + node.number)
END AS refusal
CALL (graph, sense, hypernym, refusal) {
  WITH * WHERE refusal IS NULL
  WITH *, [(sense)-[link:IS_A]->(parent) WHERE $verdict = 'accept' OR parent = hypernym | link] AS replaced
  CREATE (:Genus:Decision {id: 'decision:' + left(randomUUID(), 8), lang: $lang, verdict: $verdict, by: $by,
                           at: toString(datetime()), note: $note, hypernym: hypernym.id, status: 'in effect',
                           summary: $verdict + ' ' + $sense + ' → ' + $hypernym})-[:ABOUT {binding: true}]->(sense)
  FOREACH (link IN replaced | DELETE link)
  SET graph.links = graph.links - size(replaced)
  WITH * WHERE $verdict = 'accept'
  CREATE (sense)-[:IS_A {confidence: 1.0, algorithms: [], basis: 'decision'}]->(hypernym)
  SET graph.links = graph.links + 1
}
RETURN coalesce('refused: ' + refusal, 'recorded') AS outcome
