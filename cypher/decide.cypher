// Accept or reject a link from Cypher. It waits while Genus writes, and refuses a link that would make a cycle.
// Genus copies the decision into decisions.jsonl at its next write, or at `genus decisions`.
// It takes lang, verdict ('accept' or 'reject'), sense ('crane#2'), hypernym (a sense or a semantic type), by and
// note. To overrule another person, the verdict is 'accept anyway' or 'reject anyway'.
// :param note => ''
OPTIONAL MATCH (lock:Genus {id: 'lock'}), (graph:Genus {id: 'graph'})
SET lock.taken = true
WITH graph, [value IN [$lang, $sense, $hypernym, $verdict, $by] | coalesce(toStringOrNull(value), 'null')] AS given
WITH graph, given[0] AS lang, given[1] AS sense_name, given[2] AS hypernym_name,
     replace(given[3], ' anyway', '') AS verdict, given[3] ENDS WITH ' anyway' AS confirmed, given[4] AS person

// Find what is named, and any reason to refuse.
OPTIONAL MATCH (taxonomy:Genus:Taxonomy {id: 'taxonomy:' + lang})
OPTIONAL MATCH (sense:Genus:Sense {id: lang + ':' + sense_name})
OPTIONAL MATCH (hypernym:Genus&(Sense|SemanticType))
WHERE hypernym.id IN [lang + ':' + hypernym_name, 'type:' + taxonomy.ontology + ':' + hypernym_name]
OPTIONAL MATCH cycle = shortestPath((hypernym)-[:IS_A*0..]->(sense))
WITH *, CASE
  WHEN taxonomy IS NULL THEN 'there is no language ' + lang
  WHEN NOT verdict IN ['accept', 'reject'] THEN 'the verdict is accept or reject'
  WHEN trim(person) = '' THEN 'give your name as by'
  WHEN sense IS NULL THEN 'there is no sense ' + sense_name
  WHEN hypernym IS NULL THEN 'there is no sense or type ' + hypernym_name
  WHEN verdict = 'accept' AND cycle IS NOT NULL THEN 'it would make a cycle: '
    + reduce(text = sense_name, node IN nodes(cycle) | text + ' → ' + node.lemma + '#' + node.number)
END AS refusal

// It overrules an earlier verdict on the same link. An acceptance overrules every earlier one too, unless it
// is of one of two parents.
WITH *, COUNT { (sense)-[:IS_A]->() } > 1 AND EXISTS { (sense)-[:IS_A]->(hypernym) } AS one_of_two
WITH *, verdict = 'accept' AND NOT one_of_two AS replaces_all,
     [(sense)-[link:IS_A]->(parent)
       WHERE verdict = 'accept' AND one_of_two AND parent <> hypernym AND link.basis <> 'decision' | parent] AS kept
WITH *, COLLECT {
  MATCH (sense)<-[about:ABOUT]-(earlier:Genus)
  WHERE (about.binding OR about.waiting)
    AND (earlier.hypernym = hypernym.id OR earlier.verdict IN ['accept', 'unsure'] AND replaces_all)
  RETURN about
} AS overruled
WITH *, size(overruled) = 1 AND overruled[0].binding AND startNode(overruled[0]).verdict = verdict
        AND startNode(overruled[0]).hypernym = hypernym.id AS repeated
WITH *, head([earlier IN [about IN overruled | startNode(about)]
  WHERE NOT confirmed AND toLower(earlier.by) <> toLower(person) AND earlier.verdict <> 'unsure'
    AND [earlier.verdict, earlier.hypernym] <> [verdict, hypernym.id]]) AS contradicted
WITH *, coalesce(refusal, 'it would overrule ' + contradicted.by + ', who decided ' + contradicted.summary
  + '. To go ahead, make the verdict "' + verdict + ' anyway"') AS objection

CALL (*) {
  WITH * WHERE objection IS NULL AND NOT repeated
  FOREACH (about IN overruled | SET about.binding = false, about.waiting = false)
  WITH *, [about IN overruled | startNode(about)] AS earlier_decisions
  FOREACH (earlier IN [earlier IN earlier_decisions
                       WHERE NOT EXISTS { (earlier)-[about:ABOUT]->() WHERE about.binding OR about.waiting }] |
    SET earlier.status = 'superseded')

  // It must sort after the sense's other decisions, whatever the clocks say.
  WITH *, [(sense)-[link:IS_A]->(parent) WHERE replaces_all OR parent = hypernym | link] AS replaced,
       reduce(latest = datetime(), time IN [(sense)<-[:ABOUT]-(other:Genus) | datetime(other.at) + duration('PT0.001S')] |
              CASE WHEN time > latest THEN time ELSE latest END) AS at
  CREATE (:Genus:Decision {id: 'decision:' + left(randomUUID(), 8), lang: lang, verdict: verdict, by: $by,
                           at: toString(at), note: $note, hypernym: hypernym.id, status: 'in effect',
                           also: verdict = 'accept' AND one_of_two, kept: [parent IN kept | parent.id],
                           kept_names: [parent IN kept | coalesce(parent.lemma + '#' + parent.number, parent.name)],
                           summary: verdict + ' ' + sense_name + ' → ' + hypernym_name})-[:ABOUT {binding: true}]->(sense)
  FOREACH (link IN replaced | DELETE link)
  SET graph.links = graph.links - size(replaced)
  WITH * WHERE verdict = 'accept'
  CREATE (sense)-[:IS_A {confidence: 1.0, algorithms: [], basis: 'decision'}]->(hypernym)
  SET graph.links = graph.links + 1
}
RETURN coalesce('refused: ' + objection, CASE WHEN repeated THEN 'already recorded' ELSE 'recorded' END) AS outcome
