// The unsettled links, first those with the most nouns at or below them, and how many people have decided.
// It keeps those below the type whose id is $type, with $word at one end, and up to $confidence; null keeps all.
CALL () {
  WITH $type AS type WHERE type IS NULL
  MATCH (sense:Sense:Genus {lang: $lang}) RETURN sense
  UNION ALL
  MATCH (:Genus {id: $type})<-[:IS_A*]-(sense:Sense {lang: $lang}) RETURN DISTINCT sense
}
MATCH (sense)-[link:IS_A]->(parent:Genus)
WHERE NOT link.basis IN ['decision', 'thesaurus', 'anchor'] AND ($marked OR NOT sense.marked)
  AND ($word IS NULL OR $word IN [sense.lemma, parent.lemma])
  AND ($confidence IS NULL OR link.confidence <= $confidence)
  AND NOT EXISTS { (sense)<-[:ABOUT {binding: true}]-({verdict: 'unsure', hypernym: parent.id}) }
CALL (sense) {
  MATCH (sense)<-[:IS_A*0..]-(below)
  WHERE $marked OR NOT below.marked
  RETURN count(DISTINCT below.lemma) AS nouns
}
WITH sense, link, parent, nouns ORDER BY nouns DESC, link.confidence, sense.id, parent.id
WITH collect([sense, link, parent, nouns]) AS open
RETURN size(open) AS left, COUNT {
  MATCH (decision:Genus:Decision {lang: $lang})-[:ABOUT {binding: true}]->(sense:Sense)
  WHERE decision.verdict IN ['accept', 'reject'] AND ($marked OR NOT sense.marked)
    AND ($word IS NULL OR sense.lemma = $word OR decision.hypernym STARTS WITH $lang + ':' + $word + '#')
    AND ($type IS NULL OR EXISTS { MATCH (type:Genus {id: $type}) MATCH shortestPath((sense)-[:IS_A*]->(type)) })
} AS decided, COLLECT {
  UNWIND open[..$limit] AS row
  WITH row[0] AS sense, row[1] AS link, row[2] AS parent, row[3] AS nouns
  RETURN {sense: sense.lemma + '#' + sense.number, hypernym: coalesce(parent.lemma + '#' + parent.number, parent.name),
          nouns: nouns, confidence: link.confidence, gloss: sense.gloss, hypernym_gloss: coalesce(parent.gloss, '')}
} AS links
