// The parameters with which Neo4j Browser starts: a frequent noun that is in a cluster, its hypernym and its type.
// Browser's parser reads it too, and takes no semicolon.
MATCH (taxonomy:Taxonomy:Genus) WITH min(taxonomy.lang) AS lang
OPTIONAL MATCH (word:Word:Genus {lang: lang})-[:HAS_SENSE]->(:Sense {rank: 1})-[:IS_A]->(parent:Sense)
WITH lang, word, parent
ORDER BY EXISTS { (word)-[:MEMBER_OF]->()-[:VOTED_FOR {winner: true}]->() } DESC,
  EXISTS { (word)-[:HAS_SENSE]->()<-[:IS_A]-() } DESC, word.frequency DESC, word.id
LIMIT 1
OPTIONAL MATCH (parent)-[:IS_A*0..]->(:Sense)-[:IS_A]->(type:SemanticType)
WITH lang, word, parent, min(type.name) AS type
RETURN lang, word.lemma AS word, parent.lemma AS other, type, 50 AS limit, true AS marked, '' AS note
