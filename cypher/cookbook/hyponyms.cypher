// The nouns below a word, the nearest first. A noun that names a type has the type's nouns below it.
// :param limit => 50
MATCH (sense:Sense:Genus {lemma: $word, lang: $lang})
UNWIND [sense] + [(sense)-[:ANCHORS]->(type) WHERE EXISTS { (sense)-[:IS_A]->(type) } | type] AS top
MATCH path = (top)<-[:IS_A*]-(hyponym:Sense {lang: $lang})
WITH top, hyponym, min(length(path)) AS depth
WHERE NOT EXISTS { (hyponym)-[:ANCHORS]->(top) }
WITH hyponym, min(depth) AS depth
ORDER BY depth, hyponym.id LIMIT toInteger($limit)
RETURN hyponym.lemma + '#' + hyponym.number AS hyponym, depth, hyponym.gloss AS gloss
