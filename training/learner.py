"""Stands in for the shipped models during a load: it learns from each table that it is asked about."""

from collections.abc import Callable, Iterator
from pathlib import Path

import polars as pl

from genus.build.inputs import Inputs
from genus.build.ranker.pool import Evidence
from genus.models.shipped import Models
from training.answers import Answers
from training.trees import fit_trees, numeric_features

SIZES = {  # trees and their depth
    "same_sense": (150, 3),
    "synset": (200, 5),
    "usage": (250, 4),
    "shortlist": (200, 7),
    "choice": (300, 6),
    "confidence": (200, 5),
    "type_link": (60, 4),
}
# Examples for the trees that only carry a load on to its next step; earlier scenarios make up a lack.
LEAST_WHILE_LEARNING, MOST_WHILE_LEARNING = 3_000, 150_000


def kept_examples(folder: Path, model: str) -> list[pl.DataFrame]:
    return [pl.read_parquet(file) for file in sorted(folder.glob(f"*/{model}.parquet"))]


class Learner(Models):
    def __init__(self, encoder: str, folder: Path, inputs: Inputs, answers: Answers, earlier: Path) -> None:
        super().__init__(encoder, folder)
        self.inputs, self.answers, self.earlier = inputs, answers, earlier
        self.examples: dict[str, pl.DataFrame] = {}
        self.evidence: Evidence  # set once it has been gathered

    def chances(self, model: str, table: pl.DataFrame) -> pl.Series:
        if model in SIZES and model not in self._trees and len(table):
            self._learn(model, table)
        return super().chances(model, table) if len(table) else pl.Series([], dtype=pl.Float32)

    def in_batches(
        self, model: str, table: pl.DataFrame, describe: Callable[[pl.DataFrame], pl.DataFrame]
    ) -> Iterator[pl.DataFrame]:
        self._learn(model, describe(table.join(self.answers.gold(self.evidence), on="sense", how="semi")))
        return super().in_batches(model, table, describe)

    def _learn(self, model: str, table: pl.DataFrame) -> None:
        table = self.with_encoder(table)
        labelled = table.select(*numeric_features(table), label=self._labels(model, table)).drop_nulls(
            "label"
        )
        self.examples[model] = some = labelled.cast(pl.Float32)
        if len(some) < LEAST_WHILE_LEARNING:
            some = pl.concat([some, *kept_examples(self.earlier, model)])
        some = some.sample(min(len(some), MOST_WHILE_LEARNING), seed=0)
        trees, depth = SIZES[model]
        self._trees[model] = fit_trees(some, trees // 3, depth - 1)

    def _labels(self, model: str, table: pl.DataFrame) -> pl.Series:
        match model:
            case "same_sense":
                return self.answers.of_definition_pairs(table, self.inputs)
            case "synset":
                return self.answers.of_synsets(table, self.inputs)
            case "usage":
                return self.answers.of_usage(table)
            case "type_link":
                return self.answers.of_type_links(table, self.evidence)
            case "shortlist" | "choice":
                return self.answers.of_links(table, self.evidence)["worth"]
        # A link is the sense's parent if it is true and none before it is. Its rows come in that order.
        links = self.answers.of_links(table, self.evidence).with_columns(table["sense"])
        true = pl.col("true")
        earlier = true.shift(fill_value=False).over("sense")
        links = links.with_columns(taken=earlier.fill_null(False), unknown=earlier.is_null())
        taken, unknown = (pl.col(flag).cum_sum().over("sense") > 0 for flag in ("taken", "unknown"))
        return links.select(
            pl.when(true.is_null())
            .then(None)
            .when(taken)
            .then(0.0)
            .when(~unknown)
            .then(true * pl.col("trust"))
        ).to_series()
