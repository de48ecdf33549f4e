// The published parents of a sense.
MATCH (:Genus {id: $sense})-[link:IS_A]->(parent)
RETURN coalesce(parent.lemma + '#' + parent.number, parent.name) AS name, link.basis AS basis
ORDER BY name
