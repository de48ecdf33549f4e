"""The trained models that come with Genus. training/train.py makes them."""

from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path

import polars as pl

from genus.models.network import Network
from genus.models.trees import Trees

FOLDER = Path(__file__).parent / "trained"
SENSES_AT_ONCE = 25_000


class Models:
    """The network for one encoder, and the boosted trees, which serve both."""

    def __init__(self, encoder: str, folder: Path = FOLDER) -> None:
        self.encoder, self.folder = encoder, folder
        self._trees: dict[str, Trees] = {}

    @cached_property
    def network(self) -> Network:
        return Network.load(self.folder / f"network-{self.encoder}.npz")

    def chances(self, model: str, table: pl.DataFrame) -> pl.Series:
        """What the trees called `model` make of each row. They find their features by name."""
        if model not in self._trees:
            self._trees[model] = Trees.load(self.folder / f"{model}.npz")
        return pl.Series(self._trees[model].chances(self.with_encoder(table)))

    def in_batches(
        self, model: str, table: pl.DataFrame, describe: Callable[[pl.DataFrame], pl.DataFrame]
    ) -> Iterator[pl.DataFrame]:
        """A table too large to `describe` at once, some senses at a time, with each row's `chance`."""
        batches = table.with_columns(batch=pl.col("sense") // SENSES_AT_ONCE).partition_by(
            "batch", include_key=False
        )
        for some in batches or [table]:
            described = describe(some)
            yield described.with_columns(chance=self.chances(model, described))

    def with_encoder(self, table: pl.DataFrame) -> pl.DataFrame:
        return table.with_columns(multilingual=self.encoder == "multilingual")
