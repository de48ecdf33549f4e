"""What the readers return, whatever the file's format."""

from collections import Counter
from dataclasses import dataclass, field

import polars as pl

ENTRIES = pl.Schema(
    {
        "headword": pl.String(),  # NFC, single spaces, case as in the source
        "number": pl.UInt32(),  # the definition's place among its headword's in this file, from 1
        "text": pl.String(),  # the definition alone: no labels, markup, etymology or examples
        "labels": pl.List(pl.String()),  # usage and subject labels, in lower case
        "entry_id": pl.String(),  # the source's id or IRI of the entry or concept; "" if it has none
        "sense_id": pl.String(),  # and of the sense
        "synset": pl.String(),  # shared by synonyms, and the same as in this file's Thesaurus; or ""
    }
)
RELATIONS = pl.Schema(
    {
        "headword": pl.String(),
        "number": pl.UInt32(),  # of its definition in ENTRIES; null if the source names no defined sense
        "relation": pl.String(),  # what the target is to the headword: "hypernym", "hyponym" or "synonym"
        "target": pl.String(),  # a word, case as in the source; it need not be a headword
    }
)
VARIANTS = pl.Schema({"form": pl.String(), "lemma": pl.String(), "inflected": pl.Boolean()})
MEMBERS = pl.Schema({"synset": pl.String(), "lemma": pl.String()})
SENSES = pl.Schema(
    {
        "synset": pl.String(),  # the source's id or IRI; in a table without ids, the word as it is written
        "lemma": pl.String(),  # "crane"
        "label": pl.String(),  # as the source writes it: "Cranes (Birds)"
        "qualifier": pl.String(),  # what tells it from its namesakes: "bird"; or ""
        "place": pl.UInt32(),  # among the synset's words, from 1, the preferred one first
        "entry_id": pl.String(),  # as in ENTRIES; of equivalent classes, each one's own IRI
        "sense_id": pl.String(),
    }
)
LEXICONS = pl.Schema({"id": pl.String(), "version": pl.String()})
SYNSETS = pl.Schema({"synset": pl.String(), "ili": pl.String(), "gloss": pl.String()})  # "" where unknown
LINKS = pl.Schema({"child": pl.String(), "parent": pl.String()})


@dataclass(frozen=True)
class Dictionary:
    entries: pl.DataFrame  # ENTRIES, nouns only, in the file's order
    variants: pl.DataFrame  # VARIANTS: "plural of X" (inflected) and "alternative form of X"
    skipped: Counter[str] = field(default_factory=Counter)  # reason -> entries
    relations: pl.DataFrame = field(default_factory=RELATIONS.to_frame)  # those that the source states
    skipped_values: dict[str, Counter[str]] = field(default_factory=dict)  # "not a noun" -> "v." -> entries


@dataclass(frozen=True)
class Thesaurus:
    members: pl.DataFrame  # MEMBERS, each word's in the order of its senses; a synset may have none
    links: pl.DataFrame  # LINKS between synsets, without a cycle
    skipped: Counter[str] = field(default_factory=Counter)
    synsets: pl.DataFrame = field(default_factory=SYNSETS.to_frame)  # those that have an ILI or a gloss
    senses: pl.DataFrame = field(default_factory=SENSES.to_frame)  # more about each row of `members`
    lexicons: pl.DataFrame = field(default_factory=LEXICONS.to_frame)  # a wordnet's, before its extensions
    skipped_values: dict[str, Counter[str]] = field(default_factory=dict)


@dataclass(frozen=True)
class Ontology:
    types: list[str]
    links: pl.DataFrame  # LINKS between type names, without a cycle; a type may have two parents


def plain(type_name: str) -> str:
    """The form in which the names of types are compared."""
    return type_name.lower().replace("_", " ")
