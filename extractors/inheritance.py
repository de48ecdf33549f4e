"""A sense inherits the hypernyms of senses defined alike, used alike, or named in its definition."""

from collections.abc import Mapping

import numpy as np
import polars as pl
from joblib import Parallel, cpu_count, delayed
from numpy.typing import NDArray
from sparse_dot_topn import sp_matmul_topn

from genus.extractors.algebra import Matrix, as_table, matrix, paired_dot, scaled_rows, shares

NEIGHBOURS = 15
COMMON_WORD = 1500  # senses; a word that defines more of them does not bring two together
MOST_USED_WORDS = 24_000  # corpus neighbours are sought among this many
PROPOSALS = 3
_ROWS_AT_ONCE = 256


def defined_alike(vectors: Matrix, word: NDArray[np.int64]) -> Matrix:
    """Senses by senses: the closest definitions of other words."""
    telling = np.bincount(vectors.indices, minlength=vectors.shape[1]) <= COMMON_WORD
    rare = Matrix(vectors[:, np.flatnonzero(telling)])
    found = sp_matmul_topn(
        rare, Matrix(rare.T), top_n=2 * NEIGHBOURS, threshold=0.03, n_threads=cpu_count()
    ).tocoo()
    other = word[found.row] != word[found.col]
    rows, columns = found.row[other], found.col[other]
    return shares(
        matrix(rows, columns, paired_dot(vectors, vectors, rows, columns) ** 2, found.shape), doubt=0.1
    )


def used_alike(vectors: NDArray[np.float32], frequencies: NDArray[np.int64]) -> Matrix:
    """Words by words: close corpus vectors. The best of each block stands in for a sort of the whole row."""
    size = len(vectors)
    blocks = min(2 * NEIGHBOURS, size)
    if not blocks:
        return matrix([], [], [], (0, 0))
    among = np.argsort(-frequencies, kind="stable")[: min(MOST_USED_WORDS, size) // blocks * blocks]
    among = among.reshape(-1, blocks).T  # a block takes words of every frequency
    known = vectors[among.ravel()].T.copy()

    def closest(start: int) -> tuple[NDArray[np.int64], NDArray[np.float32]]:
        products = (vectors[start : start + _ROWS_AT_ONCE] @ known).reshape(-1, *among.shape)
        best = products.argmax(axis=2)
        return among[np.arange(blocks), best], np.take_along_axis(products, best[..., None], axis=2)[
            ..., 0
        ].round(3)

    found = Parallel(-1, prefer="threads")(map(delayed(closest), range(0, size, _ROWS_AT_ONCE)))
    column, cosine = map(np.vstack, zip(*found, strict=True))
    cosine[column == np.arange(size)[:, None]] = 0
    rows, places = np.nonzero((cosine >= np.sort(cosine)[:, [blocks // 2]]) & (cosine > 0.1))
    return shares(matrix(rows, column[rows, places], cosine[rows, places] ** 4, (size, size)), doubt=0.3)


def proposals(
    neighbours: Mapping[str, Matrix],
    weights: Mapping[str, float],
    ancestors: Matrix,
    worth: NDArray[np.float64],
) -> pl.DataFrame:
    """`sense`, `concept` and `vote`: the ancestors that neighbours share most, times their `worth`."""
    pooled = sum(weight * neighbours[kind] for kind, weight in weights.items())
    valued = Matrix(scaled_rows(Matrix(ancestors.T), worth).T)
    best = sp_matmul_topn(
        Matrix(pooled, dtype=np.float32), valued, top_n=PROPOSALS, threshold=0.08, n_threads=cpu_count()
    )
    return as_table(best, "sense", "concept", "vote")
