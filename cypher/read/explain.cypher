// Everything that the graph holds about a word.
MATCH (word:Genus {id: $word})
RETURN COLLECT {
  MATCH (word)-[:HAS_SENSE]->(sense:Sense)
  RETURN {
    id: sense.id,
    definitions: COLLECT {
      MATCH (sense)-[:DEFINED_BY]->(definition)
      RETURN definition {.source, .number, .text, .key, labels: coalesce(definition.labels, [])}
      ORDER BY definition.source, definition.number
    },
    links: COLLECT {
      MATCH (sense)-[link:IS_A]->(parent)
      RETURN link {.confidence, .algorithms, .basis, gloss: coalesce(parent.gloss, ''),
                   hypernym: coalesce(parent.lemma + '#' + parent.number, parent.name)}
      ORDER BY link.confidence DESC, parent.id
    },
    decisions: COLLECT {
      MATCH (sense)<-[:ABOUT]-(decision)
      RETURN decision {.summary, .by, .at, .note, .status, id: substring(decision.id, 9)} ORDER BY decision.at
    },
    synonyms: COLLECT {
      MATCH (sense)-[:IN_SYNSET]->()<-[:IN_SYNSET]-(synonym:Sense)
      RETURN DISTINCT synonym.lemma + '#' + synonym.number AS name ORDER BY name
    },
    reading: head([(sense)-[reading:READS_AS]->(type) | reading {.score, .confidence, type: type.name}])
  }
} AS senses, COLLECT {
  MATCH (word)-[candidate:CANDIDATE_IS_A]->(hypernym)
  RETURN candidate {.algorithm, .score, .source, .evidence, .objection, hypernym: hypernym.lemma,
                    sense: substring(candidate.sense, size(word.lang) + 1),
                    target_sense: substring(candidate.target_sense, size(word.lang) + 1)}
  ORDER BY candidate.score DESC, hypernym.lemma, candidate.algorithm, candidate.sense
} AS candidates, COLLECT {
  MATCH (word)-[:MEMBER_OF]->(cluster)-[vote:VOTED_FOR]->(hypernym)
  RETURN vote {.votes, .share, .winner, hypernym: hypernym.lemma, algorithm: cluster.algorithm, size: cluster.size,
    members: COLLECT {
      MATCH (cluster)<-[:MEMBER_OF]-(member) RETURN member.lemma ORDER BY member.frequency DESC, member.id LIMIT 8
    }}
  ORDER BY cluster.algorithm, vote.votes DESC, hypernym.lemma
} AS votes
