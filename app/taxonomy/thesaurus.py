"""What the users' thesauri say: each word's ancestors, and each synset's nearest parents."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import polars as pl

from genus.loader.records import LINKS, MEMBERS, Thesaurus

BROAD_SHARE = 0.04  # a synset above this share of all others is too broad to be a useful guess
TOP_SHARE = 0.25  # and one above this share says nothing
BROAD_AT_LEAST = 50


@dataclass(frozen=True)
class Hierarchy:
    members: pl.DataFrame  # synset, lemma, source, key, size (synsets below it)
    links: pl.DataFrame  # synset, ancestor, as given
    closure: pl.DataFrame  # synset, ancestor, distance
    synsets: int

    @cached_property
    def parents(self) -> pl.DataFrame:
        """`synset` and `ancestor`: the nearest, passing over synsets with no word."""
        worded = pl.col("ancestor").is_in(self.members["synset"].implode())
        return _closure(self.links, stop_at=worded).filter(worded).select("synset", "ancestor")

    @cached_property
    def word_ancestors(self) -> pl.DataFrame:
        """`lemma`, `hypernym`, their least `distance`, and the `share` of synsets below the hypernym."""
        share = pl.col("size").sum().over("lemma") / max(self.synsets, BROAD_AT_LEAST / BROAD_SHARE)
        return (
            self.members.select("synset", "lemma")
            .join(self.closure, on="synset")
            .join(self.members.select(ancestor="synset", hypernym="lemma", share=share), on="ancestor")
            .group_by("lemma", "hypernym")
            .agg(pl.col("distance", "share").min())
            .filter(pl.col("lemma") != pl.col("hypernym"))
        )

    def with_words(self, words: pl.DataFrame) -> "Hierarchy":
        """The same hierarchy with more `words` (lemma, synset) in its synsets."""
        new = words.join(self.members, on=["lemma", "synset"], how="anti").sort("synset", "lemma")
        new = new.select("synset", "lemma", source=pl.lit("anchors"), key=pl.format("placed:{}", "lemma"))
        new = _with_sizes(new.unique("lemma", keep="first", maintain_order=True), self.closure)
        return replace(self, members=pl.concat([self.members, new]))

    def judge(self, pairs: pl.DataFrame, verdicts: pl.DataFrame, stated: pl.Expr) -> pl.Series:
        """Whether each `hypernym` is right for its `lemma`; null where the thesaurus lacks either noun.

        A broad ancestor counts only where it is near, or `stated` by the word's own definitions.
        People's `verdicts` (lemma, hypernym, accepted) come first.
        """
        found = pairs.select("lemma", "hypernym", stated=stated)
        for table in (self.word_ancestors, verdicts):
            found = found.join(table, on=["lemma", "hypernym"], how="left", maintain_order="left")
        known = pl.col("hypernym").is_in(self.members["lemma"].implode())
        known &= pl.col("lemma").is_in(self.word_ancestors["lemma"].unique().implode())
        share = pl.col("share")
        right = (pl.col("distance") <= 2) | (share <= BROAD_SHARE) | pl.col("stated") & (share <= TOP_SHARE)
        return found.select(pl.coalesce("accepted", pl.when(known).then(right.fill_null(False)))).to_series()


def index_thesauri(thesauri: dict[str, Thesaurus]) -> Hierarchy:
    """`thesauri` maps a source's name to its contents."""
    members, links, synsets = _numbered(thesauri)
    closure = _closure(links)
    return Hierarchy(_with_sizes(members, closure), links, closure, synsets)


def _with_sizes(members: pl.DataFrame, closure: pl.DataFrame) -> pl.DataFrame:
    sizes = closure.group_by(synset="ancestor").agg(size=pl.len())
    return members.join(sizes, on="synset", how="left", maintain_order="left").fill_null(0)


def _numbered(thesauri: dict[str, Thesaurus]) -> tuple[pl.DataFrame, pl.DataFrame, int]:
    parts = list(thesauri.items()) or [("", Thesaurus(MEMBERS.to_frame(), LINKS.to_frame()))]
    members, links, first = [], [], 0
    for source, thesaurus in parts:
        names = pl.concat([thesaurus.members["synset"], *thesaurus.links]).unique().sort()
        numbers = np.arange(first, first + len(names), dtype=np.uint32)
        first += len(names)
        synset, child, parent = (
            pl.col(name).replace_strict(names, numbers, return_dtype=pl.UInt32)
            for name in ("synset", "child", "parent")
        )
        lemma = pl.col("lemma").str.to_lowercase()
        key = pl.format("synset:{}:{}", "synset", lemma)
        members.append(thesaurus.members.select(synset, lemma, source=pl.lit(source), key=key))
        links.append(thesaurus.links.select(synset=child, ancestor=parent))
    return (
        pl.concat(members).unique(["synset", "lemma"], maintain_order=True),
        pl.concat(links).unique(),
        first,
    )


def _closure(links: pl.DataFrame, stop_at: pl.Expr | None = None) -> pl.DataFrame:
    step = links.rename({"synset": "ancestor", "ancestor": "next"})
    levels = [links.with_columns(distance=pl.lit(1))]
    while len(levels[-1]):
        going = levels[-1] if stop_at is None else levels[-1].filter(~stop_at)
        further = going.join(step, on="ancestor").select(
            "synset", ancestor="next", distance=pl.col("distance") + 1
        )
        levels.append(further.unique())
    return (
        pl.concat(levels)
        .group_by("synset", "ancestor")
        .agg(pl.col("distance").min())
        .sort("synset", "ancestor")
    )
