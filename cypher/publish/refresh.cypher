// What this refresh changed, for people to query.
MERGE (refresh:Genus {id: 'refresh:' + $lang})
SET refresh:Refresh, refresh.lang = $lang, refresh.at = toString(datetime()), refresh += $changes
