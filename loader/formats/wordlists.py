"""Dictionaries, thesauri, ontologies and term lists that come as tables."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from pathlib import Path

import polars as pl

from genus.errors import GenusError
from genus.loader.formats import headers
from genus.loader.formats.contents import GLOSSES, STATED, Contents, Skips
from genus.loader.formats.headers import HEADERS, VAGUE_HEADERS, Wanted
from genus.loader.formats.inline import plain_word
from genus.loader.formats.table_concepts import link_rows
from genus.loader.formats.tables import Table
from genus.loader.formats.vocabulary import is_noun, same_language
from genus.loader.language import Language
from genus.loader.records import Ontology

DETAILS = "synonyms", "pos", "labels", "language", "sense_id", "entry_id", "synset", "ili"
CHILD, *NARROWER = HEADERS["hyponym"]
REQUIRED = {
    "dictionary": {name: HEADERS[name] for name in ("headword", "definition")},
    "thesaurus": {
        "hyponym": [CHILD, *HEADERS["headword"], *NARROWER, "subclass", "subcategory"],
        "hypernym": [*HEADERS["hypernym"], "genus", "category", "class"],  # a dictionary's may be grammar
    },
    "ontology": {
        "type": ["semantic type", "child", "name", "subtype", "class", "hyponym", "tipo"],
        "parent": ["parent type", *HEADERS["hypernym"], "genus", "padre"],
    },
    "terms": {"term": HEADERS["headword"]},
}
OPTIONAL = {"dictionary": ("hypernym", *DETAILS), "thesaurus": ("definition", *DETAILS)}
WORD_COLUMNS = "headword", "hyponym", "term"
ID_WORDS = {"id", "code", "uri"}
HEADWORD = pl.col("headword")


def column_names(kind: str) -> list[str]:
    return [*REQUIRED[kind], *OPTIONAL.get(kind, ())]


def own_name(kind: str, name: str) -> str:
    """What this kind of table calls a column, or "". Headword, hyponym and term are one."""
    names = column_names(kind)
    if name in WORD_COLUMNS and names[0] in WORD_COLUMNS:
        return names[0]
    return name if name in names else ""


def wanted(path: Path, kind: str, language: Language | None, chosen: Mapping[str, str]) -> Wanted:
    """The columns of this kind of source."""
    names, optional = column_names(kind), OPTIONAL.get(kind, ())
    if unknown := [name for name in chosen if not own_name(kind, name)]:
        raise GenusError(f"{path}: a {kind} table has no column {unknown[0]!r}. Use {', '.join(names)}.")
    chosen = {own_name(kind, name): header for name, header in chosen.items()}
    vague = {name: VAGUE_HEADERS.get("headword" if name in WORD_COLUMNS else name, []) for name in names}
    known = REQUIRED[kind] | {name: HEADERS[name] for name in optional}
    return Wanted(known, optional, True, vague, language, chosen)


def terms(table: Table) -> list[str]:
    term = pl.col("term")
    rows = table.rows.select(plain_word(term).str.replace(r"^[-*•] ", ""))
    return rows.filter(term != "", ~term.str.contains("^#+ "))["term"].unique(maintain_order=True).to_list()


def ontology(table: Table) -> Ontology:
    """A parent is the type that is spelt like it, whatever their case."""
    pairs = table.rows.select(child=plain_word(pl.col("type")), parent=plain_word(pl.col("parent")))
    types = dict.fromkeys(pairs["child"])
    spellings = {name.casefold(): name for name in reversed([*types, *pairs["parent"]])}
    parents = [name if name in types else spellings[name.casefold()] for name in pairs["parent"]]
    links = pairs.with_columns(parent=pl.Series(parents, dtype=pl.String))
    names = [name for name in dict.fromkeys([*types, *parents]) if name]
    return Ontology(names, links.filter(pl.col("child") != "", pl.col("parent") != ""))


def contents(table: Table, language: Language, headwords: Collection[str]) -> Contents:
    """The definitions and links of a table that has either or both."""
    skips = Skips()
    rows = _nouns(table.rows.rename({"hyponym": "headword"}, strict=False), language, skips)
    rows = rows.rename({"definition": "text"}).with_row_index("gloss")
    read = Contents(rows.select(GLOSSES.names()), relations=_synonyms(rows), skips=skips)
    if (rows["hypernym"] == "").all():
        return read
    rows = rows.with_columns(plain_word(HEADWORD), plain_word(pl.col("hypernym")))
    if "definition" not in table.columns:
        empty = rows.filter((HEADWORD == "") | (pl.col("hypernym") == ""))
        skips.add_each("a cell is empty", empty["headword"] + empty["hypernym"])
    holds_ids = not ID_WORDS.isdisjoint(headers.words_of(table.columns["hypernym"]))
    synsets, linked = link_rows(rows, holds_ids, language, headwords, skips)
    rows = rows.with_columns(synset=synsets)
    ilis = rows.filter(pl.col("ili") != "").select("synset", "ili", gloss=pl.lit(""))
    glosses = rows.select(GLOSSES.names()) if "definition" in table.columns else GLOSSES.to_frame()
    return replace(linked, glosses=glosses, relations=read.relations, synsets=ilis, skips=skips)


def _nouns(rows: pl.DataFrame, language: Language, skips: Skips) -> pl.DataFrame:
    for column, fits, reason in (
        ("language", same_language, "in another language"),
        ("pos", is_noun, "not a noun"),
    ):
        kept = pl.col(column).is_in(
            [name for name in rows[column].unique() if not name or fits(name, language)]
        )
        skips.add_each(reason, rows.filter(~kept)[column])
        rows = rows.filter(kept)
    return rows


def _synonyms(rows: pl.DataFrame) -> pl.DataFrame:
    listed = rows.filter(pl.col("synonyms") != "").with_columns(
        relation=pl.lit("synonym"),
        target=pl.col("synonyms").str.replace_all(r"[|;]|, ", "\n").str.split("\n"),
    )
    return listed.explode("target").select(STATED.names())
