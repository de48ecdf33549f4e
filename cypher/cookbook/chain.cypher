// The chains of a word, from each sense to the top. Several parents a level can make millions, so a sense gives 20.
MATCH (sense:Sense:Genus {lemma: $word, lang: $lang})
CALL (sense) {
  MATCH path = (sense)-[:IS_A*0..]->(top)
  WHERE NOT EXISTS { (top)-[:IS_A]->() }
  RETURN path LIMIT 20
}
RETURN sense.lemma + '#' + sense.number AS sense, sense.rank AS rank, sense.gloss AS gloss,
  [step IN tail(nodes(path)) | coalesce(step.lemma, step.name)] AS chain
ORDER BY rank, chain
