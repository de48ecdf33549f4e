"""Counts over tagged shards, for the extractors that learn from a corpus."""

from genus.extractors.counting.corpus import CorpusCounts, count_corpus

__all__ = ["CorpusCounts", "count_corpus"]
