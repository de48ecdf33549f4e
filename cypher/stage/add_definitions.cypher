// Definitions, each with the edge from its sense.
UNWIND range(0, size($id) - 1) AS row
MATCH (sense:Genus {id: $sense[row]})
CREATE (sense)-[:DEFINED_BY]->(:Genus:Definition {id: $id[row], key: $key[row], source: $source[row],
                                                  number: $number[row], text: $text[row], labels: $labels[row],
                                                  entry_id: $entry_id[row], sense_id: $sense_id[row]})
