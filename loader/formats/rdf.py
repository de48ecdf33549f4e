"""RDF in Turtle, N-Triples and RDF/XML, and OWL/XML, as a graph. No import is followed."""

from collections.abc import Iterable
from pathlib import Path

from lxml import etree
from rdflib import OWL, RDF, RDFS, Graph, Literal, URIRef
from rdflib.term import Node

from genus.errors import GenusError
from genus.loader.formats import files, limits, markup
from genus.loader.formats.detect import Format
from genus.loader.formats.vocabulary import same_language
from genus.loader.language import Language

BASE = "urn:genus:file/"  # for relative names, which must not depend on where the file lies


def literals(graph: Graph, values: Iterable[Node]) -> list[Literal]:
    """Each value as text. A note may also be a node that holds its text."""
    held = (
        graph.objects(value, RDF.value | RDFS.label) if not isinstance(value, Literal) else [value]
        for value in values
    )
    return [text for texts in held for text in texts if isinstance(text, Literal)]


def in_language(texts: Iterable[Literal], language: Language) -> list[str]:
    """Those that are tagged with the language, or else those with no tag."""
    fitting = [text for text in texts if text.strip() and same_language(text.language or "", language)]
    return [str(text) for text in [text for text in fitting if text.language] or fitting]


def languages_of(texts: Iterable[Literal]) -> str:
    return ", ".join(sorted({text.language for text in texts if text.language}))


def iri_of(node: Node) -> str:
    return str(node) if isinstance(node, URIRef) else ""


def parse(path: Path, found: Format, encoding: str) -> Graph:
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
    """The classes and annotations of OWL's own XML syntax, which rdflib does not read."""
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
            case ["EquivalentClasses", "Class", "Class", *_]:
                for other in axiom.findall("{*}Class")[1:]:
                    graph.add((iri(parts[0]), OWL.equivalentClass, iri(other)))
            case ["Declaration", "Class"]:
                graph.add((iri(parts[0]), RDF.type, OWL.Class))
            case ["SubClassOf" | "EquivalentClasses", "Class", "ObjectIntersectionOf"]:
                for parent in parts[1].findall("{*}Class"):
                    graph.add((iri(parts[0]), RDFS.subClassOf, iri(parent)))
            case ["AnnotationAssertion", _, _, "Literal"]:
                label = Literal(parts[2].text or "", lang=parts[2].get(markup.XML_LANG))
                graph.add((iri(parts[1]), iri(parts[0]), label))
