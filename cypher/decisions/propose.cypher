// Stands in for the consensus until a taxonomy that another version of Genus built is refreshed.
// A sense gets its accepted links and those kept beside them, or else keeps the published ones that nobody rejected.
UNWIND $lemmas AS lemma
MATCH (:Genus {id: 'word:' + $lang + ':' + lemma})-[:HAS_SENSE]->(sense:Sense)
WITH sense,
     [(sense)<-[:ABOUT {binding: true}]-(decision {verdict: 'reject'}) | decision.hypernym] AS rejected,
     [(sense)<-[:ABOUT {binding: true}]-(decision {verdict: 'accept'}) | {
       target: decision.hypernym, properties: {confidence: 1.0, algorithms: [], basis: 'decision'}}] AS accepted
WITH sense, accepted, [(sense)-[link:IS_A]->(parent)
       WHERE link.basis <> 'decision' AND NOT parent.id IN rejected
         AND NOT 'word:' + $lang + ':' + coalesce(parent.lemma, '') IN rejected |
       {target: parent.id, properties: properties(link)}] AS kept
SET sense:Revised
WITH sense, accepted, [link IN kept WHERE accepted = [] OR NOT link.target IN [one IN accepted | one.target]
       AND EXISTS { (sense)<-[:ABOUT {binding: true}]-(decision) WHERE link.target IN decision.kept }] AS kept
UNWIND accepted + kept AS link
MATCH (parent:Genus {id: link.target})
CREATE (sense)-[proposal:PROPOSED_IS_A]->(parent)
SET proposal = link.properties
