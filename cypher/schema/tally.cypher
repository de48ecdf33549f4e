// Edge counts, which Neo4j keeps ready. If they differ from the recorded ones, someone else edited the graph.
MATCH (graph:Genus {id: 'graph'})
CALL () { MATCH (:Genus)-[edge:IS_A]->() RETURN count(edge) AS links }
CALL () { MATCH (:Genus)-[edge:HAS_SENSE]->() RETURN count(edge) AS senses }
CALL () { MATCH (:Genus)-[edge:DEFINED_BY]->() RETURN count(edge) AS definitions }
CALL () { MATCH (:Genus)-[edge:CANDIDATE_IS_A]->() RETURN count(edge) AS candidates }
CALL () { MATCH (:Genus)-[edge:MEMBER_OF]->() RETURN count(edge) AS members }
RETURN {links: links, edges: [senses, definitions, candidates, members]} AS counted,
       graph {.links, .edges} AS recorded
