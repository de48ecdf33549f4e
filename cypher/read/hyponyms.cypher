// What lies directly below the given senses or types: types first, then by frequency, less for minor senses.
UNWIND $parents AS id
MATCH (parent:Genus {id: id})<-[link:IS_A]-(child:Genus)
WHERE child:SemanticType OR child.lang = $lang AND ($marked OR NOT child.marked)
WITH parent, link, child
ORDER BY coalesce(head([(word)-[:HAS_SENSE]->(child) | word.frequency]) / child.rank ^ 3, Infinity) DESC, child.id
LIMIT $limit
RETURN parent.id AS parent, collect([child.id, coalesce(child.lemma + '#' + child.number, child.name), child.lemma,
  coalesce(child.gloss, ''), link.confidence, link.basis, COUNT { (child)<-[:IS_A]-() }]) AS children
