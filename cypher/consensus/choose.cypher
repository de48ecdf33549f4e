// Step 3. Chooses each sense's hypernyms from its weighed options. $dropped maps a sense to the hypernyms that it
// may not have because of a cycle.
UNWIND $weighed AS row
MATCH (sense:Genus {id: row.sense})

// What a person rejected is out.
WITH sense, row.options AS options, [(sense)<-[about:ABOUT]-(decision) WHERE about.binding | decision] AS decisions
WITH sense, options, decisions, coalesce($dropped[sense.id], [])
     + [decision IN decisions WHERE decision.verdict = 'reject' | decision.hypernym] AS barred
WITH sense, decisions, barred,
     [option IN options WHERE NOT (option.target IN barred OR option.word IN barred)] AS options

// The best option is taken, and a second if one source names both.
WITH sense, decisions, barred, options, options[..1] + [
       option IN options[1..] WHERE option.attested = options[0].attested
         AND any(key IN option.joints WHERE key IN options[0].joints)][..1] AS best

// It owes its place to a cluster if, without the vote, it would be under the floor or behind a rival.
WITH sense, decisions, barred, [option IN best | option {.target, .confidence, .algorithms, basis: CASE
       WHEN option.attested THEN 'thesaurus'
       WHEN option.voted AND (option.unaided IS NULL OR any(rival IN options WHERE NOT rival IN best
         AND [rival.unaided, option.target] > [option.unaided, rival.target])) THEN 'cluster'
       WHEN [name IN option.algorithms WHERE name <> 'ranker'] = ['inheritance'] THEN 'inherited'
       ELSE 'own' END}] AS by_evidence

// A person's choice comes before an anchor's type, and both before the evidence. With none of these, the sense
// goes straight under the type that it reads as. An anchor's link records the noun that it would have had.
WITH sense, decisions, [
       [decision IN decisions WHERE decision.verdict = 'accept' AND NOT decision.hypernym IN barred |
         {target: decision.hypernym, confidence: 1.0, algorithms: [], basis: 'decision'}],
       [(sense)-[:ANCHORS]->(type) WHERE NOT type.id IN barred |
         {target: type.id, confidence: 1.0, algorithms: [], basis: 'anchor',
          noun: by_evidence[0].target, noun_confidence: by_evidence[0].confidence}],
       by_evidence,
       [(sense)-[reading:READS_AS]->(type) WHERE NOT type.id IN barred |
         {target: type.id, confidence: reading.confidence, algorithms: [], basis: 'reading'}]
     ] AS by_precedence
WITH sense, decisions, by_precedence, coalesce(head([links IN by_precedence WHERE links <> []]), []) AS links

// Where a person accepted one of two parents, the other stays.
WITH sense, links + [other IN by_precedence[1] + by_precedence[2]
       WHERE any(decision IN decisions WHERE other.target IN decision.kept)
         AND NOT other.target IN [link IN links | link.target]] AS links
RETURN collect({sense: sense.id, links: links}) AS chosen
