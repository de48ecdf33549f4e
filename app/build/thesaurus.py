"""What the users' thesauri say: their synsets, each one's ancestors, and each word's."""

from dataclasses import dataclass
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
    synsets: pl.DataFrame  # synset (its row), source, source_id, ili, gloss, size (synsets below it)
    members: pl.DataFrame  # synset, lemma, source, key, order (among the word's synsets), size
    links: pl.DataFrame  # synset, ancestor, as given
    closure: pl.DataFrame  # synset, ancestor, distance

    def parents(self, named: pl.Series) -> pl.DataFrame:
        """`synset`, `ancestor` and `distance`: the nearest ancestors that are among the `named` synsets."""
        is_named = pl.col("ancestor").is_in(named.implode())
        return _closure(self.links, stop_at=is_named).filter(is_named)

    def share_below(self, size: pl.Expr) -> pl.Expr:
        """In a small thesaurus, nothing is broad."""
        return size / max(len(self.synsets), BROAD_AT_LEAST / BROAD_SHARE)

    @cached_property
    def words(self) -> pl.DataFrame:
        """`synset` and its `words`. Those that mean nothing else come first."""
        ambiguity = pl.len().over("lemma")
        members = self.members.sort("synset", "order", ambiguity, "lemma")
        return members.group_by("synset", maintain_order=True).agg(words="lemma")

    @cached_property
    def word_ancestors(self) -> pl.DataFrame:
        """`lemma`, `hypernym`, their least `distance`, and the `share` of synsets below the hypernym."""
        share = self.share_below(pl.col("size").sum().over("lemma"))
        return (
            self.members.select("synset", "lemma")
            .join(self.closure, on="synset")
            .join(self.members.select(ancestor="synset", hypernym="lemma", share=share), on="ancestor")
            .group_by("lemma", "hypernym")
            .agg(pl.col("distance", "share").min())
            .filter(pl.col("lemma") != pl.col("hypernym"))
        )

    def judge(self, pairs: pl.DataFrame, stated: pl.Expr) -> pl.Series:
        """Whether each `hypernym` is right for its `lemma`; null where the thesaurus lacks either noun.

        A broad ancestor counts only where it is near, or `stated` by the word's own definitions.
        """
        found = pairs.select("lemma", "hypernym", stated=stated)
        found = found.join(self.word_ancestors, on=["lemma", "hypernym"], how="left", maintain_order="left")
        known = pl.col("hypernym").is_in(self.members["lemma"].implode())
        known &= pl.col("lemma").is_in(self.word_ancestors["lemma"].unique().implode())
        share = pl.col("share")
        right = (pl.col("distance") <= 2) | (share <= BROAD_SHARE) | pl.col("stated") & (share <= TOP_SHARE)
        return found.select(pl.when(known).then(right.fill_null(False))).to_series()


def index_thesauri(thesauri: dict[str, Thesaurus]) -> Hierarchy:
    """`thesauri` maps a source's name to its contents."""
    synsets, members, links = _numbered(thesauri)
    closure = _closure(links)
    sizes = closure.group_by(synset="ancestor").agg(size=pl.len())
    synsets, members = (
        table.join(sizes, on="synset", how="left", maintain_order="left").fill_null(0)
        for table in (synsets, members.with_columns(order=pl.int_range(1, pl.len() + 1).over("lemma")))
    )
    return Hierarchy(synsets, members, links, closure)


def _numbered(thesauri: dict[str, Thesaurus]) -> tuple[pl.DataFrame, pl.DataFrame, pl.DataFrame]:
    """The synsets, members and links of all the thesauri as one, the largest first."""
    parts = sorted(thesauri.items(), key=lambda part: -len(part[1].members))
    (source, largest), *others = parts or [("", Thesaurus(MEMBERS.to_frame(), LINKS.to_frame()))]
    synsets, members, links = _tables(source, largest, 0)
    for source, thesaurus in others:
        more_synsets, more_members, more_links = _tables(source, thesaurus, len(synsets))
        same_ili = more_synsets.filter(pl.col("ili") != "").join(
            synsets, on="ili", maintain_order="left_right"
        )
        same = pl.concat(
            [
                same_ili.select("synset", same="synset_right"),
                _same_synsets(more_members, more_links, members, links),
            ]
        ).unique("synset", keep="first")
        synsets = pl.concat([synsets, more_synsets])
        members = pl.concat([members, more_members.with_columns(pl.col("synset").replace(*same))])
        links = pl.concat([links, more_links.select(pl.all().replace(*same))])
    members = members.unique(["synset", "lemma"], keep="first", maintain_order=True)
    return synsets, members, links.filter(pl.col("synset") != pl.col("ancestor")).unique(maintain_order=True)


def _tables(source: str, thesaurus: Thesaurus, first: int) -> tuple[pl.DataFrame, pl.DataFrame, pl.DataFrame]:
    """One thesaurus, with its synsets numbered from `first`."""
    names = pl.concat([thesaurus.members["synset"], *thesaurus.links]).unique().sort()
    numbers = np.arange(first, first + len(names), dtype=np.uint32)
    synset, child, parent = (
        pl.col(name).replace_strict(names, numbers, return_dtype=pl.UInt32)
        for name in ("synset", "child", "parent")
    )
    described = names.to_frame("synset").join(
        thesaurus.synsets, on="synset", how="left", maintain_order="left"
    )
    synsets = described.select(
        synset, pl.col("ili", "gloss").fill_null(""), source=pl.lit(source), source_id="synset"
    )
    lemma = pl.col("lemma").str.to_lowercase()
    key = pl.format("synset:{}:{}", "synset", lemma)
    members = thesaurus.members.select(synset, lemma, source=pl.lit(source), key=key)
    links = thesaurus.links.select(synset=child, ancestor=parent)
    numbered = pl.col("synset").cast(pl.UInt32)  # an empty column is not converted by itself
    return synsets.with_columns(numbered), members.with_columns(numbered), links.cast(pl.UInt32)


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
