// The nouns that share a parent with a word.
//   In Browser, first run  :param {word: 'sedan', lang: 'en', limit: 50}
// :param limit => 50
MATCH (:Sense:Genus {lemma: $word, lang: $lang})-[:IS_A]->(parent)<-[:IS_A]-(sister:Sense {lang: $lang})
WHERE sister.lemma <> $word
RETURN DISTINCT coalesce(parent.lemma + '#' + parent.number, parent.name) AS hypernym,
  sister.lemma + '#' + sister.number AS co_hyponym, sister.gloss AS gloss
ORDER BY hypernym, co_hyponym LIMIT toInteger($limit)
