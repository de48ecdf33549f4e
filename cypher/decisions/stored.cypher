// The decisions about a language and about the ontology, as the graph has them.
MATCH (decision:Genus:Decision) WHERE decision.lang IN [$lang, '']
WITH decision, COLLECT {
  MATCH (decision)-[about:ABOUT]->(sense) RETURN [sense.id, about.binding] ORDER BY sense.id
} AS about
RETURN decision.id AS id, decision {.lang, .verdict, .by, .at, .note, .summary, .status, .hypernym, .record} AS properties,
       about
