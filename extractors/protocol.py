"""What an extractor is given, and what it gives back."""

from dataclasses import dataclass
from typing import Protocol

import polars as pl

from genus.extractors.algebra import Matrix
from genus.extractors.counting import CorpusCounts
from genus.extractors.counting.vectors import WordSpace


@dataclass(frozen=True)
class Materials:
    nouns: pl.Series  # every noun of the project
    compound_head: str  # "first" or "last", or "" if unknown
    senses: pl.DataFrame  # sense (its row), lemma, gloss
    definitions: pl.DataFrame  # definition (its row), lemma, source, text, key
    mentions: pl.DataFrame  # the nouns in definitions: definition, sense, lemma, hypernym, genus (a chance)
    counts: CorpusCounts
    space: WordSpace  # the nouns by their use in the corpus
    links: pl.DataFrame  # lemma and hypernym, from the thesaurus and the clearest definitions: to learn from
    sure_links: pl.DataFrame | None  # those that a thesaurus bears out, if it is a large one
    neighbours: Matrix  # senses by senses: the thesaurus's that are defined most like each, with weights
    parents: Matrix  # senses by senses: the thesaurus's links


class Extractor(Protocol):
    def __call__(self, materials: Materials) -> pl.DataFrame:
        """Either CLUSTERS or PAIRS, as results.py defines them.

        Pairs may add the `source` of their evidence (by default the corpus), and the `sense` and
        `target_sense` that it is about."""
