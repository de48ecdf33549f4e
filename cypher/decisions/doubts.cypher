// The links that someone is unsure of, and those on which one person contradicted another, the latest first.
// A dispute ends when a second person gives the verdict that holds.
MATCH (decision:Genus:Decision {lang: $lang})-[:ABOUT {binding: true}]->(sense:Sense)
WITH decision, sense, COLLECT {
  MATCH (sense)<-[:ABOUT {binding: false}]-(loser)
  WHERE decision.verdict <> 'unsure' AND loser.at < decision.at AND toLower(loser.by) <> toLower(decision.by)
    AND CASE WHEN loser.hypernym = decision.hypernym THEN NOT loser.verdict IN [decision.verdict, 'unsure']
             ELSE loser.verdict = 'accept' AND decision.verdict = 'accept' END
    AND NOT EXISTS {
      MATCH (sense)<-[:ABOUT]-(seconding {verdict: decision.verdict, hypernym: decision.hypernym})
      WHERE seconding.at > loser.at AND toLower(seconding.by) <> toLower(decision.by)
    }
    AND NOT EXISTS {
      MATCH (sense)<-[:ABOUT]-(retraction {by: loser.by, hypernym: loser.hypernym})
      WHERE retraction.at > loser.at AND retraction.verdict <> 'unsure'
    }
  RETURN loser ORDER BY loser.at
} AS losers
WHERE decision.verdict = 'unsure' OR losers <> []
MATCH (parent:Genus {id: coalesce(losers[-1].hypernym, decision.hypernym)})
OPTIONAL MATCH (held:Genus&(Sense|SemanticType) {id: decision.hypernym})
WITH decision, sense, losers, coalesce(held, parent) AS parent
WHERE NOT parent:Word
CALL (sense) {
  MATCH (sense)<-[:IS_A*0..]-(below)
  RETURN count(DISTINCT below.lemma) AS nouns
}
RETURN sense.lemma + '#' + sense.number AS sense, coalesce(parent.lemma + '#' + parent.number, parent.name) AS hypernym,
       nouns, coalesce(head([(sense)-[link:IS_A]->(parent) | link.confidence]), 0.0) AS confidence,
       sense.gloss AS gloss, coalesce(parent.gloss, '') AS hypernym_gloss,
       [one IN losers + decision | one.by + ': ' + one.summary
         + CASE coalesce(one.note, '') WHEN '' THEN '' ELSE ' (“' + one.note + '”)' END] AS opinions
ORDER BY decision.at DESC, sense, hypernym
