"""Put definitions and synsets that mean the same into one sense."""

from itertools import product

import polars as pl

from genus.build.senses.likeness import Likeness
from genus.build.senses.synsets import MOST_COMPARED

SAME_SENSE = 0.2  # the chance at which two definitions are merged; a narrower wording counts as the same
SAME_SYNSET = 0.45  # and a definition and a synset, where a mistake brings a whole wrong chain
SAME_UNGLOSSED = 0.25  # the same, for a synset that would otherwise be a sense with nothing to show
SAME_IN_GROUP = 0.5  # of the needed chance, for every other pair that a merger brings together


def definition_pairs(definitions: pl.DataFrame, likeness: Likeness) -> pl.DataFrame:
    """Each `definition` with each `other` of its word in a later dictionary, and their likeness."""
    rows = definitions.filter(pl.col("number") <= MOST_COMPARED).select(
        "definition", "lemma", "source", senses=pl.len().over("lemma", "source")
    )
    pairs = rows.join(rows, on="lemma").filter(pl.col("source") < pl.col("source_right"))
    pairs = pairs.rename({"definition_right": "other"}).sort("definition", "other")
    pairs = pairs.hstack(likeness.of(pairs["definition"], pairs["other"]))

    def lead(feature: str) -> pl.Expr:
        """How far the pair is behind the best that either definition has in the other's entry."""
        entries = ("definition", "source_right"), ("other", "source")
        behind = [pl.col(feature) - pl.col(feature).max().over(entry) for entry in entries]
        return pl.sum_horizontal(behind).alias(f"{feature}_lead")

    return pairs.with_columns(
        *map(lead, ("meaning_cosine", "hyponym_cosine", "wording")),
        senses=pl.min_horizontal("senses", "senses_right"),
    ).drop("senses_right", "headword_cosine")


def merge(descriptions: int, pairs: pl.DataFrame) -> pl.Series:
    """For each of so many descriptions, the first one of its group.

    `pairs` gives the `chance` that `one` and a later `other` mean the same, and the chance that is `needed`.
    The likeliest are merged first. Two from one source are never a pair, so never in one group."""
    chance, needed = pl.col("chance"), pl.col("needed")
    compatible = pairs.filter(chance >= SAME_IN_GROUP * needed).sort(-chance, "one", "other")
    may_share = set(compatible["one", "other"].rows())
    groups: dict[int, list[int]] = {}
    for one, other in compatible.filter(chance >= needed)["one", "other"].rows():
        these, those = groups.get(one, [one]), groups.get(other, [other])
        if all((min(pair), max(pair)) in may_share for pair in product(these, those)):
            groups |= dict.fromkeys(these + those, sorted(these + those))
    return pl.Series([groups.get(row, [row])[0] for row in range(descriptions)], dtype=pl.UInt32)
