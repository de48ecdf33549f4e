"""Print a word's chains with Neo4j's official driver: official_driver.py PROJECT LANG WORD"""

import sys
from pathlib import Path

from neo4j import GraphDatabase, RoutingControl

from genus.server import address

CHAINS = """
MATCH path = (sense:Sense:Genus {lemma: $word, lang: $lang})-[:IS_A*]->(top)
WHERE NOT EXISTS { (top)-[:IS_A]->() }
RETURN [step IN nodes(path) | coalesce(step.lemma, step.name)] AS chain
ORDER BY sense.rank
"""

project, lang, word = sys.argv[1:]
server = address(Path(project))
with GraphDatabase.driver(server.uri, auth=(server.username, server.password)) as driver:
    answer = driver.execute_query(
        CHAINS, word=word, lang=lang, database_=server.database, routing_=RoutingControl.READ
    )
for record in answer.records:
    print(" > ".join(record["chain"]))
