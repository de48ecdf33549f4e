// The graph's format, and the state of each language that has a finished taxonomy.
OPTIONAL MATCH (graph:Genus {id: 'graph'})
RETURN graph.format AS format,
       COLLECT {
         MATCH (taxonomy:Genus:Taxonomy)
         RETURN taxonomy {.lang, .project, .published, .origin, .fingerprint, .rules, .types}
         ORDER BY taxonomy.lang
       } AS taxonomies
