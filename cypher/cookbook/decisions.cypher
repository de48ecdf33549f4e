// What people have decided, the latest first.
// :param limit => 50
MATCH (decision:Decision:Genus)
WHERE decision.lang IN [$lang, '']
RETURN decision.summary AS decision, decision.by AS by, decision.at AS at, decision.note AS note,
  decision.status AS status
ORDER BY at DESC LIMIT toInteger($limit)
