"""SKOS concept schemes and OWL class hierarchies."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from rdflib import DCTERMS, OWL, RDF, RDFS, SKOS, Graph, Literal, Namespace, URIRef
from rdflib.paths import Path as PropertyPath
from rdflib.term import Node

from genus.loader.formats import rdf, wordforms
from genus.loader.formats.contents import Collector, Contents, Member, Skips
from genus.loader.formats.cycles import strong_components
from genus.loader.formats.vocabulary import local_name, split_camel_case
from genus.loader.language import Language

SKOSXL = Namespace("http://www.w3.org/2008/05/skos-xl#")
ISO = Namespace("http://purl.org/iso25964/skos-thes#")
GETTY = Namespace("http://vocab.getty.edu/ontology#")
OBO = Namespace("http://purl.obolibrary.org/obo/")
OBO_IN_OWL = Namespace("http://www.geneontology.org/formats/oboInOwl#")
NAMES: tuple[URIRef | PropertyPath, ...] = (  # a concept's names, the best first
    SKOS.prefLabel,
    SKOSXL.prefLabel / SKOSXL.literalForm,
    RDFS.label,
    SKOS.altLabel,
    SKOSXL.altLabel / SKOSXL.literalForm,
    OBO_IN_OWL.hasExactSynonym,
)
DEFINITIONS = SKOS.definition, OBO.IAO_0000115, OBO_IN_OWL.hasDefinition, DCTERMS.description, RDFS.comment
BROADER = SKOS.broader | ~SKOS.narrower | ISO.broaderGeneric | ~ISO.narrowerGeneric | GETTY.broaderGeneric
PART_OF = ISO.broaderPartitive | ~ISO.narrowerPartitive | GETTY.broaderPartitive
CLASS_TYPES = OWL.Class, RDFS.Class
TOPS = OWL.Thing, RDFS.Resource, OWL.Nothing, SKOS.Concept
WORDS = re.compile(r"(?=.*[^\W\d]{2})(?!.*\d{3})(?!.* \d+$)(?![^\W\d]{1,3}\d+$).*")  # not "p9001" or "GO 12"

Links = list[tuple[Node, Node]]


def read(graph: Graph, language: Language | None) -> Contents:
    """With no language, each concept gets its names in English, or else in whichever it has."""
    found = Collector()
    subclasses = _usable(graph, _subclasses(graph), found.skips)
    equivalents = _usable(graph, _equivalents(graph), Skips())
    links = subclasses + _usable(graph, graph.subject_objects(BROADER), found.skips)
    classes = {end for link in subclasses + equivalents for end in link}
    classes |= {name for kind in CLASS_TYPES for name in graph.subjects(RDF.type, kind)}
    concepts = {*classes, *graph.subjects(RDF.type, SKOS.Concept), *(end for link in links for end in link)}
    concepts |= {name for name in graph.subjects(SKOS.prefLabel) if (name, RDF.type, None) not in graph}
    names = sorted((name for name in concepts if _is_usable(graph, name)), key=str)
    labels = {name: [rdf.literals(graph, graph.objects(name, naming)) for naming in NAMES] for name in names}
    words = {name: _words(labels[name], language) for name in names}
    unlabelled = [name for name in names if name in classes and not words[name]]
    words |= _class_names(unlabelled, labels, language)
    synsets = _synsets(names, subclasses + equivalents, words)
    for name in names:
        if not words[name]:
            others = rdf.languages_of(text for texts in labels[name] for text in texts)
            found.skips.add("no name in this language", others or local_name(str(name)))
        members = [Member(synsets[name], word, str(name), "", rank) for rank, word in enumerate(words[name])]
        found.add_concept(members, _definitions(graph, name, language, found.skips) if members else [])
    found.links = [
        (synsets[child], synsets[parent]) for child, parent in links if synsets[child] != synsets[parent]
    ]
    return found.contents()


def _subclasses(graph: Graph) -> Iterator[tuple[Node, Node]]:
    yield from graph.subject_objects(RDFS.subClassOf)
    # A class defined as "a Pizza that ..." is a Pizza.
    defined = graph.subject_objects((OWL.equivalentClass | RDFS.subClassOf) / OWL.intersectionOf)
    named = (
        (name, members) for name, members in graph.subject_objects(OWL.intersectionOf) if rdf.iri_of(name)
    )
    for child, members in [*defined, *named]:
        for cell in graph.transitive_objects(members, RDF.rest):
            if isinstance(member := graph.value(cell, RDF.first), URIRef):
                yield child, member


def _equivalents(graph: Graph) -> Iterator[tuple[Node, Node]]:
    return graph.subject_objects(OWL.equivalentClass | ~OWL.equivalentClass)


def _is_usable(graph: Graph, name: Node) -> bool:
    is_deprecated = str(graph.value(name, OWL.deprecated)).lower() in ("true", "1")
    return isinstance(name, URIRef) and name not in TOPS and not is_deprecated


def _usable(graph: Graph, pairs: Iterator[tuple[Node, Node]], skips: Skips) -> Links:
    parts = set(graph.subject_objects(PART_OF))
    links: Links = []
    for child, parent in sorted(set(pairs), key=str):
        if not isinstance(child, URIRef) or not isinstance(parent, URIRef):
            skips.add("a restriction or unnamed class")
        elif (child, parent) in parts:
            skips.add("a link from part to whole")
        elif _is_usable(graph, child) and _is_usable(graph, parent):
            links.append((child, parent))
        elif child not in TOPS and parent not in TOPS:
            skips.add("deprecated")
    return links


def _synsets(names: list[Node], subclasses: Links, words: dict[Node, list[str]]) -> dict[Node, str]:
    """Classes that are subclasses of each other are one, under the first of their IRIs that has a word."""
    components = strong_components(subclasses)
    first: dict[int, str] = {}
    for name in sorted(components, key=lambda name: (not words[name], str(name))):
        first.setdefault(components[name], str(name))
    return {name: first[components[name]] if name in components else str(name) for name in names}


def _words(labels: list[list[Literal]], language: Language | None) -> list[str]:
    if language:
        words = [word for texts in labels for word in sorted(rdf.in_language(texts, language))]
        return [word for word in words if not re.match(r"https?://|urn:", word)]
    texts = [
        text for some in labels for text in sorted(some, key=lambda text: (text.language or "", str(text)))
    ]
    english = [text for text in texts if (text.language or "en").split("-")[0] == "en"]
    return [str(text) for text in (english or texts)[:1]]


def _class_names(
    unlabelled: list[Node], labels: dict[Node, list[list[Literal]]], language: Language | None
) -> dict[Node, list[str]]:
    """The words in the IRIs of these classes, unless they are ids or are in another language."""
    spelled = {
        name: split_camel_case(unquote(local_name(str(name))).replace("_", " ")) for name in unlabelled
    }
    if language is None:
        return {name: [text] for name, text in spelled.items()}
    spelled = {name: text for name, text in spelled.items() if WORDS.fullmatch(text)}
    rivals = {
        "en",
        *(
            text.language.split("-")[0].lower()
            for name in spelled
            for texts in labels[name]
            for text in texts
            if text.language
        ),
    }
    sample = list(spelled.values())[:: len(spelled) // 200 + 1]
    if sample and rivals != {language.code}:
        own = wordforms.known_share(sample, language.code)
        if any(wordforms.known_share(sample, code) > own for code in rivals - {language.code}):
            return {}
    keeps_capital = language.data("dictionary").get("capitalised_nouns")
    return {
        name: [" ".join(word if keeps_capital or word.isupper() else word.lower() for word in text.split())]
        for name, text in spelled.items()
    }


def _definitions(graph: Graph, name: Node, language: Language | None, skips: Skips) -> list[str]:
    """Those of the most exact property that has any in the language."""
    others: list[Literal] = []
    for defining in DEFINITIONS if language else ():
        texts = rdf.literals(graph, graph.objects(name, defining))
        if language and (own := rdf.in_language(texts, language)):
            return sorted(own)
        others += texts
    if others:
        skips.add("defined in another language", rdf.languages_of(others))
        return []
    return [""]
