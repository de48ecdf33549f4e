// Senses with several parents: the nearest types above each parent, and whether one source names them all.
MATCH (sense:Genus) WHERE sense.id STARTS WITH $lang + ':' AND COUNT { (sense)-[:IS_A]->() } > 1
RETURN sense.lemma + '#' + sense.number AS name,
       COLLECT {
         MATCH (sense)-[:IS_A]->(parent)
         RETURN CASE WHEN parent:SemanticType THEN [parent.name] ELSE COLLECT {
           MATCH (parent)-[:IS_A*0..]->(above)
           WITH DISTINCT above
           MATCH (above:Sense)-[:IS_A]->(type:SemanticType)
           RETURN DISTINCT type.name
         } END
       } AS types,
       all(parent IN [(sense)-[:IS_A]->(parent) | parent] WHERE EXISTS { (sense)-[:ANCHORS]->(parent) } OR EXISTS {
         (sense)<-[:HAS_SENSE]-()-[candidate:CANDIDATE_IS_A]->({lemma: parent.lemma}) WHERE candidate.joint IS NOT NULL
       }) AS attested
ORDER BY name
