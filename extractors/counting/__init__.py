"""Counts over tagged shards, for the extractors that learn from a corpus."""

from genus.extractors.counting.corpus import CorpusCounts, count_corpus
from genus.extractors.counting.vectors import noun_vectors

__all__ = ["CorpusCounts", "count_corpus", "noun_vectors"]
