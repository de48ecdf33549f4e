// How many more nouns get a new chain, because they lie below a sense that moved or below one of $types.
UNWIND $senses + $types AS id
MATCH (:Genus {id: id})<-[:IS_A*1..]-(below)
WITH DISTINCT below
WHERE below.lang = $lang AND NOT below.id IN $senses
RETURN count(DISTINCT below.lemma) AS nouns
