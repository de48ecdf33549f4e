"""Dense vectors, close for nouns that are used alike."""

from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np
import polars as pl
from scipy.sparse import csr_array, hstack

from genus.extractors.algebra import Matrix, matrix, unit_rows
from genus.extractors.counting.corpus import CorpusCounts
from genus.extractors.counting.sparse import (
    Floats,
    factorise,
    pmi,
    shared_columns,
    top_per_row,
    with_values,
)
from genus.models.vectors import dots, nearest, pack
from genus.progress import stage

DIMENSIONS = 100
MOST_CONTEXTS = 40_000  # of each kind
MOST_ALIKE = 15
MOST_PER_NOUN = 100  # of each kind
WEIGHTS = (1.0, 0.6, 0.7)  # of neighbours, frames and companions

_vectors: WeakKeyDictionary[CorpusCounts, Floats] = WeakKeyDictionary()


class WordSpace:
    """The nouns that have contexts. The last row is all zeros, for words that have none."""

    def __init__(self, counts: CorpusCounts) -> None:
        lemmas, vectors = noun_vectors(counts)
        self.lemmas = pl.Series(lemmas, dtype=pl.String)
        self.vectors = np.pad(pack(vectors), ((0, 1), (0, 0)))

    def rows(self, lemmas: pl.Series) -> pl.Series:
        size = len(self.lemmas)
        found = lemmas.replace_strict(self.lemmas, np.arange(size), default=size, return_dtype=pl.Int64)
        return found.cast(pl.Int64)

    def similarity(self, lemmas: pl.Series, others: pl.Series) -> pl.Series:
        """The cosine of each pair, or null where either word has no vector."""
        rows, other_rows = self.rows(lemmas), self.rows(others)
        cosines = pl.Series(dots(self.vectors, self.vectors, rows, other_rows))
        return cosines.set((rows == len(self.lemmas)) | (other_rows == len(self.lemmas)), None)

    @cached_property
    def alike(self) -> Matrix:
        """Rows by rows: the few other nouns that are used most like each, weighted by their cosine."""
        columns, cosines = nearest(self.vectors[:-1], self.vectors[:-1], MOST_ALIKE + 1)
        rows = np.indices(columns.shape)[0]
        other = (rows != columns) & (cosines > 0)
        return matrix(rows[other], columns[other], cosines[other] ** 4, (len(self.vectors),) * 2)


def noun_vectors(counts: CorpusCounts) -> tuple[list[str], Floats]:
    """The nouns that have contexts, and a row of length one for each."""
    vectors = all_vectors(counts)
    placed = np.flatnonzero(vectors.any(axis=1))
    return counts.nouns["lemma"].gather(placed).to_list(), vectors[placed]


def all_vectors(counts: CorpusCounts) -> Floats:
    """A row for each of `counts.nouns`, zero where there is no context. Worked out once."""
    if counts not in _vectors:
        with stage("Noun vectors"):
            kinds = zip(WEIGHTS, (counts.neighbours, counts.frames, counts.companions), strict=True)
            profiles = hstack(
                [weight * _profiles(kind, counts.small) for weight, kind in kinds], format="csr"
            )
            left, values, _ = factorise(profiles, DIMENSIONS)
            vectors = left * np.sqrt(values) * (np.diff(profiles.indptr) > 0)[:, None]
            lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
            _vectors[counts] = (vectors / np.where(lengths > 1e-6, lengths, np.inf)).astype(np.float32)
    return _vectors[counts]


def _profiles(counts: csr_array, small: bool) -> csr_array:
    common = shared_columns(counts, 2 if small else 4, MOST_CONTEXTS)
    weighted = with_values(common, pmi(common) * np.log1p(common.data))
    return unit_rows(top_per_row(weighted, MOST_PER_NOUN))
