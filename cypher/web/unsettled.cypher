// Of the links of these senses, those that still await a verdict.
UNWIND $senses AS name
MATCH (sense:Genus {id: $lang + ':' + name})-[link:IS_A]->(parent)
WHERE link.basis <> 'decision'
  AND NOT EXISTS { (sense)<-[:ABOUT {binding: true}]-({verdict: 'unsure', hypernym: parent.id}) }
RETURN name AS sense, coalesce(parent.lemma + '#' + parent.number, parent.name) AS hypernym
