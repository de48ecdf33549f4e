// Every way up from each sense of a word. One row of plain lists, because this is the most frequent query.
MATCH (:Genus {id: $word})-[:HAS_SENSE]->(sense:Sense)-[links:IS_A*0..]->(top)
WHERE NOT EXISTS { (top)-[:IS_A]->() }
RETURN collect([sense.number, sense.rank, sense.gloss, sense.labels, sense.marked, [link IN links |
  CASE WHEN endNode(link):SemanticType THEN [endNode(link).name, link.basis, link.confidence]
  ELSE [endNode(link).lemma, link.basis, link.confidence, endNode(link).number, endNode(link).gloss] END]]) AS chains
