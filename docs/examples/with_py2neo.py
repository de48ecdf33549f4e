"""Print the hypernyms of a word's senses with py2neo: with_py2neo.py PROJECT LANG WORD"""

import sys
from pathlib import Path

from py2neo import Graph

from genus.server import address

project, lang, word = sys.argv[1:]
server = address(Path(project))
graph = Graph(server.uri, auth=(server.username, server.password), name=server.database)
for sense in graph.nodes.match("Sense", "Genus", lemma=word, lang=lang).order_by("_.rank"):
    for link in graph.match((sense, None), "IS_A"):
        parent = link.end_node
        print(f"{sense['lemma']}#{sense['number']} > {parent['lemma'] or parent['name']}")
