"""From the features of numbered pairs to scored candidates."""

from collections.abc import Collection

import numpy as np
import polars as pl
from scipy.special import expit

from genus.extractors.counting.corpus import CorpusCounts
from genus.extractors.results import best_candidates

LEAST_SCORE = 0.05


def named(counts: CorpusCounts, table: pl.DataFrame) -> pl.DataFrame:
    """Add the `lemma` of each `noun`, and the `hypernym` that `above` numbers."""
    lemmas = counts.nouns["lemma"]
    return table.with_columns(lemma=lemmas.gather(table["noun"]), hypernym=lemmas.gather(table["above"]))


def best_pairs(
    table: pl.DataFrame, signs: dict[str, int], standardise: bool, bias: float, among: Collection[str] = ()
) -> pl.DataFrame:
    """Each noun's best rows, with `evidence` yet to be written. Every feature counts alike, for or against.

    `bias` is the log-odds of an average row or, if not standardised, of one whose features are zero.
    With `among`, only pairs of those nouns compete.
    """
    features = table.select(pl.col(list(signs)).cast(pl.Float64)).to_numpy(order="c")
    if standardise and len(table):
        features = (features - features.mean(axis=0)) / (features.std(axis=0) + 1e-6)
    odds = bias + (features * list(signs.values())).sum(axis=1) / np.sqrt(len(signs))
    scored = table.with_columns(score=expit(odds).round(4), evidence=pl.lit(""))
    if among:
        scored = scored.filter(pl.all_horizontal(pl.col("lemma", "hypernym").is_in(list(among))))
    return best_candidates(scored.filter(pl.col("score") >= LEAST_SCORE))
