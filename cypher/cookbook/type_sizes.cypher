// How many nouns each semantic type holds, not counting the types below it.
// :param limit => 50
MATCH (type:SemanticType:Genus)<-[:IS_A]-(:Sense {lang: $lang})<-[:IS_A*0..]-(sense)
RETURN type.name AS type, count(DISTINCT sense.lemma) AS nouns
ORDER BY nouns DESC, type LIMIT toInteger($limit)
