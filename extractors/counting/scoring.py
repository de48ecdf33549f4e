"""From the features of numbered pairs to scored candidates."""

import polars as pl

from genus.extractors.counting.corpus import CorpusCounts
from genus.extractors.results import best_candidates

LEAST_SCORE = 0.05


def named(counts: CorpusCounts, table: pl.DataFrame) -> pl.DataFrame:
    """Add the `lemma` of each `noun`, and the `hypernym` that `above` numbers."""
    lemmas = counts.nouns["lemma"]
    return table.with_columns(lemma=lemmas.gather(table["noun"]), hypernym=lemmas.gather(table["above"]))


def best_pairs(table: pl.DataFrame, bias: float, weights: dict[str, float]) -> pl.DataFrame:
    """Each noun's best rows by a logistic model of the features, with `evidence` yet to be written."""
    odds = sum((weight * pl.col(name).cast(pl.Float64) for name, weight in weights.items()), pl.lit(bias))
    scored = table.with_columns(score=(1 / (1 + (-odds).exp())).round(4), evidence=pl.lit(""))
    return best_candidates(scored.filter(pl.col("score") >= LEAST_SCORE))
