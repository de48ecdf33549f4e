"""The taxonomy in the words of OWL and of SKOS."""

from collections import defaultdict
from collections.abc import Iterator
from urllib.parse import quote

from genus.exports.rdf import Property, Resource, Text, expand
from genus.exports.selection import Part
from genus.exports.snapshot import Link, Node, reachable

TITLE = Text("Noun taxonomy made with Genus", "en")
ANNOTATIONS = (
    *("skos:definition", "skos:notation", "skos:scopeNote", "dc:source"),
    *("genus:confidence", "genus:algorithm", "genus:basis"),
)


class _Merged:
    """The parts as one graph, since languages share their semantic types."""

    def __init__(self, parts: list[Part], base: str) -> None:
        self.nodes = {node.id: node for part in parts for link in part.links for node in part.ends(link)}
        self.iris = {key: base + quote(key, safe=":") for key in self.nodes}
        self.sources = {key: names for part in parts for key, names in part.snapshot.sources.items()}
        self.links: dict[str, dict[str, Link]] = {key: {} for key in self.nodes}
        for part in parts:
            for link in part.links:
                self.links[link.child][link.parent] = link

    def describe(self, node: Node, label: str) -> list[Property]:
        gloss = node.gloss.strip()
        return [
            (label, Text(node.lemma, node.lang)),
            ("skos:notation", Text(node.id)),
            *([("skos:definition", Text(gloss, node.lang))] if gloss else []),
            *(("skos:scopeNote", Text(usage, node.lang)) for usage in node.labels),
            *(("dc:source", Text(source)) for source in self.sources.get(node.id, ())),
        ]

    def provenance(self, link: Link, kind: str, roles: tuple[str, ...], relation: str) -> Resource:
        statement = self.iris[link.child], expand(relation), self.iris[link.parent]
        properties: list[Property] = [
            *zip(roles, statement, strict=True),
            ("genus:confidence", link.confidence),
            ("genus:basis", Text(link.basis)),
            *(("genus:algorithm", Text(algorithm)) for algorithm in link.algorithms),
        ]
        return Resource(None, kind, properties)


def owl(parts: list[Part], base: str) -> Iterator[Resource]:
    graph = _Merged(parts, base)
    roles = "owl:annotatedSource", "owl:annotatedProperty", "owl:annotatedTarget"
    yield Resource(f"{base}taxonomy", "owl:Ontology", [("rdfs:label", TITLE)])
    for name in ANNOTATIONS:
        yield Resource(expand(name), "owl:AnnotationProperty", [])
    for key, node in graph.nodes.items():
        parents = [("rdfs:subClassOf", graph.iris[parent]) for parent in graph.links[key]]
        yield Resource(graph.iris[key], "owl:Class", [*graph.describe(node, "rdfs:label"), *parents])
        for link in graph.links[key].values():
            yield graph.provenance(link, "owl:Axiom", roles, "rdfs:subClassOf")


def skos(parts: list[Part], base: str) -> Iterator[Resource]:
    graph = _Merged(parts, base)
    _drop_shortcuts(graph.links)
    scheme, roles = f"{base}taxonomy", ("rdf:subject", "rdf:predicate", "rdf:object")
    narrower = defaultdict(list)
    for key, parents in graph.links.items():
        for parent in parents:
            narrower[parent].append(("skos:narrower", graph.iris[key]))
    tops = [("skos:hasTopConcept", graph.iris[key]) for key, parents in graph.links.items() if not parents]
    yield Resource(scheme, "skos:ConceptScheme", [("skos:prefLabel", TITLE), ("rdfs:label", TITLE), *tops])
    for key, node in graph.nodes.items():
        broader = [("skos:broader", graph.iris[parent]) for parent in graph.links[key]]
        place = [("skos:inScheme", scheme), *(broader or [("skos:topConceptOf", scheme)]), *narrower[key]]
        yield Resource(graph.iris[key], "skos:Concept", [*graph.describe(node, "skos:prefLabel"), *place])
        for link in graph.links[key].values():
            yield graph.provenance(link, "rdf:Statement", roles, "skos:broader")


def _drop_shortcuts(links: dict[str, dict[str, Link]]) -> None:
    """In SKOS, `broader` names direct parents only, so a parent above another parent goes."""
    for parents in links.values():
        if len(parents) > 1:
            above = reachable((key for parent in parents for key in links[parent]), links.__getitem__)
            for parent in parents.keys() & above.keys():
                del parents[parent]
