// The links that nobody has settled, first those with the most nouns at or below them.
// :param limit => 50
// :param marked => true
MATCH (sense:Sense:Genus {lang: $lang})-[link:IS_A]->(parent:Genus)
WHERE NOT link.basis IN ['decision', 'thesaurus', 'anchor'] AND ($marked OR NOT sense.marked)
CALL (sense) {
  MATCH (sense)<-[:IS_A*0..]-(below)
  WHERE $marked OR NOT below.marked
  RETURN count(DISTINCT below.lemma) AS nouns
}
WITH sense, link, parent, nouns
ORDER BY nouns DESC, link.confidence, sense.id, parent.id LIMIT toInteger($limit)
RETURN sense.lemma + '#' + sense.number AS sense, coalesce(parent.lemma + '#' + parent.number, parent.name) AS hypernym,
  nouns, link.confidence AS confidence, sense.gloss AS gloss, coalesce(parent.gloss, '') AS hypernym_gloss
