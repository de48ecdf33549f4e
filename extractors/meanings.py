"""Dense vectors for definitions, close where they speak of the same things in other words."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from genus.extractors.algebra import Dense, bags, unit_dense, unit_rows
from genus.extractors.counting.sparse import factorise, pmi, rows_of, top_per_row, with_values

DIMENSIONS = 128
LEAST_USES = 3  # definitions
MOST_COMPANIONS = 150
LEAST_DEFINITIONS = 2_000  # fewer teach nothing about which words go together


def definition_vectors(words: pl.DataFrame, headwords: pl.Series) -> Dense:
    """A row for each definition, from a table of its `row`, `word` and `weight`.

    A word is placed by the words that it shares entries with, and a definition by its words."""
    size = len(headwords)
    if size < LEAST_DEFINITIONS:
        return np.zeros((size, 1), np.float32)
    heads = (
        headwords.to_frame("word").with_row_index("row").with_columns(row=pl.col("row") + size, weight=1.0)
    )
    both = pl.concat([words, heads], how="vertical_relaxed").filter(pl.len().over("word") >= LEAST_USES)
    table = bags(both, 2 * size)
    entries = csr_array((table[:size] + table[size:]) > 0, dtype=np.float32)
    together = csr_array(entries.T @ entries)
    together.sort_indices()
    together = with_values(together, together.data * (together.indices != rows_of(together)))
    weighted = with_values(together, pmi(together) * np.sqrt(np.log1p(together.data)))
    left, values, _ = factorise(unit_rows(top_per_row(weighted, MOST_COMPANIONS)), DIMENSIONS)
    vectors = unit_dense(table[:size] @ unit_dense(left * np.sqrt(values)))
    return unit_dense((vectors - vectors.mean(axis=0)) * vectors.any(axis=1, keepdims=True))
