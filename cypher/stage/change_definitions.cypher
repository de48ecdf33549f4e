// A definition whose labels, ids or place in its entry have changed.
UNWIND range(0, size($id) - 1) AS row
MATCH (definition:Genus {id: $id[row]})
SET definition.number = $number[row], definition.text = $text[row], definition.labels = $labels[row],
    definition.entry_id = $entry_id[row], definition.sense_id = $sense_id[row]
