// Step 2. Chooses the hypernyms of every sense of the given words. Where they differ from the published ones,
// the sense is labelled Revised and gets PROPOSED_IS_A edges. $dropped maps a sense to the hypernyms that it may
// not have because of a cycle. Log-odds are integers (millionths), so the order of a sum cannot matter.
MATCH (stored:Genus {id: 'weights:' + $lang})
WITH properties(stored) AS weights
UNWIND $lemmas AS lemma
MATCH (word:Genus {id: 'word:' + $lang + ':' + lemma})

// The evidence about a word: its candidates, and the winners of its clusters.
WITH weights, word,
     [(word)-[edge:CANDIDATE_IS_A]->(hypernym) |
       {hypernym: hypernym, algorithm: edge.algorithm, score: edge.score, sense: edge.sense, edge: edge}]
     + [(word)-[:MEMBER_OF]->(cluster)-[vote:VOTED_FOR]->(hypernym) WHERE vote.winner AND hypernym <> word |
       {hypernym: hypernym, algorithm: cluster.algorithm, score: vote.share}] AS evidence

// Evidence about the whole word reaches a bare sense, or one that has evidence of its own for that hypernym.
// The null keeps a sense that has no evidence in play.
MATCH (word)-[:HAS_SENSE|NEW_SENSE]->(sense)
WITH weights, evidence, sense, sense.id AS id, sense.id IN word.bare AS bare
WITH weights, evidence, sense, bare, [item IN evidence WHERE item.sense = id] AS own
WITH weights, sense, own + [item IN evidence WHERE item.sense IS NULL
                            AND (bare OR any(other IN own WHERE other.hypernym = item.hypernym))] AS backing
UNWIND CASE backing WHEN [] THEN [null] ELSE backing END AS item
WITH weights, sense, item,
     CASE WHEN item.score < 0.01 THEN 0.01 WHEN item.score > 0.99 THEN 0.99 ELSE item.score END AS score
WITH weights.bias AS bias, weights.floor AS floor, weights.guess_floor AS guess_floor,
     sense, item, item.edge.target_sense AS named,
     coalesce(toInteger(round(1e6 * (weights['base_' + item.algorithm]
       + weights['slope_' + item.algorithm] * log(score / (1 - score))))), 0) AS weight

// Each algorithm counts once for a hypernym, with its best score.
WITH bias, floor, guess_floor, sense, item.hypernym AS hypernym, item.algorithm AS algorithm,
     max([item.score, weight]) AS best, count(item.edge) > 0 AS own, max(item.edge.joint) AS joint,
     min(CASE WHEN named IS NOT NULL THEN [item.algorithm <> 'thesaurus', -weight, named] END) AS named
ORDER BY algorithm
WITH bias, floor, guess_floor, sense, hypernym,
     collect(algorithm) AS algorithms, collect(joint) AS joints, min(named) AS named,
     sum(best[1]) AS total, sum(CASE WHEN own THEN best[1] END) AS unaided,
     collect(CASE WHEN own THEN algorithm END) AS proposers,
     max(CASE algorithm WHEN 'thesaurus' THEN best[0] END) AS attested

// A hypernym that was not read in a definition is a guess, and may have a higher floor to reach.
WITH *, CASE WHEN 'definition_classifier' IN algorithms OR guess_floor < floor THEN floor ELSE guess_floor END AS bar
WITH bar AS floor, sense, hypernym, algorithms, joints, total, unaided, proposers, attested,
     coalesce(hypernym.meant, named[2], hypernym.main) AS target,
     round(coalesce(attested, 1 / (1 + exp(-bias - total / 1e6))), 3) AS confidence,
     proposers <> [] AND round(1 / (1 + exp(-bias - unaided / 1e6)), 3) >= floor AS stands
ORDER BY coalesce(attested, -1) DESC, CASE WHEN attested IS NULL THEN total END DESC, target
WITH sense, collect(CASE WHEN target IS NOT NULL AND (attested IS NOT NULL OR confidence >= floor OR stands) THEN {
       target: target, word: hypernym.id, confidence: confidence, algorithms: algorithms, joints: joints,
       attested: attested IS NOT NULL, proposers: proposers, unaided: CASE WHEN stands THEN unaided END,
       passes: attested IS NOT NULL OR confidence >= floor} END) AS options

// People's decisions come first, then anchors, then the best option that is left.
WITH sense, options, [(sense)<-[about:ABOUT]-(decision) WHERE about.binding | decision] AS decisions
WITH sense, options, decisions, coalesce($dropped[sense.id], [])
     + [decision IN decisions WHERE decision.verdict = 'reject' | decision.hypernym] AS barred
WITH sense, [option IN options WHERE NOT (option.target IN barred OR option.word IN barred)] AS options,
     [decision IN decisions WHERE decision.verdict = 'accept' AND NOT decision.hypernym IN barred |
       {target: decision.hypernym, confidence: 1.0, algorithms: [], basis: 'decision'}] AS decided,
     [(sense)-[:ANCHORS]->(type) WHERE NOT type.id IN barred |
       {target: type.id, confidence: 1.0, algorithms: [], basis: 'anchor'}] AS anchored
WITH sense, options, decided, anchored, [option IN options WHERE option.passes] AS passing
WITH sense, options, decided, anchored, passing[..1] + [
       option IN passing[1..] WHERE option.attested = passing[0].attested
         AND any(key IN option.joints WHERE key IN passing[0].joints)  // one source names both
     ][..1] AS chosen
WITH sense, CASE WHEN decided <> [] THEN decided WHEN anchored <> [] THEN anchored ELSE [option IN chosen |
       option {.target, .confidence, .algorithms, basis: CASE
         WHEN option.attested THEN 'thesaurus'
         WHEN option.proposers = ['inheritance'] THEN 'inherited'
         WHEN option.unaided IS NULL OR any(rival IN options WHERE NOT rival IN chosen AND
           [rival.unaided, option.target] > [option.unaided, rival.target]) THEN 'cluster'  // it needed the vote
         ELSE 'own' END}] END AS links

WITH sense, links, [(sense)-[link:IS_A]->(parent) |
       {target: parent.id, confidence: link.confidence, algorithms: link.algorithms, basis: link.basis}] AS published
WHERE size(links) <> size(published) OR any(link IN links WHERE NOT coalesce(link IN published, false))
SET sense:Revised
WITH sense, links, [link IN published | link.target] AS parents
UNWIND links AS link
MATCH (parent:Genus {id: link.target})
CREATE (sense)-[:PROPOSED_IS_A {confidence: link.confidence, algorithms: link.algorithms, basis: link.basis}]->(parent)
RETURN collect(CASE WHEN NOT link.target IN parents THEN sense.id END) AS relinked
