"""Write a selection of the taxonomy to a file."""

import io
import re
from pathlib import Path

from genus.errors import GenusError
from genus.exports import lmf, ontologies, rdf, table
from genus.exports.files import replacing, write_sheet
from genus.exports.selection import Selection, select
from genus.project import Project

FORMATS = ("tsv", "xlsx", "owl", "skos", "lmf")
XML_SUFFIXES = (".owl", ".rdf", ".xml")


def export(
    project: Project, format: str, output: Path, selection: Selection | None = None, base: str = "urn:genus:"
) -> int:
    """Give the number of words' links written. `base` begins every IRI in OWL and SKOS."""
    if format not in FORMATS:
        raise GenusError(f"Unknown format {format!r}. Use one of {', '.join(FORMATS)}.")
    if not re.fullmatch(r'[A-Za-z][\w+.-]*:([^\s<>"{}|\\^`]*[/#:])?', base):
        raise GenusError(f"{base!r} cannot begin an IRI. Give one such as https://example.org/nouns/.")
    with replacing(output) as stream:
        parts = select(project, selection or Selection())
        count = sum(len(part.word_links) for part in parts)
        if format == "xlsx":
            write_sheet(stream, table.COLUMNS, table.rows(parts))
            return count
        with io.TextIOWrapper(stream, encoding="utf-8", newline="") as text:
            if format == "tsv":
                table.write_tsv(parts, text)
            elif format == "lmf":
                if not count:
                    raise GenusError(
                        "No link is selected, and a wordnet cannot be empty. Loosen the filters."
                    )
                lmf.write_lmf(parts, text)
            else:
                write = rdf.write_xml if output.suffix.lower() in XML_SUFFIXES else rdf.write_turtle
                write((ontologies.owl if format == "owl" else ontologies.skos)(parts, base), text)
    return count
