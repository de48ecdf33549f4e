// Step 6. Takes back the proposals of the words that lost a link to a cycle, so that they can choose again.
UNWIND $lemmas AS lemma
MATCH (:Genus {id: 'word:' + $lang + ':' + lemma})-[:HAS_SENSE|NEW_SENSE]->(sense:Revised)
FOREACH (proposal IN [(sense)-[proposal:PROPOSED_IS_A]->() | proposal] | DELETE proposal)
REMOVE sense:Revised
