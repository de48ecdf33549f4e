// Values that change when a language is published, or a decision is made or taken back.
MATCH (taxonomy:Genus {id: 'taxonomy:' + $lang})
OPTIONAL MATCH (decision:Decision:Genus)
RETURN taxonomy.published AS published, count(decision) AS decisions, max(decision.at) AS latest
