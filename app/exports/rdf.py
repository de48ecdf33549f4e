"""Stream RDF as Turtle or RDF/XML. rdflib would first hold millions of triples in memory."""

import json
from collections.abc import Iterable
from typing import NamedTuple, TextIO

from genus.exports.markup import HEADER, xml_text

PREFIXES = {
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "owl": "http://www.w3.org/2002/07/owl#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "dc": "http://purl.org/dc/elements/1.1/",
    "genus": "urn:genus:vocabulary#",
}
DECIMAL = "http://www.w3.org/2001/XMLSchema#decimal"


class Text(NamedTuple):
    value: str
    lang: str | None = None


Property = tuple[str, str | Text | float]  # a prefixed name, and an IRI, a text or a number


class Resource(NamedTuple):
    iri: str | None  # None for a blank node
    kind: str  # a prefixed name
    properties: list[Property]


def expand(name: str) -> str:
    prefix, local = name.split(":")
    return PREFIXES[prefix] + local


def write_turtle(resources: Iterable[Resource], stream: TextIO) -> None:
    stream.writelines(f"@prefix {prefix}: <{iri}> .\n" for prefix, iri in PREFIXES.items())
    for iri, kind, properties in resources:
        said = "".join(f" ;\n  {name} {_turtle(value)}" for name, value in properties)
        stream.write(f"\n{f'<{iri}>' if iri else '[]'} a {kind}{said} .\n")


def _turtle(value: str | Text | float) -> str:
    if isinstance(value, Text):  # every JSON string is a Turtle string
        return json.dumps(value.value, ensure_ascii=False) + (f"@{value.lang}" if value.lang else "")
    return f"<{value}>" if isinstance(value, str) else f"{value:.4f}"


def write_xml(resources: Iterable[Resource], stream: TextIO) -> None:
    namespaces = "".join(f'\n  xmlns:{prefix}="{iri}"' for prefix, iri in PREFIXES.items())
    stream.write(f"{HEADER}<rdf:RDF{namespaces}>\n")
    for iri, kind, properties in resources:
        about = f' rdf:about="{xml_text(iri)}"' if iri else ""
        said = "".join(f"  {_element(name, value)}\n" for name, value in properties)
        stream.write(f"<{kind}{about}>\n{said}</{kind}>\n")
    stream.write("</rdf:RDF>\n")


def _element(name: str, value: str | Text | float) -> str:
    if isinstance(value, Text):
        lang = f' xml:lang="{value.lang}"' if value.lang else ""
        return f"<{name}{lang}>{xml_text(value.value)}</{name}>"
    if isinstance(value, str):
        return f'<{name} rdf:resource="{xml_text(value)}"/>'
    return f'<{name} rdf:datatype="{DECIMAL}">{value:.4f}</{name}>'
