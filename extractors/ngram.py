"""Classes of nouns that fill the same blanks in 3- to 5-grams, such as "at * airport"."""

import polars as pl

from genus.extractors.counting import CorpusCounts
from genus.extractors.counting.merging import Rule, cluster_nouns
from genus.extractors.counting.vectors import all_vectors
from genus.extractors.protocol import Materials
from genus.progress import stage

RULE = Rule(attributes=150, least_shared=5, least_jaccard=0.005, least_cosine=0.6)
SMALL_CORPUS_RULE = Rule(attributes=100, least_shared=3, least_jaccard=0.2, least_cosine=0.3)


def extract(materials: Materials) -> pl.DataFrame:
    return cluster(materials.counts)


def cluster(counts: CorpusCounts) -> pl.DataFrame:
    vectors, rule = all_vectors(counts), SMALL_CORPUS_RULE if counts.small else RULE
    with stage("N-gram classes"):
        return cluster_nouns(counts, counts.frames, vectors, rule)
