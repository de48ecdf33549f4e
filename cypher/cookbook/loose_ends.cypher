// Senses where chains stop short of a semantic type. Linking one places all the nouns below it.
// :param limit => 50
MATCH (last:Sense:Genus {lang: $lang})
WHERE NOT EXISTS { (last)-[:IS_A]->() }
MATCH (last)<-[:IS_A*]-(below)
WITH last, count(DISTINCT below.lemma) AS nouns ORDER BY nouns DESC, last.id LIMIT toInteger($limit)
RETURN last.lemma + '#' + last.number AS sense, nouns, last.gloss AS gloss
