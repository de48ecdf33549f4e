// What lies directly below the given senses or types: types first, then by frequency, less for minor senses.
// $through gives a type's anchor the further places where its hyponyms are, each as [id, whether they are its anchors].
UNWIND $parents AS parent
UNWIND [[parent, null]] + coalesce($through[parent], []) AS place
MATCH (holder:Genus {id: place[0]})<-[link:IS_A]-(child:Genus)
WHERE (child:SemanticType OR child.lang = $lang AND ($marked OR NOT child.marked))
  AND (place[1] IS NULL OR child:Sense AND place[1] = EXISTS { (child)-[:ANCHORS]->(holder) })
WITH parent, child, head(collect([link, holder])) AS first
WITH parent, child, first[0] AS link, first[1] AS holder
ORDER BY coalesce(head([(word)-[:HAS_SENSE]->(child) | word.frequency]) / child.rank ^ 3, Infinity) DESC, child.id
LIMIT $limit
CALL (child) {
  UNWIND [[child.id, null]] + coalesce($through[child.id], []) AS place
  MATCH (lower:Genus {id: place[0]})<-[:IS_A]-(below:Genus)
  WHERE (below:SemanticType OR below.lang = $lang AND ($marked OR NOT below.marked))
    AND (place[1] IS NULL OR below:Sense AND place[1] = EXISTS { (below)-[:ANCHORS]->(lower) })
  RETURN count(DISTINCT below) AS hyponyms
}
RETURN parent, collect([child.id, coalesce(child.lemma + '#' + child.number, child.name), child.lemma,
  coalesce(child.gloss, ''), link.confidence, link.basis, hyponyms,
  coalesce(holder.lemma + '#' + holder.number, holder.name)]) AS children
