// Removes nodes of any kind, with their edges. All are found first: each deletion slows later look-ups.
UNWIND $id AS id
MATCH (node:Genus {id: id})
WITH collect(node) AS nodes
FOREACH (node IN nodes | DETACH DELETE node)
