// The senses of a word, and each link above them once. One row of plain lists, because this is the most frequent query.
MATCH (word:Genus {id: $word})-[:HAS_SENSE]->(:Sense)-[:IS_A*0..]->(node)
WITH DISTINCT word, node
OPTIONAL MATCH (node)-[link:IS_A]->(parent)
WITH word, collect(CASE
  WHEN parent:SemanticType THEN [node.id, parent.id, parent.name, link.basis, link.confidence]
  WHEN parent IS NOT NULL THEN [node.id, parent.id, parent.lemma, link.basis, link.confidence, parent.number, parent.gloss]
END) AS links
RETURN collect([[(word)-[:HAS_SENSE]->(sense:Sense) |
                 [sense.number, sense.rank, sense.gloss, sense.labels, sense.marked]], links]) AS words
