// Every chain of a word, from each sense to the top.
//   In Browser, first run  :param {word: 'sedan', lang: 'en'}
MATCH path = (sense:Sense:Genus {lemma: $word, lang: $lang})-[:IS_A*0..]->(top)
WHERE NOT EXISTS { (top)-[:IS_A]->() }
RETURN sense.lemma + '#' + sense.number AS sense, sense.rank AS rank, sense.gloss AS gloss,
  [step IN tail(nodes(path)) | coalesce(step.lemma, step.name)] AS chain
ORDER BY rank, chain
