"""SKOS concept schemes and OWL class hierarchies. No import is followed."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

import polars as pl
from lxml import etree
from rdflib import OWL, RDF, RDFS, SKOS, Graph, Literal, Namespace, URIRef
from rdflib.paths import Path as PropertyPath
from rdflib.term import Node

from genus.errors import GenusError
from genus.loader.formats import files, limits, markup
from genus.loader.formats.detect import Format
from genus.loader.formats.labels import same_language
from genus.loader.language import Language
from genus.loader.records import LINKS, MEMBERS, Thesaurus

SKOSXL = Namespace("http://www.w3.org/2008/05/skos-xl#")
ISO = Namespace("http://purl.org/iso25964/skos-thes#")
NAMES: tuple[URIRef | PropertyPath, ...] = (  # a concept's names, the best first
    SKOS.prefLabel,
    SKOSXL.prefLabel / SKOSXL.literalForm,
    RDFS.label,
    SKOS.altLabel,
    SKOSXL.altLabel / SKOSXL.literalForm,
)
UPWARD = SKOS.broader | ~SKOS.narrower | ISO.broaderGeneric | ~ISO.narrowerGeneric | RDFS.subClassOf
PART_OF = ISO.broaderPartitive | ~ISO.narrowerPartitive
BASE = "urn:genus:file/"  # for relative names, which must not depend on where the file lies


def read_thesaurus(path: Path, found: Format, language: Language | None, encoding: str) -> Thesaurus:
    """With no language, each concept gets its names in English, or else in whichever it has."""
    graph = _parse(path, found, encoding)
    skipped: Counter[str] = Counter()
    parts = set(graph.subject_objects(PART_OF))
    links = []
    for child, parent in sorted(set(_links(graph)), key=str):
        if not isinstance(child, URIRef) or not isinstance(parent, URIRef):
            skipped["a restriction or unnamed class"] += 1
        elif (child, parent) in parts:
            skipped["a link from part to whole"] += 1
        elif any(str(graph.value(end, OWL.deprecated)).lower() == "true" for end in (child, parent)):
            skipped["deprecated"] += 1
        elif parent not in (child, OWL.Thing, RDFS.Resource):
            links.append((str(child), str(parent)))
    labels: defaultdict[str, list[tuple[int, str, str]]] = defaultdict(list)
    for rank, naming in enumerate(NAMES):
        for concept, label in graph.subject_objects(naming):
            if isinstance(label, Literal):
                labels[str(concept)].append((rank, label.language or "", str(label)))
    members = []
    for name in sorted({end for link in links for end in link}):
        words = _words(name, sorted(labels[name]), language)
        members += [(name, word) for word in words]
        if not words:
            skipped["no name in this language"] += 1
    return Thesaurus(
        pl.DataFrame(members, MEMBERS, orient="row"), pl.DataFrame(links, LINKS, orient="row"), skipped
    )


def _links(graph: Graph) -> Iterator[tuple[Node, Node]]:
    yield from graph.subject_objects(UPWARD)
    # A class defined as "a Pizza that ..." is a Pizza.
    for child, members in graph.subject_objects((OWL.equivalentClass | RDFS.subClassOf) / OWL.intersectionOf):
        for cell in graph.transitive_objects(members, RDF.rest):
            if isinstance(member := graph.value(cell, RDF.first), URIRef):
                yield child, member


def _words(iri: str, labels: list[tuple[int, str, str]], language: Language | None) -> list[str]:
    if not labels:
        name = unquote(re.split("[#/:]", iri.rstrip("#/"))[-1]).replace("_", " ")
        spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", name)
        return [spaced.lower() if language else spaced]
    if language:
        return [text for _, tag, text in labels if same_language(tag, language)]
    return [min(labels, key=lambda label: label[1].split("-")[0] not in {"en", ""})[2]]


def _parse(path: Path, found: Format, encoding: str) -> Graph:
    graph = Graph()
    try:
        if found is Format.TURTLE:
            return graph.parse(
                data="\n".join(files.read_all_lines(path, encoding)), format="turtle", publicID=BASE
            )
        name = "RDF" if found is Format.RDF_XML else "Ontology"
        for root, _ in markup.read_records(path, [name], encoding, limits.WHOLE_FILE_BYTES):
            if found is Format.RDF_XML:  # rdflib sees it only after the entities are settled
                graph.parse(data=etree.tostring(root), format="xml", publicID=BASE)
            else:
                _add_owl_xml(graph, root)
    except GenusError:
        raise
    except RecursionError as error:
        raise GenusError(f"{path}: its brackets are nested too deep. Save it as N-Triples.") from error
    except Exception as error:  # rdflib's parsers raise many unrelated kinds
        reason = " ".join(str(error).split(" at ^ in")[0].replace("of <>", "").split())[:200]
        raise GenusError(
            f"{path}: cannot read this as {found} ({reason}). Mend it, or export it again."
        ) from error
    return graph


def _add_owl_xml(graph: Graph, root: markup.Element) -> None:
    """The subclasses and labels of OWL's own XML syntax, which rdflib does not read."""
    prefixes = {prefix.get("name", ""): prefix.get("IRI", "") for prefix in root.findall("{*}Prefix")}

    def iri(element: markup.Element) -> URIRef:
        name = element.get("IRI") or element.get("abbreviatedIRI") or (element.text or "").strip()
        if element.get("abbreviatedIRI") or markup.name_of(element) == "AbbreviatedIRI":
            prefix, _, local = name.partition(":")
            return URIRef(prefixes.get(prefix, "") + local)
        return URIRef(name if ":" in name else root.get("ontologyIRI", BASE) + name)

    for axiom in root:
        parts = [part for part in axiom if markup.name_of(part) != "Annotation"]
        match [markup.name_of(element) for element in (axiom, *parts)]:
            case ["SubClassOf", "Class", "Class"]:
                graph.add((iri(parts[0]), RDFS.subClassOf, iri(parts[1])))
            case ["SubClassOf" | "EquivalentClasses", "Class", "ObjectIntersectionOf"]:
                for parent in parts[1].findall("{*}Class"):
                    graph.add((iri(parts[0]), RDFS.subClassOf, iri(parent)))
            case ["AnnotationAssertion", _, _, "Literal"]:
                label = Literal(parts[2].text or "", lang=parts[2].get(markup.XML_LANG))
                graph.add((iri(parts[1]), iri(parts[0]), label))
