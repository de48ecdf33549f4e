"""Dense vectors, close for nouns that are used alike."""

from weakref import WeakKeyDictionary

import numpy as np
from scipy.sparse import csr_array, hstack

from genus.extractors.algebra import unit_rows
from genus.extractors.counting.corpus import CorpusCounts
from genus.extractors.counting.sparse import (
    Floats,
    factorise,
    pmi,
    shared_columns,
    top_per_row,
    with_values,
)
from genus.progress import stage

DIMENSIONS = 100
MOST_CONTEXTS = 40_000  # of each kind
MOST_PER_NOUN = 100  # of each kind
WEIGHTS = (1.0, 0.6, 0.7)  # of neighbours, frames and companions

_vectors: WeakKeyDictionary[CorpusCounts, Floats] = WeakKeyDictionary()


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
            matrix = hstack([weight * _profiles(kind, counts.small) for weight, kind in kinds], format="csr")
            left, values, _ = factorise(matrix, DIMENSIONS)
            vectors = left * np.sqrt(values) * (np.diff(matrix.indptr) > 0)[:, None]
            lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
            _vectors[counts] = (vectors / np.where(lengths > 1e-6, lengths, np.inf)).astype(np.float32)
    return _vectors[counts]


def _profiles(counts: csr_array, small: bool) -> csr_array:
    common = shared_columns(counts, 2 if small else 4, MOST_CONTEXTS)
    weighted = with_values(common, pmi(common) * np.log1p(common.data))
    return unit_rows(top_per_row(weighted, MOST_PER_NOUN))
