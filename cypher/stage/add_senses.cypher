// While there is a taxonomy for people to read, a new sense is hidden from them until it is published.
UNWIND range(0, size($id) - 1) AS row
MATCH (word:Genus {id: 'word:' + $lang + ':' + $lemma[row]})
WITH word, {id: $id[row], lemma: $lemma[row], lang: $lang, number: $number[row], rank: $rank[row],
            gloss: $gloss[row], labels: $labels[row], marked: $marked[row]} AS properties
FOREACH (_ IN CASE WHEN $hidden THEN [1] END |
  CREATE (word)-[:NEW_SENSE]->(sense:Genus:NewSense) SET sense = properties)
FOREACH (_ IN CASE WHEN NOT $hidden THEN [1] END |
  CREATE (word)-[:HAS_SENSE]->(sense:Genus:Sense) SET sense = properties)
