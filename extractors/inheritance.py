"""A sense inherits the hypernyms of similar senses: those defined alike, used alike, or named in its definition."""

from collections.abc import Mapping

import numpy as np
import polars as pl
from numpy.typing import NDArray
from sparse_dot_topn import sp_matmul_topn

from genus.extractors.algebra import Matrix, as_table, matrix, paired_dot, scaled_rows, shares

NEIGHBOURS = 15
COMMON_WORD = 1500  # senses; a word that defines more of them does not bring two together
MOST_USED_WORDS = 40_000  # corpus neighbours are sought among this many
PROPOSALS = 3
_ROWS_AT_ONCE = 2000


def defined_alike(vectors: Matrix, word: NDArray[np.int64]) -> Matrix:
    """Senses by senses: the closest definitions of other words."""
    telling = np.bincount(vectors.indices, minlength=vectors.shape[1]) <= COMMON_WORD
    rare = Matrix(vectors[:, np.flatnonzero(telling)])
    found = sp_matmul_topn(rare, Matrix(rare.T), top_n=2 * NEIGHBOURS, threshold=0.03).tocoo()
    other = word[found.row] != word[found.col]
    rows, columns = found.row[other], found.col[other]
    return shares(
        matrix(rows, columns, paired_dot(vectors, vectors, rows, columns) ** 2, found.shape), doubt=0.1
    )


def used_alike(vectors: NDArray[np.float32], frequencies: NDArray[np.int64]) -> Matrix:
    """Words by words: the closest corpus vectors."""
    size = len(vectors)
    among = np.argsort(-frequencies, kind="stable")[:MOST_USED_WORDS]
    most = min(NEIGHBOURS + 1, len(among))
    found = matrix([], [], [], (size, size))
    known, parts = vectors[among].T.copy(), []
    for start in range(0, size, _ROWS_AT_ONCE):
        cosines = vectors[start : start + _ROWS_AT_ONCE] @ known
        # The maxima of interleaved blocks give a floor for each row, far sooner than sorting it.
        blocks = cosines[:, : len(among) // most * most].reshape(len(cosines), most, -1).max(axis=2)
        rows, columns = np.nonzero(cosines >= np.maximum(blocks.min(axis=1, keepdims=True), 0.1))
        parts.append(
            pl.DataFrame({"row": rows + start, "column": among[columns], "cosine": cosines[rows, columns]})
        )
    if parts:
        close = (
            pl.concat(parts).with_columns(pl.col("cosine").round(4)).filter(pl.col("row") != pl.col("column"))
        )
        close = close.filter(pl.col("cosine").rank("ordinal", descending=True).over("row") <= NEIGHBOURS)
        found = matrix(close["row"], close["column"], close["cosine"] ** 4, (size, size))
    return shares(found, doubt=0.3)


def proposals(
    neighbours: Mapping[str, Matrix],
    weights: Mapping[str, float],
    ancestors: Matrix,
    worth: NDArray[np.float64],
) -> pl.DataFrame:
    """`sense`, `concept` and `vote`: the ancestors most shared by a sense's neighbours, times their `worth`."""
    pooled = sum(weight * neighbours[kind] for kind, weight in weights.items())
    valued = Matrix(scaled_rows(Matrix(ancestors.T), worth).T)
    best = sp_matmul_topn(Matrix(pooled, dtype=np.float32), valued, top_n=PROPOSALS, threshold=0.08)
    return as_table(best, "sense", "concept", "vote")
