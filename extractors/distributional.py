"""Clusters of nouns that stand next to the same content words."""

import polars as pl

from genus.extractors.counting import CorpusCounts
from genus.extractors.counting.merging import Rule, cluster_nouns
from genus.extractors.counting.vectors import all_vectors
from genus.extractors.protocol import Materials
from genus.progress import stage

RULE = Rule(attributes=100, least_shared=3, least_jaccard=0.004, least_cosine=0.55)
SMALL_CORPUS_RULE = Rule(attributes=100, least_shared=2, least_jaccard=0.2, least_cosine=0.3)


def extract(materials: Materials) -> pl.DataFrame:
    return cluster(materials.counts)


def cluster(counts: CorpusCounts) -> pl.DataFrame:
    vectors, rule = all_vectors(counts), SMALL_CORPUS_RULE if counts.small else RULE
    with stage("Distributional clusters"):
        return cluster_nouns(counts, counts.neighbours, vectors, rule)
