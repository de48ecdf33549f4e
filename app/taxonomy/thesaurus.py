"""What the users' thesauri say: each word's ancestors, and each synset's nearest parents."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from genus.loader.records import LINKS, MEMBERS, Thesaurus

BROAD_SHARE = 0.05  # a synset above this share of all others is too broad to be a useful guess
BROAD_AT_LEAST = 50


@dataclass(frozen=True)
class Hierarchy:
    members: pl.DataFrame  # synset, lemma, source, key, size (synsets below it)
    ancestry: pl.DataFrame  # synset, ancestor, distance; only ancestors that have a word
    parents: pl.DataFrame  # synset, ancestor: the nearest, passing over synsets with no word
    word_ancestors: pl.DataFrame  # lemma, hypernym, distance, broad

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
        right = ((pl.col("distance") <= 2) | ~pl.col("broad") | pl.col("stated")).fill_null(False)
        right &= pl.col("distance").is_not_null()
        return found.select(pl.coalesce("accepted", pl.when(known).then(right))).to_series()


def index_thesauri(thesauri: dict[str, Thesaurus]) -> Hierarchy:
    """`thesauri` maps a source's name to its contents."""
    members, links = _numbered(thesauri)
    ancestry = _closure(links)
    sizes = ancestry.group_by(synset="ancestor").agg(size=pl.len())
    members = members.join(sizes, on="synset", how="left", maintain_order="left").fill_null(0)
    worded = pl.col("ancestor").is_in(members["synset"].implode())
    broad_above = max(BROAD_SHARE * links["synset"].n_unique(), BROAD_AT_LEAST)
    above = members.select(ancestor="synset", hypernym="lemma", broad=pl.col("size") > broad_above)
    word_ancestors = (
        members.select("synset", "lemma")
        .join(ancestry, on="synset")
        .join(above, on="ancestor")
        .group_by("lemma", "hypernym")
        .agg(pl.col("distance").min(), pl.col("broad").all())
        .filter(pl.col("lemma") != pl.col("hypernym"))
    )
    parents = _closure(links, stop_at=worded).filter(worded).select("synset", "ancestor")
    return Hierarchy(members, ancestry.filter(worded), parents, word_ancestors)


def _numbered(thesauri: dict[str, Thesaurus]) -> tuple[pl.DataFrame, pl.DataFrame]:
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
    return pl.concat(members).unique(["synset", "lemma"], maintain_order=True), pl.concat(links).unique()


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
