"""Split a word that no dictionary defines, where the corpus gives it unrelated hypernyms."""

import polars as pl

from genus.build.usage import WordSpace

LEAST_SCORE = 0.45
UNRELATED = 0.12  # the cosine of two hypernyms that belong to different senses


def split_by_context(pairs: pl.DataFrame, space: WordSpace) -> pl.DataFrame:
    """`lemma` and `context`: the word's best hypernym, and the best of those unrelated to it."""
    strong = pairs.filter(pl.col("score") >= LEAST_SCORE).sort("score", "hypernym", descending=[True, False])
    strong = strong.with_columns(best=pl.col("hypernym").first().over("lemma"))
    linked = pl.concat(
        [strong.select("hypernym", best="lemma"), strong.select(hypernym="lemma", best="hypernym")]
    )
    apart = (
        strong.filter(space.similarity(strong["hypernym"], strong["best"]) < UNRELATED)
        .join(linked, on=["best", "hypernym"], how="anti", maintain_order="left")
        .unique("lemma", keep="first")
    )
    return pl.concat(apart.select("lemma", context=name) for name in ("best", "hypernym")).sort(
        "lemma", "context"
    )


def senses_of_pairs(pairs: pl.DataFrame, senses: pl.DataFrame, space: WordSpace) -> pl.DataFrame:
    """Give each pair about a whole word the `sense` that it fits: the nearest context, else the likeliest."""
    options = pairs.join(senses.select("sense", "lemma", "prior", "context"), on="lemma")
    nearness = space.similarity(options["hypernym"], options["context"].fill_null("")).fill_null(0)
    return (
        options.with_columns(
            fit=pl.col("prior")
            + nearness.round(4)
            + (pl.col("hypernym") == pl.col("context")).fill_null(False)
        )
        .sort("fit", "score", "sense", descending=[True, True, False])
        .unique(["lemma", "hypernym"], keep="first")
        .select("sense", "lemma", "hypernym", "score", split=pl.col("context").is_not_null())
        .sort("sense", "hypernym")
    )
