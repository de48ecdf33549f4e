"""How much each word and sense is used."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from genus.build.senses import Inventory
from genus.extractors.algebra import Matrix, cells, matrix, numbered, paired_dense_dot, unit_rows

UNDEFINED_POSITION = 3  # a synset with no definition ranks like a dictionary's third sense


@dataclass(frozen=True)
class WordSpace:
    """Corpus vectors. The last row is all zeros, for words that have none."""

    lemmas: list[str]
    vectors: NDArray[np.float32]

    @classmethod
    def of(cls, lemmas: list[str], vectors: NDArray[np.float32]) -> "WordSpace":
        return cls(lemmas, np.vstack([vectors, np.zeros((1, vectors.shape[1]), dtype=np.float32)]))

    def rows(self, lemmas: pl.Series) -> pl.Series:
        size = len(self.lemmas)
        known = pl.Series(self.lemmas, dtype=pl.String)
        return lemmas.replace_strict(known, np.arange(size), default=size, return_dtype=pl.Int64)

    def similarity(self, lemmas: pl.Series, others: pl.Series) -> pl.Series:
        """The cosine of each pair, or null where either word has no vector."""
        rows, other_rows = self.rows(lemmas), self.rows(others)
        cosines = pl.Series(paired_dense_dot(self.vectors, self.vectors, rows, other_rows))
        return cosines.set((rows == len(self.lemmas)) | (other_rows == len(self.lemmas)), None)


def sense_usage(inventory: Inventory, mentions: pl.DataFrame, space: WordSpace) -> pl.DataFrame:
    """For each sense: how well it fits the word's use in the corpus and in definitions, and a `prior`.

    The prior is a log-odds against the word's other senses. It takes nothing from the thesaurus.
    """
    senses = inventory.senses
    nouns = mentions.filter("nominal").select("sense", "lemma", "hypernym", weight=pl.col("genus") + 0.25)
    nouns = nouns.with_columns(cosine=space.similarity(nouns["lemma"], nouns["hypernym"])).drop_nulls()
    fits = nouns.group_by("sense").agg(
        corpus_fit=(pl.col("cosine") * pl.col("weight")).sum() / (pl.col("weight").sum() + 1.5)
    )
    usage = senses.join(fits, on="sense", how="left", maintain_order="left").with_columns(
        pl.col("position").fill_null(UNDEFINED_POSITION), definition_fit=_definition_fit(inventory, mentions)
    )

    def lead(fit: str, enough: float) -> pl.Expr:
        """A poor fit speaks against a sense; a very good one only shows that it lists synonyms."""
        own = pl.when("defined").then(pl.col(fit).clip(upper_bound=enough))
        return (own - own.mean().over("lemma")).fill_null(0)

    prior = (
        -0.7 * pl.col("position").log()
        + 0.6 * (pl.col("sources").cast(pl.Float64).clip(1) - 1)
        - 2.0 * pl.col("marked")
        - 1.0 * pl.col("capital")
        + 8.0 * lead("corpus_fit", 0.3)
        + 6.0 * lead("definition_fit", 0.09)
    )
    return usage.select("corpus_fit", "definition_fit", prior=prior.round(4))


def _definition_fit(inventory: Inventory, mentions: pl.DataFrame) -> NDArray[np.float32]:
    """The likeness of a sense's definitions to all the other definitions that mention its word."""
    words = inventory.senses.select("lemma", word=numbered(inventory.senses["lemma"]))
    uses = mentions.filter("nominal").join(words.unique(), left_on="hypernym", right_on="lemma")
    size = len(inventory)
    users = matrix(uses["word"], uses["sense"], uses["genus"] + 0.5, (size, size))
    contexts = unit_rows(Matrix(users @ inventory.vectors))
    own = inventory.vectors.tocoo()  # a context may hold every word, so only the sense's own are looked up
    products = own.data * cells(contexts, words["word"].to_numpy()[own.row], own.col)
    return np.bincount(own.row, products, size).astype(np.float32)
