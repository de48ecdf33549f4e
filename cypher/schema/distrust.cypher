// Forgets what is stored for a language (null: for all), so that its next writer reads the graph back.
MATCH (taxonomy:Genus:Taxonomy)
WHERE $lang IS NULL OR taxonomy.lang = $lang
REMOVE taxonomy.fingerprint
