// Marks the language as finished, and records what it was made from.
MERGE (taxonomy:Genus {id: 'taxonomy:' + $lang})
SET taxonomy:Taxonomy, taxonomy.lang = $lang, taxonomy.published = toString(datetime()), taxonomy += $state
