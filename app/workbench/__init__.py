"""Tools for lexicographers."""
