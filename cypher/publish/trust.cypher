// The last write of all: the cache's copy of the graph under this fingerprint can now be trusted.
MATCH (taxonomy:Genus {id: 'taxonomy:' + $lang})
SET taxonomy.fingerprint = $fingerprint
