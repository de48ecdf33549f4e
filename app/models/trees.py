"""Boosted trees as plain arrays, so that using them needs no learning library."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.special import expit

from genus.models.vectors import Floats, compiled, in_slices

MISSING = -1000.0  # below every real value of a feature
ROWS_AT_ONCE = 20_000
ROWS_TOGETHER = 64


@dataclass(frozen=True)
class Trees:
    """Complete binary trees. Node n leads to 2n + 1 or, above its threshold, to 2n + 2."""

    features: NDArray[np.str_]  # their names
    splits: NDArray[np.uint8]  # trees by nodes: the feature that is tested
    thresholds: Floats
    leaves: Floats  # trees by leaves: what each adds to the log-odds

    @classmethod
    def load(cls, file: Path) -> "Trees":
        with np.load(file) as arrays:
            return cls(**arrays)

    def save(self, file: Path) -> None:
        np.savez_compressed(file, **vars(self))

    def chances(self, table: pl.DataFrame) -> Floats:
        odds = np.zeros(len(table), np.float32)
        depth = self.leaves.shape[1].bit_length() - 1

        def predict(part: slice) -> None:
            rows = feature_matrix(table[part], self.features.tolist())
            _add_leaves(rows, self.splits, self.thresholds, self.leaves, depth, odds[part])

        in_slices(predict, len(table), ROWS_AT_ONCE)
        return np.asarray(expit(odds))


def feature_matrix(table: pl.DataFrame, features: list[str]) -> Floats:
    numbers = table.select(pl.col(features).cast(pl.Float32).fill_nan(None).fill_null(MISSING))
    return np.array(numbers.to_numpy(order="c"), np.float32)


@compiled
def _add_leaves(
    rows: Floats, splits: Any, thresholds: Floats, leaves: Floats, depth: int, odds: Floats
) -> None:
    """Several rows descend a tree together, so that the processor need not wait for any one."""
    nodes, inner = np.zeros(ROWS_TOGETHER, np.uint32), np.uint32(splits.shape[1])
    for start in range(0, len(rows), ROWS_TOGETHER):
        some, sums = rows[start : start + ROWS_TOGETHER], odds[start : start + ROWS_TOGETHER]
        for tree in range(len(splits)):
            split, threshold, leaf = splits[tree], thresholds[tree], leaves[tree]
            nodes[:] = 0
            for _ in range(depth):
                for row in range(len(some)):
                    node = nodes[row]
                    nodes[row] = 2 * node + 1 + (some[row, split[node]] > threshold[node])
            for row in range(len(some)):
                sums[row] += leaf[nodes[row] - inner]
