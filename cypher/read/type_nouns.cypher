// The anchors of each semantic type, the one with most hyponyms first.
MATCH (type:SemanticType:Genus)<-[:IS_A {basis: 'anchor'}]-(sense:Sense:Genus {lang: $lang})
WITH type, sense ORDER BY COUNT { (sense)<-[:IS_A]-() } DESC, sense.rank, sense.id
RETURN type.id AS id, type.name AS name, collect(sense.id) AS senses, collect(sense.lemma)[0] AS noun
