"""Nazar & Renau's algorithm 3: the noun that a headword's pooled definitions use most is its hypernym."""

import polars as pl

from genus.extractors.protocol import Materials
from genus.extractors.results import best_candidates


def extract(materials: Materials) -> pl.DataFrame:
    """A word with a single definition has nothing to vote on."""
    pooled = materials.mentions.filter(pl.col("definition").n_unique().over("lemma") > 1)
    return pairs(pooled).with_columns(source=pl.lit("dictionaries"))


def pairs(mentions: pl.DataFrame) -> pl.DataFrame:
    """PAIRS from the definitions' mentions. Among equally frequent nouns, the one that comes first wins."""
    votes = (
        mentions.filter("nominal", ~pl.col("nested"), ~pl.col("empty"))
        .with_columns(definitions=pl.col("definition").n_unique().over("lemma"))
        .group_by("lemma", "hypernym")
        .agg(
            pl.col("definitions").first(),
            votes=pl.col("definition").n_unique(),
            place=(pl.col("place") + 2 * pl.col("clause") + ~pl.col("head")).min().clip(1),
        )
    )
    votes_cast, definitions = pl.col("votes"), pl.col("definitions")
    scored = votes.select(
        "lemma",
        "hypernym",
        score=(votes_cast - 0.9 + 0.8 / pl.col("place")) / (definitions.cast(pl.Float64) + 1),
        evidence=pl.format("in {} of {} definitions", votes_cast, definitions),
    )
    return best_candidates(scored, most=1)
