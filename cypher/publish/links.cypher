// Turns the proposals into IS_A links. A link that keeps both ends is updated in place.
MATCH (sense:Genus:Revised)
WITH sense, [(sense)-[link:IS_A]->() | link] AS links, [(sense)-[proposal:PROPOSED_IS_A]->() | proposal] AS proposals
WITH sense, links, [proposal IN proposals | {
       parent: endNode(proposal), properties: properties(proposal),
       link: head([link IN links WHERE endNode(link) = endNode(proposal)])}] AS wanted
FOREACH (link IN [link IN links WHERE NOT link IN [one IN wanted WHERE one.link IS NOT NULL | one.link]] | DELETE link)
FOREACH (one IN wanted |
  FOREACH (link IN CASE WHEN one.link IS NOT NULL THEN [one.link] END | SET link = one.properties)
  FOREACH (parent IN CASE WHEN one.link IS NULL THEN [one.parent] END |
    CREATE (sense)-[link:IS_A]->(parent) SET link = one.properties))
