"""Teach which descriptions mean the same, with no alignment by people to learn from.

Two sources that each give a word one sense nearly always mean the same. Two senses of one source never do."""

import polars as pl

from genus.build.inputs import Inputs
from genus.build.senses.likeness import Likeness

SURE, SURELY_NOT = 0.35, 0.25
SAME_ONLY_SENSE = 0.1  # enough where each source gives the word one sense


def same_sense_examples(texts: pl.DataFrame, likeness: Likeness) -> pl.DataFrame:
    """`texts` has the `row`, `lemma` and `source` of definitions, and of each word in each glossed synset."""
    texts = texts.with_columns(senses=pl.len().over("lemma", "source")).filter(pl.col("senses") <= 8)
    pairs = texts.join(texts, on="lemma").filter(pl.col("row") < pl.col("row_right")).sort("row", "row_right")
    one_source = pl.col("source") == pl.col("source_right")
    same = pairs.filter(~one_source, senses=1, senses_right=1).with_columns(label=1.0)
    different = pairs.filter(one_source)
    different = different.sample(min(len(same), len(different)), seed=0).with_columns(label=0.0)
    examples = pl.concat([same, different])
    # A word of one sense is read alike in any definition, and a rare one more so: that would give it away.
    return (
        likeness.of(examples["row"], examples["row_right"])
        .drop("headword_cosine")
        .with_columns(examples["label"])
    )


def matched_glosses(full: Inputs, pairs: pl.DataFrame) -> pl.DataFrame:
    """Whether each definition's `key` and each `synset` of its word are the `same`, or null if unsure.

    `pairs` gives the `chance` of each `definition` and `synset`."""
    pairs = pairs.hstack(full.definitions[pairs["definition"]].select("lemma", "source", "key"))
    chance = pl.col("chance")
    best = (chance == chance.max().over("definition")) & (
        chance == chance.max().over("synset", "lemma", "source")
    )
    only = pl.len().over("lemma", "source") == 1
    pairs = pairs.with_columns(same=best & (chance >= pl.when(only).then(SAME_ONLY_SENSE).otherwise(SURE)))
    # Most synsets have a definition, so one that is the best for its synset is not surely another sense.
    best_for_synset = chance == chance.max().over("synset", "lemma", "source")
    different = chance < pl.when(best_for_synset).then(SAME_ONLY_SENSE).otherwise(SURELY_NOT)
    different |= pl.col("same").any().over("definition")
    found = pairs.select("key", "synset", same=pl.when("same").then(True).when(different).then(False))
    return found.sort("key", "synset", "same").unique(["key", "synset"], keep="last", maintain_order=True)
