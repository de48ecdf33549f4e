// The chains of a word as paths, which Browser draws.
//   In Browser, first run  :param {word: 'sedan', lang: 'en'}
MATCH path = (:Word:Genus {lemma: $word, lang: $lang})-[:HAS_SENSE]->()-[:IS_A*0..]->(top)
WHERE NOT EXISTS { (top)-[:IS_A]->() }
RETURN path
