"""Hashing, atomic writes and the caches on disk."""
