// Step 4. Where the chosen links differ from the published ones, the sense is labelled Revised and gets them as
// PROPOSED_IS_A edges. Returns the senses that have a new parent.
UNWIND $chosen AS row
MATCH (sense:Genus {id: row.sense})
WITH sense, row.links AS links, [(sense)-[link:IS_A]->(parent) | link {.*, target: parent.id}] AS published
WHERE size(links) <> size(published) OR any(link IN links WHERE NOT any(old IN published WHERE
  [old.target, old.confidence, old.algorithms, old.basis, coalesce(old.noun, ''), coalesce(old.noun_confidence, 0)] =
  [link.target, link.confidence, link.algorithms, link.basis, coalesce(link.noun, ''), coalesce(link.noun_confidence, 0)]))
SET sense:Revised
WITH sense, links, [link IN published | link.target] AS parents
UNWIND links AS link
MATCH (parent:Genus {id: link.target})
CREATE (sense)-[proposal:PROPOSED_IS_A]->(parent)
SET proposal = link {.confidence, .algorithms, .basis, .noun, .noun_confidence}
RETURN collect(CASE WHEN NOT link.target IN parents THEN sense.id END) AS relinked
