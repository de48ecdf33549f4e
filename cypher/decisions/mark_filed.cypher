// These decisions are in a file now. From here on that file says whether they hold.
UNWIND $ids AS id
MATCH (decision:Genus {id: 'decision:' + id}) WHERE decision.record IS NULL
SET decision.filed = true
