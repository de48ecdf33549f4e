// Writes decisions. `binding` is false for a sense about which a later decision says otherwise.
UNWIND $decisions AS wanted
MERGE (decision:Genus {id: wanted.id})
SET decision:Decision, decision += wanted.properties
FOREACH (about IN [(decision)-[about:ABOUT]->() | about] | DELETE about)
WITH decision, wanted
UNWIND wanted.about AS about
MATCH (sense:Genus {id: about[0]})
CREATE (decision)-[:ABOUT {binding: about[1]}]->(sense)
