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
    }
)
VARIANTS = pl.Schema({"form": pl.String(), "lemma": pl.String(), "inflected": pl.Boolean()})
MEMBERS = pl.Schema({"synset": pl.String(), "lemma": pl.String()})
SYNSETS = pl.Schema({"synset": pl.String(), "ili": pl.String(), "gloss": pl.String()})  # "" where unknown
LINKS = pl.Schema({"child": pl.String(), "parent": pl.String()})


@dataclass(frozen=True)
class Dictionary:
    entries: pl.DataFrame  # ENTRIES, nouns only, in the file's order
    variants: pl.DataFrame  # VARIANTS: "plural of X" (inflected) and "alternative form of X"
    skipped: Counter[str] = field(default_factory=Counter)  # reason -> entries


@dataclass(frozen=True)
class Thesaurus:
    members: pl.DataFrame  # MEMBERS, each word's in the order of its senses; a synset may have none
    links: pl.DataFrame  # LINKS between synsets, without a cycle
    skipped: Counter[str] = field(default_factory=Counter)
    synsets: pl.DataFrame = field(default_factory=SYNSETS.to_frame)  # those that have an ILI or a gloss


@dataclass(frozen=True)
class Ontology:
    types: list[str]
    links: pl.DataFrame  # LINKS between type names, without a cycle; a type may have two parents
