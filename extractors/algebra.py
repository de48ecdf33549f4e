"""Sparse matrices from tables, and the few operations on them that SciPy lacks."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
import polars as pl
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from genus.models.vectors import in_slices

Matrix: TypeAlias = sparse.csr_matrix
Dense: TypeAlias = NDArray[np.float32]
_PAIRS_AT_ONCE = 8_000


def matrix(rows: ArrayLike, columns: ArrayLike, values: ArrayLike, shape: tuple[int, int]) -> Matrix:
    """Repeated cells add up."""
    at = np.asarray(rows, dtype=np.int32), np.asarray(columns, dtype=np.int32)
    return Matrix((np.broadcast_to(np.asarray(values, dtype=np.float32), len(at[0])), at), shape=shape)


def in_parts(work: Callable[[Any, Any], Any], rows: ArrayLike, others: ArrayLike) -> Dense:
    """One number for each pair of `rows` and `others`, worked out a part at a time on all cores."""
    rows, others = np.asarray(rows), np.asarray(others)
    found = in_slices(lambda part: work(rows[part], others[part]), len(rows), _PAIRS_AT_ONCE)
    return np.concatenate([np.zeros(0), *found], dtype=np.float32)


def cells(table: Matrix, rows: ArrayLike, columns: ArrayLike) -> Dense:
    rows, columns = (np.asarray(at).astype(np.int32) for at in (rows, columns))  # SciPy wants its own arrays
    if not rows.size:
        return np.zeros(0, dtype=np.float32)
    table.sum_duplicates()  # sorts each row, so that cells are found by bisection
    return np.asarray(table[rows, columns], dtype=np.float32).ravel()


def paired_dot(left: Matrix, right: Matrix, rows: ArrayLike, others: ArrayLike) -> Dense:
    """The dot product of `left[rows[i]]` and `right[others[i]]` for each i."""
    left.sum_duplicates()
    right.sum_duplicates()
    return in_parts(
        lambda some, other: left[some].multiply(right[other]) @ np.ones(left.shape[1], np.float32),
        rows,
        others,
    )


def paired_dense_dot(left: NDArray[Any], right: NDArray[Any], rows: ArrayLike, others: ArrayLike) -> Dense:
    return in_parts(lambda some, other: np.einsum("ij,ij->i", left[some], right[other]), rows, others)


def unit_rows(table: Matrix) -> Matrix:
    lengths = np.sqrt(np.asarray(table.multiply(table).sum(axis=1)).ravel())
    return scaled_rows(table, 1 / np.maximum(lengths, 1e-9))


def shares(table: Matrix, doubt: float = 0.0) -> Matrix:
    """Each row divided by its sum plus `doubt`, so that a row with little in it says little."""
    return scaled_rows(table, 1 / np.maximum(np.asarray(table.sum(axis=1)).ravel() + doubt, 1e-9))


def scaled_rows(table: Matrix, factors: ArrayLike) -> Matrix:
    return Matrix(sparse.diags(np.asarray(factors, dtype=np.float32)) @ table)


def numbered(values: pl.Series) -> pl.Series:
    """Each value's place among the distinct ones, in their order."""
    distinct = values.unique().sort()
    return values.replace_strict(
        distinct, np.arange(len(distinct), dtype=np.uint32), return_dtype=pl.UInt32
    ).cast(pl.UInt32)


def as_table(table: Matrix, row: str, column: str, value: str) -> pl.DataFrame:
    found = table.tocoo()
    return pl.DataFrame(
        {row: found.row.astype(np.uint32), column: found.col.astype(np.uint32), value: found.data}
    )
