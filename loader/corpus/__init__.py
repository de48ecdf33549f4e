"""Tagging, and the cache of tagged shards."""
