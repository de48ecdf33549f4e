"""Agglomerative clustering by the Jaccard similarity of attribute sets."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from joblib import cpu_count
from scipy.sparse import csr_array, csr_matrix
from sparse_dot_topn import sp_matmul_topn

from genus.extractors.algebra import paired_dense_dot
from genus.extractors.counting.corpus import CorpusCounts
from genus.extractors.counting.hashing import Places
from genus.extractors.counting.sparse import Floats, pmi, rows_of, top_per_row, with_values
from genus.extractors.results import CLUSTERS

MOST_NOUNS = 80_000  # the most frequent ones are clustered
HOLDERS = 400  # of an attribute, through which they are compared
PARTNERS = 40  # of each noun; it counts as unlike all others
MOST_ROUNDS = 300


@dataclass(frozen=True)
class Rule:
    attributes: int  # that a noun keeps: its most telling ones
    least_shared: int
    least_jaccard: float
    least_cosine: float  # of two nouns' vectors; below it, what they share is taken for chance


def cluster_nouns(counts: CorpusCounts, contexts: csr_array, vectors: Floats, rule: Rule) -> pl.DataFrame:
    """Merge the most similar pair, pool the two, and repeat until no pair meets the rule."""
    usable = np.flatnonzero(np.diff(contexts.indptr) >= rule.least_shared)
    frequencies = counts.nouns["frequency"].to_numpy()[usable]
    nouns = np.sort(usable[np.argsort(-frequencies, kind="stable")[:MOST_NOUNS]])
    if len(nouns) < 2:
        return CLUSTERS.to_frame()
    strength = pmi(contexts).clip(min=0.01 if counts.small else 0) * np.log1p(contexts.data)
    attributes = top_per_row(with_values(contexts, strength), rule.attributes)[nouns]
    similarity = jaccard(attributes, rule.least_shared)
    cosines = paired_dense_dot(vectors, vectors, nouns[rows_of(similarity)], nouns[similarity.indices])
    labels = merge(
        with_values(similarity, similarity.data * (cosines >= rule.least_cosine)), rule.least_jaccard
    )
    return (
        pl.DataFrame({"cluster": labels, "lemma": counts.nouns["lemma"].gather(nouns)})
        .filter(pl.len().over("cluster") > 1)
        .with_columns(cluster=pl.col("lemma").min().over("cluster").rank("dense") - 1)
        .cast(CLUSTERS)
        .sort("cluster", "lemma")
    )


def jaccard(attributes: csr_array, least_shared: int) -> csr_array:
    """Intersection over union, between each row and those that share most with it."""
    holders = top_per_row(attributes.T.tocsr(), HOLDERS)
    holders.data[:] = 1
    shared = csr_array(
        sp_matmul_topn(csr_matrix(holders.T), csr_matrix(holders), top_n=PARTNERS + 1, n_threads=cpu_count())
    )
    shared = shared.maximum(shared.T)
    sizes, rows, columns = np.diff(attributes.indptr), rows_of(shared), shared.indices
    similarity = shared.data / (sizes[rows] + sizes[columns] - shared.data)
    return with_values(shared, similarity * (shared.data >= least_shared) * (rows != columns))


def merge(similarity: csr_array, least: float) -> Places:
    """The cluster of each row. Two clusters are as similar as their members are on average.

    Such a merge never brings a third cluster closer, so all pairs that prefer each other can merge at once.
    """
    labels, sizes = np.arange(similarity.shape[0]), np.ones(similarity.shape[0], np.float32)
    for _ in range(MOST_ROUNDS):
        rows, columns = rows_of(similarity), similarity.indices
        mean = similarity.data / (sizes[rows] * sizes[columns])
        close = np.flatnonzero((mean >= least) & (rows < columns))
        if not len(close):
            break
        left, right = rows[close], columns[close]
        # Breaking ties by XOR pairs off a crowd of equals in one round.
        rank = (mean[close].view(np.int32).astype(np.int64) << 32) - (left ^ right)
        best = np.zeros(len(sizes), np.int64)
        np.maximum.at(best, left, rank)
        np.maximum.at(best, right, rank)
        mutual = (rank == best[left]) & (rank == best[right])
        owner = np.arange(len(sizes), dtype=np.int32)
        owner[right[mutual]] = left[mutual]
        labels, sizes = owner[labels], np.bincount(owner, sizes, len(sizes)).astype(np.float32)
        alive = (best[rows] > 0) & (best[columns] > 0) & (owner[rows] != owner[columns])
        cells = owner[rows[alive]], owner[columns[alive]]
        similarity = csr_array((similarity.data[alive], cells), similarity.shape)
    return labels
