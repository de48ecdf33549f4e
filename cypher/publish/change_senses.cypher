// New ranks, glosses and labels.
UNWIND range(0, size($id) - 1) AS row
MATCH (sense:Genus {id: $id[row]})
SET sense.rank = $rank[row], sense.gloss = $gloss[row], sense.labels = $labels[row], sense.marked = $marked[row]
