"""The one door through which files come in. A large library is imported only when a file needs it."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Any

import polars as pl

from genus.errors import GenusError
from genus.loader.formats import foreign, hierarchies, lmf, obo, plain, summaries, tables, wordlists, wordnets
from genus.loader.formats.contents import Contents, Skips
from genus.loader.formats.detect import TABLES, Format, detect_as, expand_paths
from genus.loader.formats.headers import Columns, Wanted
from genus.loader.formats.passages import Passage, TextPassage
from genus.loader.language import Language
from genus.loader.lexical import LexicalFile, Reading, read_together
from genus.loader.records import Dictionary, Ontology, Thesaurus

__all__ = [
    "describe",
    "expand_paths",
    "read_corpus",
    "read_dictionary",
    "read_ontology",
    "read_table",
    "read_terms",
    "read_thesaurus",
]

SHIPPED_ONTOLOGY = Path(__file__).parent / "ontology.tsv"

Notes = dict[str, str]  # what a reader made of a corpus: its format, and which columns it took
Chosen = Mapping[str, str] | None  # the columns of a table that the user named, each by header or number


def read_table(
    path: Path, columns: Columns, encoding: str = "utf-8", optional: Collection[str] = ()
) -> pl.DataFrame:
    """The columns named in `columns`, or by their aliases there, as text, and each row's `line`."""
    detect_as(path, "table", encoding)
    return tables.read(path, Wanted(columns, optional), encoding).rows


def read_terms(
    path: Path, encoding: str = "utf-8", columns: Chosen = None, language: Language | None = None
) -> list[str]:
    """A word list or one column of a table, in order and each term once."""
    return _terms(path, encoding, columns, language)[0]


def read_dictionary(
    path: Path, language: Language, encoding: str = "utf-8", columns: Chosen = None
) -> Dictionary:
    dictionary = _alone(path, "dictionary", language, encoding, columns).dictionary
    assert dictionary is not None  # or it was refused
    return dictionary


def read_thesaurus(
    path: Path, language: Language, encoding: str = "utf-8", columns: Chosen = None
) -> Thesaurus:
    thesaurus = _alone(path, "thesaurus", language, encoding, columns).thesaurus
    if thesaurus is None:
        raise GenusError(f"{path} is a dictionary, and has no links between concepts. Give a thesaurus.")
    return thesaurus


def read_ontology(path: Path | None, encoding: str = "utf-8", columns: Chosen = None) -> Ontology:
    """The semantic types of a file, or the shipped ones."""
    return (_ontology(path, encoding, columns) if path else _ontology(SHIPPED_ONTOLOGY, "utf-8", None))[0]


def read_corpus(
    path: Path,
    language: Language,
    encoding: str = "utf-8",
    notes: Notes | None = None,
    skipped: Counter[str] | None = None,
) -> Iterator[Passage]:
    """A corpus as a stream, in bounded memory. What is passed over is counted in `skipped`."""
    passages = _passages(
        path, encoding, {} if notes is None else notes, Counter() if skipped is None else skipped
    )
    checked = False
    for passage in passages:
        if isinstance(passage, TextPassage) and (not passage.text or passage.text.isspace()):
            continue
        if not checked:
            foreign.check_corpus(path, passage, language)
            checked = True
        yield passage
    if not checked:
        raise GenusError(f"{path} holds no text. Give a file with content, or leave it out.")


def describe(
    path: Path,
    kind: str,
    language: Language,
    encoding: str = "utf-8",
    columns: Chosen = None,
    reading: Reading | None = None,
) -> dict[str, Any]:
    """What is understood of a source: its `format`, `columns`, `counts`, `samples` and what is `skipped`.

    A dictionary or thesaurus that was read with others comes with its `reading`.
    """
    notes: Notes = {}
    skips, table = Skips(), None
    if kind == "corpus":
        summary = summaries.of_corpus(path, read_corpus(path, language, encoding, notes, skips.counts))
    elif kind == "terms":
        terms, table = _terms(path, encoding, columns, language)
        summary = summaries.of_terms(terms)
    elif kind == "ontology":
        ontology, table = _ontology(path, encoding, columns)
        summary, notes["format"] = summaries.of_ontology(ontology), detect_as(path, kind, encoding).short_name
    else:
        reading = reading or _alone(path, kind, language, encoding, columns)
        summary = summaries.of_lexical(reading.dictionary, reading.thesaurus)
        skips, table = reading.skips, reading.table
        notes["format"] = ", which ".join(filter(None, [reading.format, reading.role]))
    if table:
        notes.update(table.columns, format=table.format)
    return {
        "path": str(path),
        "kind": kind,
        "format": notes.pop("format"),
        "columns": notes,
        "unused_columns": table.unused if table else [],
        "counts": summary.counts,
        "samples": summary.samples,
        "skipped": dict((+skips.counts).most_common()),
        "skipped_values": skips.commonest(),
    }


def _alone(path: Path, kind: str, language: Language, encoding: str, columns: Chosen) -> Reading:
    return read_together([LexicalFile(path, [kind], encoding, columns or {})], language)[path]


def _terms(
    path: Path, encoding: str, columns: Chosen, language: Language | None
) -> tuple[list[str], tables.Table]:
    detect_as(path, "terms", encoding)
    table = tables.read(path, wordlists.wanted(path, "terms", language, columns or {}), encoding)
    if not (terms := wordlists.terms(table)):
        raise GenusError(f"{path} has no terms. Write one on each line.")
    return terms, table


def _ontology(path: Path, encoding: str, columns: Chosen) -> tuple[Ontology, tables.Table | None]:
    found = detect_as(path, "ontology", encoding)
    if found in TABLES:
        table = tables.read(path, wordlists.wanted(path, "ontology", None, columns or {}), encoding)
        return hierarchies.check_ontology(path, wordlists.ontology(table)), table
    return hierarchies.check_ontology(
        path, hierarchies.ontology_from_concepts(_concepts(path, found, encoding))
    ), None


def _concepts(path: Path, found: Format, encoding: str) -> Contents:
    """In whichever language they are."""
    if found is Format.LMF:
        return wordnets.contents(path, lmf.read_lexicons(path, None, encoding), None, with_glosses=False)
    if found is Format.OBO:
        return obo.read(path, encoding)
    from genus.loader.formats import rdf, rdf_concepts

    return rdf_concepts.read(rdf.parse(path, found, encoding), None)


def _passages(path: Path, encoding: str, notes: Notes, skipped: Counter[str]) -> Iterator[Passage]:
    found = detect_as(path, "corpus", encoding)
    notes["format"] = found.short_name
    if found is Format.TEXT:
        return plain.read_plain(path, encoding)
    from genus.loader.formats import jsonlines, mediawiki, tagged

    if found in (Format.CONLLU, Format.VERTICAL):
        read = tagged.read_conllu if found is Format.CONLLU else tagged.read_vertical
        return read(path, encoding, skipped, notes)
    module = jsonlines if found is Format.JSON_LINES else mediawiki
    return plain.gather(module.read_documents(path, encoding, skipped))
