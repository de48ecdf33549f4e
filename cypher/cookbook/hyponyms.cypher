// The nouns below a word, the nearest first.
//   In Browser, first run  :param {word: 'car', lang: 'en', limit: 50}
// :param limit => 50
MATCH path = (:Sense:Genus {lemma: $word, lang: $lang})<-[:IS_A*]-(hyponym:Sense)
WITH hyponym, min(length(path)) AS depth
ORDER BY depth, hyponym.id LIMIT toInteger($limit)
RETURN hyponym.lemma + '#' + hyponym.number AS hyponym, depth, hyponym.gloss AS gloss
