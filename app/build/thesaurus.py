"""What the users' thesauri say: each word's ancestors, and each synset's nearest parents."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import polars as pl

from genus.loader.records import LINKS, MEMBERS, Thesaurus

BROAD_SHARE = 0.04  # a synset above this share of all others is too broad to be a useful guess
TOP_SHARE = 0.25  # and one above this share says nothing
BROAD_AT_LEAST = 50
LARGE_THESAURUS = 10_000  # words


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
    """All the thesauri as one, the largest first."""
    parts = sorted(thesauri.items(), key=lambda part: -len(part[1].members))
    members, links, first = pl.DataFrame(), pl.DataFrame(), 0
    for source, thesaurus in parts or [("", Thesaurus(MEMBERS.to_frame(), LINKS.to_frame()))]:
        names = pl.concat([thesaurus.members["synset"], *thesaurus.links]).unique().sort()
        numbers = np.arange(first, first + len(names), dtype=np.uint32)
        synset, child, parent = (
            pl.col(name).replace_strict(names, numbers, return_dtype=pl.UInt32)
            for name in ("synset", "child", "parent")
        )
        lemma = pl.col("lemma").str.to_lowercase()
        key = pl.format("synset:{}:{}", "synset", lemma)
        more_members = thesaurus.members.select(synset, lemma, source=pl.lit(source), key=key)
        more_links = thesaurus.links.select(synset=child, ancestor=parent)
        if first:
            same = _same_synsets(more_members, more_links, members, links)
            more_members = pl.concat([members, more_members.with_columns(pl.col("synset").replace(*same))])
            more_links = pl.concat([links, more_links.select(pl.all().replace(*same))])
        members = more_members.unique(["synset", "lemma"], keep="first", maintain_order=True)
        links = more_links.filter(pl.col("synset") != pl.col("ancestor")).unique()
        first += len(names)
    return members, links, first


def _same_synsets(
    members: pl.DataFrame, links: pl.DataFrame, earlier: pl.DataFrame, earlier_links: pl.DataFrame
) -> pl.DataFrame:
    """`synset` and the `same` earlier one: they share a word, and a relative if the word has several."""

    def relatives(words: pl.DataFrame, pairs: pl.DataFrame) -> pl.DataFrame:
        above = _closure(pairs).filter(pl.col("distance") <= 3).drop("distance")
        near = pl.concat([above, above.select(synset="ancestor", ancestor="synset")])
        return near.join(words.select(ancestor="synset", relative="lemma"), on="ancestor").drop("ancestor")

    options = members.select("synset", "lemma", only=pl.len().over("lemma") == 1)
    options = options.join(earlier.select("lemma", same="synset"), on="lemma")
    shared = (
        options.join(relatives(members, links), on="synset")
        .join(relatives(earlier, earlier_links).rename({"synset": "same"}), on=["same", "relative"])
        .group_by("synset", "same")
        .len("shared")
    )
    return (
        options.join(shared, on=["synset", "same"], how="left")
        .join(earlier_links.group_by(same="ancestor").len("children"), on="same", how="left")
        .filter(pl.col("only") | pl.col("shared").is_not_null())
        .sort("shared", "children", "same", descending=[True, True, False], nulls_last=True)
        .unique("synset", keep="first")
        .select("synset", "same")
    )


def _closure(links: pl.DataFrame, stop_at: pl.Expr | None = None) -> pl.DataFrame:
    """Two thesauri may disagree in a circle, so no pair is visited twice."""
    step, pair = links.rename({"synset": "ancestor", "ancestor": "next"}), ["synset", "ancestor"]
    found = level = links.with_columns(distance=pl.lit(1))
    while len(level):
        going = level if stop_at is None else level.filter(~stop_at)
        further = going.join(step, on="ancestor").select(
            "synset", ancestor="next", distance=pl.col("distance") + 1
        )
        level = further.unique().join(found, on=pair, how="anti")
        found = pl.concat([found, level])
    return found.filter(pl.col("synset") != pl.col("ancestor")).sort(pair)
