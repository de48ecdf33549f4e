// The senses whose hypernyms the proposals would change: counts, and the first $limit by id.
MATCH (sense:Genus:Revised)
WITH sense, [(sense)-[:IS_A]->(parent) | parent] AS before, [(sense)-[:PROPOSED_IS_A]->(parent) | parent] AS after
WHERE size(before) <> size(after) OR any(parent IN after WHERE NOT parent IN before)
WITH sense, before, after ORDER BY sense.id
WITH count(CASE before WHEN [] THEN 1 END) AS added, count(CASE after WHEN [] THEN 1 END) AS removed,
     count(DISTINCT sense.lemma) AS nouns, collect([sense, before, after]) AS changes
RETURN added, removed, size(changes) - added - removed AS moved, nouns,
       [change IN changes[..$limit] | [nodes IN [[change[0]], change[1], change[2]] |
         [node IN nodes | coalesce(node.lemma + '#' + node.number, node.name, '?')]]] AS listed
