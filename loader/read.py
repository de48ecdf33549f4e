"""The one door through which files come in. Each format's library is imported only when a file needs it."""

from collections import Counter
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

import polars as pl

from genus.errors import GenusError
from genus.loader.formats import cleaning, foreign, hierarchies, plain, tables, wordlists
from genus.loader.formats.detect import Format, detect, expand_paths
from genus.loader.formats.passages import Passage, TextPassage
from genus.loader.language import Language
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
TABLES = Format.TEXT, Format.WORKBOOK
HIERARCHIES = *TABLES, Format.LMF, Format.TURTLE, Format.RDF_XML, Format.OWL_XML
FORMATS = {
    "corpus": (Format.TEXT, Format.CONLLU, Format.VERTICAL, Format.JSON_LINES, Format.MEDIAWIKI),
    "dictionary": (*TABLES, Format.JSON_LINES, Format.TEI, Format.LMF, Format.DICTD),
    "thesaurus": HIERARCHIES,
    "ontology": HIERARCHIES,
    "terms": TABLES,
    "table": TABLES,
}

Notes = dict[str, str]  # what a reader made of a file: its format, and which columns it took


def read_table(
    path: Path, columns: tables.Columns, encoding: str = "utf-8", optional: Collection[str] = ()
) -> pl.DataFrame:
    """The columns named in `columns`, or by their aliases there, as text, and each row's `line`."""
    _format(path, "table", encoding, {})
    return tables.read(path, columns, encoding, optional).rows


def read_terms(path: Path, encoding: str = "utf-8", notes: Notes | None = None) -> list[str]:
    """A word list or one column of a table, in order and each term once."""
    notes = {} if notes is None else notes
    _format(path, "terms", encoding, notes)
    terms = wordlists.terms(_table(path, wordlists.TERM_COLUMNS, encoding, notes))
    if not terms:
        raise GenusError(f"{path} has no terms. Write one on each line.")
    return terms


def read_dictionary(
    path: Path, language: Language, encoding: str = "utf-8", notes: Notes | None = None
) -> Dictionary:
    notes = {} if notes is None else notes
    found = _format(path, "dictionary", encoding, notes)
    if found in TABLES:
        table = _table(path, wordlists.DICTIONARY_COLUMNS, encoding, notes, wordlists.OPTIONAL_COLUMNS)
        glosses = wordlists.glosses(table, language)
    else:
        from genus.loader.formats import dictd, jsonlines, lmf, tei

        module = {Format.JSON_LINES: jsonlines, Format.TEI: tei, Format.LMF: lmf, Format.DICTD: dictd}[found]
        glosses = module.read_glosses(path, language, encoding)
    dictionary = cleaning.clean(path, glosses, language)
    if dictionary.entries.is_empty() and (
        dictionary.variants.is_empty() or "no definition" in dictionary.skipped
    ):
        raise GenusError(
            f"{path} defines no {language.name} noun{hierarchies.reasons(dictionary.skipped)}. "
            "Check the file and --lang."
        )
    foreign.check_dictionary(path, dictionary, language)
    return dictionary


def read_thesaurus(
    path: Path, language: Language, encoding: str = "utf-8", notes: Notes | None = None
) -> Thesaurus:
    notes = {} if notes is None else notes
    found = _format(path, "thesaurus", encoding, notes)
    if found in TABLES:
        raw = hierarchies.thesaurus_from_table(_table(path, hierarchies.THESAURUS_COLUMNS, encoding, notes))
    else:
        raw = _concepts(path, found, language, encoding)
    return hierarchies.check_thesaurus(path, raw)


def read_ontology(path: Path | None, encoding: str = "utf-8", notes: Notes | None = None) -> Ontology:
    """The semantic types of a file, or the shipped ones."""
    path, encoding = (path, encoding) if path else (SHIPPED_ONTOLOGY, "utf-8")
    notes = {} if notes is None else notes
    found = _format(path, "ontology", encoding, notes)
    if found in TABLES:
        raw = hierarchies.ontology_from_table(_table(path, hierarchies.ONTOLOGY_COLUMNS, encoding, notes))
    else:
        raw = hierarchies.ontology_from_thesaurus(_concepts(path, found, None, encoding))
    return hierarchies.check_ontology(path, raw)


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


def describe(path: Path, kind: str, language: Language, encoding: str = "utf-8") -> dict[str, Any]:
    """What is understood of a source: its `format`, `columns`, `counts`, `samples` and what is `skipped`."""
    from genus.loader.formats import summaries

    notes: Notes = {}
    skipped: Counter[str] = Counter()
    match kind:
        case "corpus":
            summary = summaries.of_corpus(path, read_corpus(path, language, encoding, notes, skipped))
        case "dictionary":
            dictionary = read_dictionary(path, language, encoding, notes)
            summary, skipped = summaries.of_dictionary(dictionary), dictionary.skipped
        case "thesaurus":
            thesaurus = read_thesaurus(path, language, encoding, notes)
            summary, skipped = summaries.of_thesaurus(thesaurus), thesaurus.skipped
        case "ontology":
            summary = summaries.of_ontology(read_ontology(path, encoding, notes))
        case _:
            summary = summaries.of_terms(read_terms(path, encoding, notes))
    return {
        "path": str(path),
        "kind": kind,
        "format": notes.pop("format"),
        "columns": notes,
        "counts": summary.counts,
        "samples": summary.samples,
        "skipped": dict((+skipped).most_common()),
    }


def _format(path: Path, kind: str, encoding: str, notes: Notes) -> Format:
    found = detect(path, encoding)
    if found not in FORMATS[kind]:
        text = "plain text" if kind == "corpus" else "a table"
        accepted = ", ".join([text, *FORMATS[kind][1:]])
        raise GenusError(
            f"{path} is {found}, which cannot be read as the {kind}. Give one of these: {accepted}."
        )
    notes["format"] = found.removeprefix("an ").removeprefix("a ")
    return found


def _table(
    path: Path, columns: tables.Columns, encoding: str, notes: Notes, optional: Collection[str] = ()
) -> tables.Table:
    table = tables.read(path, columns, encoding, optional, headerless=True)
    notes.update(table.columns, format=table.format)
    return table


def _concepts(path: Path, found: Format, language: Language | None, encoding: str) -> Thesaurus:
    if found is Format.LMF:
        from genus.loader.formats import lmf

        return lmf.read_thesaurus(path, language, encoding)
    from genus.loader.formats import rdf

    return rdf.read_thesaurus(path, found, language, encoding)


def _passages(path: Path, encoding: str, notes: Notes, skipped: Counter[str]) -> Iterator[Passage]:
    found = _format(path, "corpus", encoding, notes)
    if found is Format.TEXT:
        return plain.read_plain(path, encoding)
    from genus.loader.formats import jsonlines, mediawiki, tagged

    if found in (Format.CONLLU, Format.VERTICAL):
        read = tagged.read_conllu if found is Format.CONLLU else tagged.read_vertical
        return read(path, encoding, skipped, notes)
    module = jsonlines if found is Format.JSON_LINES else mediawiki
    return plain.gather(module.read_documents(path, encoding, skipped))
