"""A sense inherits the hypernyms of senses defined alike, used alike, or named in its definition."""

import numpy as np
import polars as pl
from joblib import Parallel, cpu_count, delayed
from numpy.typing import NDArray
from sparse_dot_topn import sp_matmul_topn

from genus.extractors.algebra import Dense, Matrix, as_table, matrix, paired_dot, scaled_rows, shares

NEIGHBOURS = 15
COMMON_WORD = 1500  # senses; a word that defines more of them does not bring two together
MOST_USED_WORDS = 24_000  # corpus neighbours are sought among this many
_ROWS_AT_ONCE = 256

Numbers = NDArray[np.int64]


def defined_alike(vectors: Matrix, word: Numbers, among: Numbers) -> Matrix:
    """Senses by senses: the definitions of other words, `among` these, that share most words."""
    telling = np.bincount(vectors[among].indices, minlength=vectors.shape[1]) <= COMMON_WORD
    rare = Matrix(vectors[:, np.flatnonzero(telling)])
    found = sp_matmul_topn(
        rare, Matrix(rare[among].T), top_n=2 * NEIGHBOURS, threshold=0.03, n_threads=cpu_count()
    ).tocoo()
    other = word[found.row] != word[among[found.col]]
    rows, columns = found.row[other], among[found.col[other]]
    likeness = paired_dot(vectors, vectors, rows, columns) ** 2
    return shares(matrix(rows, columns, likeness, (len(word), len(word))), doubt=0.1)


def meant_alike(meanings: Dense, word: Numbers, among: Numbers) -> Matrix:
    """The same, by the definitions' dense vectors."""
    return shares(_closest(meanings, word, among).power(6), doubt=0.2)


def used_alike(vectors: Dense, frequencies: Numbers) -> Matrix:
    """Words by words: close corpus vectors."""
    among = np.argsort(-frequencies, kind="stable")[:MOST_USED_WORDS]
    return shares(_closest(vectors, np.arange(len(vectors)), among).power(4), doubt=0.3)


def _closest(vectors: Dense, word: Numbers, among: Numbers) -> Matrix:
    """The cosines of each row's neighbours. The best of each block stands in for a sort of the whole row."""
    size, blocks = len(vectors), min(2 * NEIGHBOURS, len(among))
    if not blocks:
        return matrix([], [], [], (size, size))
    among = among[: len(among) // blocks * blocks].reshape(-1, blocks).T  # a block takes every kind of row
    known = vectors[among.ravel()].T.copy()

    def best_of_blocks(start: int) -> tuple[Numbers, Dense]:
        products = (vectors[start : start + _ROWS_AT_ONCE] @ known).reshape(-1, *among.shape)
        best = products.argmax(axis=2)
        cosines = np.take_along_axis(products, best[..., None], axis=2)[..., 0]
        return among[np.arange(blocks), best], cosines.round(3)

    found = Parallel(-1, prefer="threads")(map(delayed(best_of_blocks), range(0, size, _ROWS_AT_ONCE)))
    column, cosine = map(np.vstack, zip(*found, strict=True))
    cosine[word[column] == word[:, None]] = 0
    rows, places = np.nonzero((cosine >= np.sort(cosine)[:, [blocks // 2]]) & (cosine > 0.1))
    return matrix(rows, column[rows, places], cosine[rows, places], (size, size))


def proposals(neighbours: Matrix, ancestors: Matrix, worth: NDArray[np.float64], most: int) -> pl.DataFrame:
    """`sense`, `concept` and `vote`: the ancestors that neighbours share most, times their `worth`."""
    valued = Matrix(scaled_rows(Matrix(ancestors.T), worth).T)
    best = sp_matmul_topn(neighbours, valued, top_n=most, threshold=0.08, n_threads=cpu_count())
    return as_table(best, "sense", "concept", "vote")
