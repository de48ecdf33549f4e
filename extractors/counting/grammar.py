"""What a language's patterns.toml says. Every part of it is optional."""

import re
from dataclasses import dataclass, field, fields
from enum import IntEnum
from itertools import product
from typing import Any

import polars as pl

from genus.errors import GenusError
from genus.loader.language import Language

SPLITTERS = (r"\S+", r"['’]s\b|\w+|\S", r"\w+['’]|\w+|\S")  # the ways in which taggers cut words


class Kind(IntEnum):
    """How a phrase joins its nouns."""

    EXAMPLES = 0  # hypernym, phrase, list of hyponyms
    OTHERS = 1  # list of hyponyms, phrase, hypernym
    DEFINITIONS = 2  # subject, phrase, hypernym


@dataclass(frozen=True)
class Grammar:
    head_first: bool = False
    plural_endings: list[str] = field(default_factory=list)
    singular_endings: list[str] = field(default_factory=list)
    singular_adjectives: dict[str, str] = field(default_factory=dict)
    terms: list[str] = field(default_factory=list)
    free_words: list[str] = field(default_factory=list)
    participle_endings: list[str] = field(default_factory=list)
    vague_nouns: list[str] = field(default_factory=list)
    empty_heads: list[str] = field(default_factory=list)
    exclusions: list[str] = field(default_factory=list)
    negations: list[str] = field(default_factory=list)
    particular: list[str] = field(default_factory=list)
    possessives: list[str] = field(default_factory=list)
    of: list[str] = field(default_factory=list)
    examples: dict[str, float] = field(default_factory=dict)
    others: dict[str, float] = field(default_factory=dict)
    definitions: dict[str, float] = field(default_factory=dict)

    def phrases(self) -> list[tuple[str, Kind, float]]:
        """Each phrase with its kind and how often it is right."""
        tables = zip(Kind, (self.examples, self.others, self.definitions), strict=True)
        return [(phrase, kind, trust) for kind, table in tables for phrase, trust in table.items()]

    def stems(self, words: pl.Series) -> pl.Series:
        """Words cut so that a singular and its plural are alike."""
        if not self.plural_endings:
            return words
        return words.str.replace(f"(...)(?:{'|'.join(map(re.escape, self.plural_endings))})$", "${1}")


def load_grammar(language: Language) -> Grammar:
    settings, empty = language.data("patterns"), Grammar()
    names = [setting.name for setting in fields(Grammar)]
    for name, value in settings.items():
        place = f"{language.file('patterns.toml')}: {name}"
        if name not in names:
            raise GenusError(f"{place} is not a setting. Use one of {', '.join(names)}.")
        if type(value) is not type(getattr(empty, name)) or not _well_filled(name, value):
            raise GenusError(f"{place} has a wrong value. Write it as docs/corpus-extractors.md shows.")
    return Grammar(**settings)


def _well_filled(name: str, value: Any) -> bool:
    if isinstance(value, list):
        return all(isinstance(item, str) and len(item.split()) > (name == "terms") for item in value)
    if name == "singular_adjectives":
        return all(isinstance(item, str) for item in value.values())
    if isinstance(value, dict):
        return all(isinstance(trust, int | float) and 0 < trust <= 1 for trust in value.values())
    return True


def tokenisations(phrase: str) -> list[tuple[str, ...]]:
    """The runs of tokens that a phrase may have become."""
    words = phrase.split()
    if "".join(words).isalnum():
        return [tuple(words)]
    return sorted({tuple(re.findall(splitter, phrase)) for splitter in SPLITTERS} - {()})


def spell_out(phrases: list[str]) -> dict[tuple[str, ...], int]:
    """Every reading of phrases such as "is|are a|an", with the place of its phrase."""
    return {
        tokens: number
        for number, phrase in enumerate(phrases)
        for words in product(*(slot.split("|") for slot in phrase.lower().split()))
        for tokens in tokenisations(" ".join(words))
    }
