"""How far two taggings of the same texts agree."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from genus.loader.corpus.shard import Shard, Tag


@dataclass(frozen=True)
class Agreement:
    """F1 scores. A token counts only where both taggings give it the same characters."""

    tokens: float
    tags: float
    noun_lemmas: float


def agreement(one: Shard, other: Shard) -> Agreement:
    left, right = _table(one), _table(other)

    def f1(columns: list[str], among: pl.Expr) -> float:
        ours, theirs = left.filter(among), right.filter(among)
        shared = ours.join(theirs, ["line", "end", "form", *columns], how="semi")
        return 2 * len(shared) / max(len(ours) + len(theirs), 1)

    return Agreement(
        f1([], pl.lit(True)), f1(["tag"], pl.lit(True)), f1(["lemma"], pl.col("tag") == Tag.NOUN.value)
    )


def _table(shard: Shard) -> pl.DataFrame:
    vocabulary = pl.Series(shard.vocabulary, dtype=pl.String)
    return pl.DataFrame(
        {
            "line": shard.lines.repeat(np.diff(shard.sentences)),
            "form": vocabulary.gather(shard.forms),
            "lemma": vocabulary.gather(shard.lemmas),
            "tag": shard.tags,
        }
    ).with_columns(end=pl.col("form").str.len_chars().cum_sum().over("line"))
