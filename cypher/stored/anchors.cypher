// The anchors of a language.
MATCH (sense:Genus {lang: $lang})-[:ANCHORS]->(type:Genus)
RETURN sense.id AS sense, type.id AS type
