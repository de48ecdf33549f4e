// Readings that have gone or changed.
UNWIND $sense AS id
MATCH (:Genus {id: id})-[reading:READS_AS]->()
DELETE reading
