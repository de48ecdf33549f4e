// The senses whose hypernym the last refresh added, removed or changed.
// :param limit => 50
MATCH (refresh:Refresh:Genus {lang: $lang})
UNWIND range(0, size(refresh.senses) - 1) AS place
RETURN refresh.senses[place] AS sense, refresh.before[place] AS before, refresh.after[place] AS after,
  refresh.at AS at
LIMIT toInteger($limit)
