// The definitions of some words, among which a judged gloss is sought.
UNWIND $lemmas AS lemma
MATCH (:Genus {id: 'word:' + $lang + ':' + lemma})-[:HAS_SENSE]->()-[:DEFINED_BY]->(definition)
RETURN definition.key AS key, definition.text AS text
