// The nearest noun or type above both of two words, and the senses that meet there.
MATCH up = (one:Sense:Genus {lemma: $word, lang: $lang})-[:IS_A*0..]->(common)
WITH one, common, min(length(up)) AS first
MATCH up = (two:Sense:Genus {lemma: $other, lang: $lang})-[:IS_A*0..]->(above)
WITH one, two, common, above, first, min(length(up)) AS second
WHERE above = common
RETURN coalesce(common.lemma + '#' + common.number, common.name) AS hypernym,
  one.lemma + '#' + one.number AS sense, two.lemma + '#' + two.number AS other_sense, first + second AS steps
ORDER BY steps, hypernym, sense, other_sense LIMIT 1
