// The senses on which a decision waits for a person, because a judged meaning has changed.
MATCH (decision:Genus:Decision {lang: $lang})-[:ABOUT {waiting: true}]->(sense:Sense)
OPTIONAL MATCH (parent:Genus&(Sense|SemanticType) {id: decision.hypernym})
CALL (sense) {
  MATCH (sense)<-[:IS_A*0..]-(below)
  RETURN count(DISTINCT below.lemma) AS nouns
}
RETURN substring(decision.id, size('decision:')) AS decision, sense.lemma + '#' + sense.number AS sense,
       coalesce(parent.lemma + '#' + parent.number, parent.name) AS hypernym, nouns,
       coalesce(head([(sense)-[link:IS_A]->(parent) | link.confidence]), 0.0) AS confidence,
       sense.gloss AS gloss, coalesce(parent.gloss, '') AS hypernym_gloss,
       decision.by + "'s " + decision.verdict + ': ' + decision.status AS waiting
ORDER BY nouns DESC, sense, hypernym
