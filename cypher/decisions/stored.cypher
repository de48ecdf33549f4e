// The decisions about a language and about the ontology, as the graph has them.
MATCH (decision:Genus:Decision) WHERE decision.lang IN [$lang, '']
WITH decision, COLLECT {
  MATCH (decision)-[about:ABOUT]->(sense)
  RETURN [sense.id, about.binding, coalesce(about.waiting, false)] ORDER BY sense.id
} AS about
RETURN decision.id AS id, about,
       decision {.lang, .verdict, .by, .at, .note, .summary, .status, .followed, .hypernym, .kept, .record}
         AS properties
