"""Weighting, pruning and reducing sparse matrices of counts."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Floats = NDArray[np.float32]
SMOOTHING = 0.75  # of the contexts' distribution, so that rare ones do not dominate


def rows_of(matrix: csr_array) -> NDArray[np.int32]:
    """The row of each stored value."""
    return np.repeat(np.arange(matrix.shape[0], dtype=np.int32), np.diff(matrix.indptr))


def with_values(matrix: csr_array, values: NDArray[np.floating] | NDArray[np.bool_]) -> csr_array:
    """The same cells with other values, of which only the positive stay."""
    kept = np.flatnonzero(values > 0)
    offsets = np.searchsorted(kept, matrix.indptr).astype(np.int32)
    columns = matrix.indices[kept].astype(np.int32, copy=False)
    return csr_array((values[kept].astype(np.float32, copy=False), columns, offsets), matrix.shape)


def pmi(counts: csr_array) -> Floats:
    """The pointwise mutual information of each stored count."""
    columns = counts.sum(axis=0, dtype=np.float64) ** SMOOTHING
    expected = (columns / max(columns.sum(), 1)).astype(np.float32)[counts.indices]
    expected *= np.repeat(counts.sum(axis=1), np.diff(counts.indptr))
    information: Floats = np.log(counts.data / expected)
    return information


def top_per_row(matrix: csr_array, most: int) -> csr_array:
    """The greatest values of each row, compared to three digits; ties go to the first column."""
    rows = rows_of(matrix)
    places = np.arange(matrix.nnz, dtype=np.int32) - matrix.indptr[rows]
    keys = rows.astype(np.uint64) << np.uint64(42)
    keys |= (~matrix.data.astype(np.float32).view(np.uint32) >> 14).astype(np.uint64) << np.uint64(24)
    keys |= places.astype(np.uint64)
    keys.sort()
    best = places < most
    kept = np.zeros(matrix.nnz, np.bool_)
    kept[(keys[best] & np.uint64(2**24 - 1)).astype(np.intp) + matrix.indptr[rows[best]]] = True
    return with_values(matrix, matrix.data * kept)


def shared_columns(matrix: csr_array, least: int, most: int) -> csr_array:
    """At most `most` columns, the fullest of those that have at least `least` values."""
    sizes = np.bincount(matrix.indices, minlength=matrix.shape[1])
    full = np.flatnonzero(sizes >= least)
    return matrix[:, np.sort(full[np.argsort(-sizes[full], kind="stable")[:most]])]


def factorise(matrix: csr_array, dimensions: int) -> tuple[Floats, Floats, Floats]:
    """A truncated SVD: left vectors, singular values and right vectors, one row a row or column."""
    from sklearn.utils.extmath import randomized_svd  # slow to import, and no worker needs it

    if not matrix.nnz:
        return (
            np.zeros((matrix.shape[0], 1), np.float32),
            np.zeros(1, np.float32),
            np.zeros((matrix.shape[1], 1), np.float32),
        )
    left, values, right = randomized_svd(matrix, min(dimensions, *matrix.shape), n_iter=2, random_state=0)
    return left, values, right.T
