// Every sense of a language that takes part in a link, with its parents.
// The rows travel in bundles, because the driver spends more on a record than on its contents.
MATCH (sense:Sense:Genus)
WHERE sense.lang = $lang AND EXISTS { (sense)-[:IS_A]-(:Genus) }
RETURN left(sense.lemma, 2) AS bundle, collect([
  sense.id, sense.lemma, sense.number, sense.rank, sense.gloss, sense.labels, sense.marked,
  [(sense)-[link:IS_A]->(parent:Genus) | [parent.id, link.confidence, link.algorithms, link.basis, link.noun,
    link.noun_confidence]]
]) AS senses
