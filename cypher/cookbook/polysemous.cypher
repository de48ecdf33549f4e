// The words whose senses reach the most semantic types.
// :param limit => 50
MATCH (type:SemanticType:Genus)<-[:IS_A]-(:Sense {lang: $lang})<-[:IS_A*0..]-(sense)
WITH DISTINCT sense.lemma AS word, type.name AS type ORDER BY type
WITH word, collect(type) AS types
WHERE size(types) > 1
RETURN word, types ORDER BY size(types) DESC, word LIMIT toInteger($limit)
