"""Agglomerative clustering by the Jaccard similarity of attribute sets."""

import heapq
from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_array, csr_matrix
from sparse_dot_topn import sp_matmul_topn

from genus.extractors.counting.corpus import CorpusCounts
from genus.extractors.counting.sparse import pmi, rows_of, shared_columns, top_per_row, with_values
from genus.extractors.results import CLUSTERS

MOST_NOUNS = 60_000  # the most frequent ones are clustered
MOST_ATTRIBUTES = 1_000_000
HOLDERS = 200  # of an attribute that it can introduce to each other
PARTNERS = 12  # that each noun is compared with at first


@dataclass(frozen=True)
class Rule:
    attributes: int  # that a noun or a cluster keeps: its most telling ones
    least_shared: int
    least_jaccard: float


def cluster_nouns(counts: CorpusCounts, contexts: csr_array, rule: Rule) -> pl.DataFrame:
    """Merge the most similar pair, pool their attributes, and repeat until no pair meets the rule."""
    common = shared_columns(contexts, 2, MOST_ATTRIBUTES)
    usable = np.flatnonzero(np.diff(common.indptr) >= rule.least_shared)
    frequencies = counts.nouns["frequency"].to_numpy()[usable]
    nouns = np.sort(usable[np.argsort(-frequencies, kind="stable")[:MOST_NOUNS]])
    if len(nouns) < 2:
        return CLUSTERS.to_frame()
    strength = pmi(common).clip(min=0.01 if counts.small else 0) * np.log1p(common.data)
    attributes = top_per_row(with_values(common, strength)[nouns], rule.attributes)
    labels = Merger(attributes, rule).run()
    return (
        pl.DataFrame({"cluster": labels, "lemma": counts.nouns["lemma"].gather(nouns)})
        .filter(pl.len().over("cluster") > 1)
        .with_columns(cluster=pl.col("lemma").min().over("cluster").rank("dense") - 1)
        .cast(CLUSTERS)
        .sort("cluster", "lemma")
    )


class Merger:
    """Only likely partners are compared, and a merged cluster inherits those of both its parts."""

    def __init__(self, matrix: csr_array, rule: Rule) -> None:
        self.rule = rule
        count, self.blank = matrix.shape
        rows = rows_of(matrix)
        places = np.arange(matrix.nnz) - matrix.indptr[rows]
        self.attributes = np.full((count, rule.attributes), self.blank, np.int32)
        self.weights = np.zeros((count, rule.attributes), np.float32)
        self.attributes[rows, places], self.weights[rows, places] = matrix.indices, matrix.data
        self.sizes = np.diff(matrix.indptr)
        self.marks = np.zeros(self.blank + 1, np.bool_)
        self.owner = np.arange(count)
        self.members = [[noun] for noun in range(count)]
        self.partners = _likely_partners(matrix)

    def run(self) -> NDArray[np.intp]:
        """The cluster of each row."""
        queue = [(*best, row) for row in range(len(self.owner)) if (best := self._best_partner(row))]
        heapq.heapify(queue)
        while queue:
            promised, _, row = heapq.heappop(queue)
            best = self._best_partner(row) if self.owner[row] == row else None
            if best and best[0] <= promised:  # else its partner has changed since
                row = self._merge(row, best[1])
                best = self._best_partner(row)
            if best:
                heapq.heappush(queue, (*best, row))
        return self.owner

    def _best_partner(self, row: int) -> tuple[float, int] | None:
        """The negated similarity, as the heap needs it, and the partner."""
        others = self.owner[self.partners[row]]
        others = others[others != row]
        if not len(others):
            return None
        own = self.attributes[row, : self.sizes[row]]
        self.marks[own] = True
        shared = self.marks.take(self.attributes[others]).sum(axis=1)
        self.marks[own] = False
        jaccard = shared / (len(own) + self.sizes[others] - shared) * (shared >= self.rule.least_shared)
        best = jaccard.argmax()
        return (
            (-float(jaccard[best]), int(others[best])) if jaccard[best] >= self.rule.least_jaccard else None
        )

    def _merge(self, first: int, second: int) -> int:
        keeper, other = sorted((first, second), key=lambda row: (-len(self.members[row]), row))
        both = [keeper, other]
        attributes, places = np.unique(self.attributes[both].ravel(), return_inverse=True)
        weights = np.bincount(places, self.weights[both].ravel())
        best = np.argsort(-weights, kind="stable")[: min(self.rule.attributes, np.count_nonzero(weights))]
        self.sizes[keeper] = size = len(best)
        self.attributes[keeper, :size], self.weights[keeper, :size] = attributes[best], weights[best]
        self.owner[self.members[other]] = keeper
        self.members[keeper] += self.members[other]
        self.partners[keeper] = np.unique(self.owner[np.append(self.partners[keeper], self.partners[other])])
        return keeper


def _likely_partners(matrix: csr_array) -> list[NDArray[np.intp]]:
    present = with_values(matrix, matrix.data > 0)
    holders = top_per_row(matrix.T.tocsr(), HOLDERS)
    holders.data = 1 / np.sqrt(np.diff(matrix.indptr), dtype=np.float32)[holders.indices]
    nearest = sp_matmul_topn(csr_matrix(present), csr_matrix(holders), top_n=PARTNERS + 1)
    mutual = (nearest + nearest.T).tocsr()
    mutual.sort_indices()
    return np.split(mutual.indices.astype(np.intp), mutual.indptr[1:-1])
