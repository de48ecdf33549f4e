// Removes nodes of any kind, with their edges.
UNWIND $id AS id
MATCH (node:Genus {id: id})
DETACH DELETE node
