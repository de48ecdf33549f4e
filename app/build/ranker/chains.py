"""A provisional taxonomy, with one parent for each sense, to see where a link would lead."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

DOUBLINGS = 8  # enough for chains of 256 links


class Chains:
    """`links` has `sense`, `target_sense` and `score`, the preferred first. A sense without one is its own
    `parent`, and has the type that `own_types` gives it. So has the weakest member of a cycle."""

    def __init__(self, links: pl.DataFrame, own_types: NDArray[np.int64]) -> None:
        best, senses = links.unique("sense", keep="first"), np.arange(len(own_types))
        self.parent, self.score = senses.copy(), np.ones(len(senses))
        self.parent[best["sense"]], self.score[best["sense"]] = best["target_sense"], best["score"]
        top, weakest = self._climb()
        in_cycle = top[self.parent[top] != top]
        self.parent[weakest[in_cycle]] = weakest[in_cycle]
        self.top = self._climb()[0]
        self.type = own_types[self.top]

    def _climb(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """Where each sense's chain ends, and the sense on it that has the weakest link."""
        by_score = np.argsort(self.score, kind="stable")
        top, weakest = self.parent, np.argsort(by_score)
        for _ in range(DOUBLINGS):
            top, weakest = top[top], np.minimum(weakest, weakest[top])
        return top, by_score[weakest]
