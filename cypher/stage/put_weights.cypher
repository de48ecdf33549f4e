// bias, floor, guess_floor, and base_ALGORITHM and slope_ALGORITHM for each algorithm that counts.
MERGE (weights:Genus {id: 'weights:' + $lang})
SET weights = $weights, weights:Weights, weights.id = 'weights:' + $lang, weights.lang = $lang
