// The decisions that the project's file lacks. Those made in Cypher have no `record` yet.
MATCH (decision:Genus:Decision)
WHERE decision.lang IN $langs AND NOT decision.id IN $known
OPTIONAL MATCH (hypernym:Genus {id: decision.hypernym})
RETURN decision {.*} AS decision, hypernym {.lemma, .number, .gloss, .name} AS hypernym,
       [(decision)-[:ABOUT]->(sense) | sense {.lemma, .number, .gloss}] AS senses
