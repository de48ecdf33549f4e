// The chains of a word as paths, which Browser draws.
MATCH (word:Word:Genus {lemma: $word, lang: $lang})-[:HAS_SENSE]->(sense:Sense)
CALL (word, sense) {
  MATCH path = (word)-[:HAS_SENSE]->(sense)-[:IS_A*0..]->(top)
  WHERE NOT EXISTS { (top)-[:IS_A]->() }
  RETURN path LIMIT 20
}
RETURN path
