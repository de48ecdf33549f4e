// Step 5. Finds the weakest link of every cycle above the given senses in the coming taxonomy, which is the
// proposals plus the published links of the senses that are not Revised. A link is the weakest of a cycle when
// stronger links lead from its end back to its start. Decisions are the strongest, then a thesaurus's links.
UNWIND $senses AS id
MATCH (start:Genus {id: id})
WHERE EXISTS { (start)<-[:IS_A|PROPOSED_IS_A]-() }
MATCH (start)-[:IS_A|PROPOSED_IS_A*0..]->(sense)
WITH DISTINCT sense
MATCH (sense)-[link:IS_A|PROPOSED_IS_A]->(parent:Sense|NewSense)
WHERE link:PROPOSED_IS_A OR NOT sense:Revised
WITH sense, parent, {decision: 2, thesaurus: 1} AS tiers, link
WITH sense, parent, tiers, [coalesce(tiers[link.basis], 0), link.confidence, parent.id, sense.id] AS strength
CALL (sense, parent, tiers, strength) {
  MATCH (parent)-[steps:IS_A|PROPOSED_IS_A*0..]->(above)
  WHERE all(step IN steps WHERE (step:PROPOSED_IS_A OR NOT startNode(step):Revised) AND
    [coalesce(tiers[step.basis], 0), step.confidence, endNode(step).id, startNode(step).id] > strength)
  RETURN DISTINCT above
}
WITH sense, parent, above WHERE above = sense
RETURN sense.id AS sense, sense.lemma AS lemma, parent.id AS parent
