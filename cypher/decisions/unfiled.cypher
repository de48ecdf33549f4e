// The decisions that the project's file may lack and should get: those made in Cypher that were never filed, and
// other projects' decisions on the semantic types, which are shared. With $all, every decision.
MATCH (decision:Genus:Decision)
WHERE decision.lang IN $langs AND ($all OR decision.record IS NULL AND decision.filed IS NULL
                                   OR decision.lang = '' AND decision.project <> $project)
OPTIONAL MATCH (hypernym:Genus {id: decision.hypernym})
RETURN decision {.*} AS decision, hypernym {.lemma, .number, .gloss, .name} AS hypernym,
       [(decision)-[:ABOUT]->(sense) | sense {.lemma, .number, .gloss}] AS senses
