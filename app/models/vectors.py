"""Vectors kept as small integers, and compiled loops over them. The results do not depend on the machine."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_matrix

Packed = NDArray[Any]  # values between -1 and 1, scaled to fill an integer type
Floats = NDArray[np.float32]
Result = TypeVar("Result")
Function = TypeVar("Function", bound=Callable[..., Any])
PAIRS_AT_ONCE = 100_000
SUMS_AT_ONCE = 10_000
QUERIES_AT_ONCE = 256


def compiled(function: Function) -> Function:
    return cast(Function, numba.njit(cache=True, nogil=True, error_model="numpy")(function))


def in_slices(work: Callable[[slice], Result], total: int, size: int) -> list[Result]:
    """Do `work` on each slice of `total` rows, on all cores."""
    with ThreadPoolExecutor(os.cpu_count()) as threads:
        return list(threads.map(work, [slice(start, start + size) for start in range(0, total, size)]))


def unit(vectors: NDArray[Any]) -> Floats:
    vectors = vectors.astype(np.float32, copy=False)
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))
    return np.asarray(vectors / np.maximum(lengths[..., None], 1e-6))


def pack(values: NDArray[Any], kind: type[np.integer[Any]] = np.int8) -> Packed:
    return np.asarray(np.rint(values * np.iinfo(kind).max).astype(kind))


def unpack(packed: Packed) -> Floats:
    return np.asarray(packed.astype(np.float32) / np.iinfo(packed.dtype).max)


def dots(left: Packed, right: Packed, rows: ArrayLike, others: ArrayLike) -> Floats:
    """The dot product of `left[rows[i]]` and `right[others[i]]` for each i."""
    rows, others = np.array(rows, np.int64), np.array(others, np.int64)
    found = np.zeros(len(rows), np.float32)
    in_slices(
        lambda part: _dots(left, right, rows[part], others[part], found[part]), len(rows), PAIRS_AT_ONCE
    )
    found /= np.iinfo(left.dtype).max * np.iinfo(right.dtype).max
    return found


def mean_rows(weights: csr_matrix, vectors: Packed, normalise: bool = True) -> Packed:
    """For each row of `weights`, the weighted sum of the `vectors`, by default of length one."""

    def add_up(part: slice) -> Packed:
        some = weights[part]
        used, columns = np.unique(some.indices, return_inverse=True)
        sums = csr_matrix((some.data, columns, some.indptr), (some.shape[0], len(used))) @ unpack(
            vectors[used]
        )
        return pack(unit(sums) if normalise else sums.clip(0, 1), vectors.dtype.type)

    return np.concatenate(in_slices(add_up, max(weights.shape[0], 1), SUMS_AT_ONCE))


def nearest(queries: Packed, index: Packed, most: int) -> tuple[NDArray[np.int32], Floats]:
    """For each query, the rows of `index` with the largest dot products, and those. The best come first."""
    most = min(most, len(index))
    rows, products = np.zeros((len(queries), most), np.int32), np.zeros((len(queries), most), np.float32)
    columns = index.T.astype(np.float32)  # sums of products of small integers are exact

    def search(part: slice) -> None:
        _largest(queries[part].astype(np.float32) @ columns, rows[part], products[part])

    in_slices(search, len(queries) if most else 0, QUERIES_AT_ONCE)
    products /= np.iinfo(queries.dtype).max * np.iinfo(index.dtype).max
    return rows, products


@compiled
def _dots(left: Packed, right: Packed, rows: Any, others: Any, found: Floats) -> None:
    for pair in range(len(rows)):
        one, other, total = left[rows[pair]], right[others[pair]], np.int32(0)
        for place in range(len(one)):
            total = np.int32(total + np.int32(one[place]) * np.int32(other[place]))
        found[pair] = total


@compiled
def _largest(table: Floats, columns: NDArray[np.int32], values: Floats) -> None:
    last = columns.shape[1] - 1
    for row in range(len(table)):
        line, best, at = table[row], values[row], columns[row]
        best[:] = -np.inf
        least = best[last]
        for column in range(len(line)):
            if line[column] > least:
                place = last
                while place > 0 and best[place - 1] < line[column]:
                    best[place], at[place] = best[place - 1], at[place - 1]
                    place -= 1
                best[place], at[place] = line[column], column
                least = best[last]
