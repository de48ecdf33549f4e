// Records the edge counts that tally.cypher found.
MATCH (graph:Genus {id: 'graph'})
SET graph += $counted
