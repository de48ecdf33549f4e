// What settled the links, and how confident they are.
MATCH (:Sense:Genus {lang: $lang})-[link:IS_A]->()
RETURN link.basis AS basis, count(*) AS links, round(avg(link.confidence), 2) AS mean_confidence
ORDER BY links DESC, basis
