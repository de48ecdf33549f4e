// Step 2. Weighs the evidence for each hypernym of each sense of the given words, and returns the senses with
// their options, the best first. Log-odds are integers (millionths), so the order of a sum cannot matter.
MATCH (stored:Genus {id: 'weights:' + $lang})
WITH properties(stored) AS weights
UNWIND $lemmas AS lemma
MATCH (word:Genus {id: 'word:' + $lang + ':' + lemma})

// The evidence about a word is its candidates and the winners of its clusters.
WITH weights, word,
     [(word)-[edge:CANDIDATE_IS_A]->(hypernym) |
       {hypernym: hypernym, algorithm: edge.algorithm, score: edge.score, sense: edge.sense, edge: edge}]
     + [(word)-[:MEMBER_OF]->(cluster)-[vote:VOTED_FOR]->(hypernym) WHERE vote.winner AND hypernym <> word |
       {hypernym: hypernym, algorithm: cluster.algorithm, score: vote.share}] AS evidence

// Evidence about the whole word reaches a bare sense, or one that has evidence of its own for that hypernym.
MATCH (word)-[:HAS_SENSE|NEW_SENSE]->(node)
WITH weights, evidence, node.id AS sense, node.id IN word.bare AS bare
WITH weights, evidence, sense, bare, [item IN evidence WHERE item.sense = sense] AS own
WITH weights, sense, own + [item IN evidence WHERE item.sense IS NULL
                            AND (bare OR any(other IN own WHERE other.hypernym = item.hypernym))] AS backing
UNWIND CASE backing WHEN [] THEN [null] ELSE backing END AS item  // the null keeps a sense that has no evidence

// Each item adds to the log-odds, by its algorithm's weights.
WITH weights, sense, item,
     CASE WHEN item.score < 0.01 THEN 0.01 WHEN item.score > 0.99 THEN 0.99 ELSE item.score END AS score
WITH weights.bias AS bias, [weights.floor, weights.guess_floor] AS floors, sense, item,
     coalesce(toInteger(round(1e6 * (weights['base_' + item.algorithm]
       + weights['slope_' + item.algorithm] * log(score / (1 - score))))), 0) AS weight

// Each algorithm counts once for a hypernym. Its sense, and any objection to it, are those of the thesaurus,
// else the ranker, else the weightiest candidate.
WITH bias, floors, sense, item.hypernym AS hypernym, item.algorithm AS algorithm,
     max([item.score, weight]) AS best, count(item.edge) = 0 AS voted, max(item.edge.joint) AS joint,
     min(CASE WHEN coalesce(item.edge.target_sense, item.edge.objection) IS NOT NULL THEN
       [item.algorithm = 'thesaurus' AND item.edge.objection IS NOT NULL, item.algorithm <> 'thesaurus',
        item.algorithm <> 'ranker', -weight, item.edge.target_sense, item.edge.objection] END) AS named,
     max(CASE WHEN item.algorithm = 'thesaurus' AND item.edge.objection IS NULL THEN item.score END) AS attested
ORDER BY algorithm
WITH bias, floors, sense, hypernym, min(named) AS named, max(attested) AS attested,
     collect(algorithm) AS algorithms, collect(CASE WHEN voted THEN algorithm END) AS clusters,
     collect(joint) AS joints, sum(best[1]) AS total, sum(CASE WHEN NOT voted THEN best[1] END) AS unaided

// A hypernym that no definition names is a guess, and may have a higher floor to reach.
WITH *, CASE WHEN 'definition_classifier' IN algorithms OR floors[1] < floors[0] THEN floors[0] ELSE floors[1] END AS floor

// A thesaurus's link keeps its own score as its confidence.
WITH floor, sense, hypernym, algorithms, clusters, joints, total, unaided, attested, named[5] AS objection,
     coalesce(hypernym.meant, named[4], hypernym.main) AS target,
     round(coalesce(attested, 1 / (1 + exp(-bias - total / 1e6))), 3) AS confidence,
     round(1 / (1 + exp(-bias - unaided / 1e6)), 3) >= floor AND clusters <> algorithms AS passes_unaided
ORDER BY coalesce(attested, -1) DESC, CASE WHEN attested IS NULL THEN total END DESC, target

// An option needs a thesaurus behind it or a confidence at the floor, and no objection.
WITH sense, collect(CASE WHEN target IS NOT NULL AND objection IS NULL
                          AND (attested IS NOT NULL OR confidence >= floor) THEN {
       target: target, word: hypernym.id, confidence: confidence, algorithms: algorithms, joints: joints,
       attested: attested IS NOT NULL, voted: clusters <> [], unaided: CASE WHEN passes_unaided THEN unaided END
     } END) AS options
RETURN collect({sense: sense, options: options}) AS weighed
