// Writes decisions. `binding` is false for a sense about which a later decision says otherwise, and for one that
// is `waiting` because its meaning, or the hypernym's, has changed.
UNWIND $decisions AS wanted
MERGE (decision:Genus {id: wanted.id})
SET decision:Decision, decision += wanted.properties, decision.project = coalesce(decision.project, $project)
FOREACH (about IN [(decision)-[about:ABOUT]->() | about] | DELETE about)
WITH decision, wanted
UNWIND wanted.about AS about
MATCH (sense:Genus {id: about[0]})
CREATE (decision)-[:ABOUT {binding: about[1], waiting: about[2]}]->(sense)
