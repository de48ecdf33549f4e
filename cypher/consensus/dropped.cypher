// The links that the published taxonomy left out because each was the weakest of a cycle.
MATCH (taxonomy:Genus {id: 'taxonomy:' + $lang})
UNWIND range(0, size(taxonomy.dropped_senses) - 1) AS row
RETURN taxonomy.dropped_senses[row] AS sense, taxonomy.dropped_parents[row] AS parent
