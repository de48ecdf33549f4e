// Senses that no longer name a semantic type.
UNWIND range(0, size($sense) - 1) AS row
MATCH (:Genus {id: $sense[row]})-[anchor:ANCHORS]->(type)
WHERE type.id = $type[row]
DELETE anchor
