// The nouns that share a parent with a word. A noun that names a type stands for that type.
// :param limit => 50
MATCH (sense:Sense:Genus {lemma: $word, lang: $lang})-[:IS_A]->(above)
UNWIND CASE WHEN EXISTS { (sense)-[:ANCHORS]->(above) } THEN [(above)-[:IS_A]->(type) | type] ELSE [above] END AS parent
WITH sense, parent, [(parent)-[:ANCHORS]->(type) WHERE EXISTS { (parent)-[:IS_A]->(type) } | type] AS named
UNWIND CASE named WHEN [] THEN [parent] ELSE named END AS concept
CALL (concept) {
  MATCH (concept)<-[:IS_A]-(sister:Sense) WHERE NOT EXISTS { (sister)-[:ANCHORS]->(concept) } RETURN sister
  UNION  // the hyponyms of the nouns that name it
  MATCH (concept)<-[:IS_A]-(anchor)<-[:IS_A]-(sister:Sense) WHERE EXISTS { (anchor)-[:ANCHORS]->(concept) } RETURN sister
  UNION  // the nouns that name its subtypes
  MATCH (concept)<-[:IS_A]-(subtype)<-[:IS_A]-(sister:Sense) WHERE EXISTS { (sister)-[:ANCHORS]->(subtype) } RETURN sister
}
WITH parent, sister WHERE sister.lang = $lang AND sister.lemma <> $word
RETURN DISTINCT coalesce(parent.lemma + '#' + parent.number, parent.name) AS hypernym,
  sister.lemma + '#' + sister.number AS co_hyponym, sister.gloss AS gloss
ORDER BY hypernym, co_hyponym LIMIT toInteger($limit)
