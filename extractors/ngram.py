"""Classes of nouns that fill the same blanks in 3- to 5-grams, such as "at * airport"."""

import polars as pl

from genus.extractors.counting import CorpusCounts
from genus.extractors.counting.merging import Rule, cluster_nouns
from genus.progress import stage

RULE = Rule(attributes=100, least_shared=5, least_jaccard=0.08)
SMALL_CORPUS_RULE = Rule(attributes=100, least_shared=3, least_jaccard=0.25)


def cluster(counts: CorpusCounts) -> pl.DataFrame:
    with stage("N-gram classes"):
        return cluster_nouns(counts, counts.frames, SMALL_CORPUS_RULE if counts.small else RULE)
