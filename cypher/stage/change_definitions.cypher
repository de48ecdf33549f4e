// A definition whose place in its entry has changed.
UNWIND range(0, size($id) - 1) AS row
MATCH (definition:Genus {id: $id[row]})
SET definition.number = $number[row], definition.text = $text[row]
