"""Clusters of nouns that stand next to the same content words."""

import polars as pl

from genus.extractors.counting import CorpusCounts
from genus.extractors.counting.merging import Rule, cluster_nouns
from genus.progress import stage

RULE = Rule(attributes=100, least_shared=4, least_jaccard=0.08)
SMALL_CORPUS_RULE = Rule(attributes=100, least_shared=2, least_jaccard=0.25)


def cluster(counts: CorpusCounts) -> pl.DataFrame:
    with stage("Distributional clusters"):
        return cluster_nouns(counts, counts.neighbours, SMALL_CORPUS_RULE if counts.small else RULE)
