"""The texts that the encoder has read, with what was read in them."""

from dataclasses import dataclass

import polars as pl

from genus.models.network import Readings


@dataclass(frozen=True)
class Descriptions:
    """Everything that was read. A definition's row is its number."""

    table: pl.DataFrame  # row, lemma, text, genus; and the `synset` or `type` that it describes, or `alone`
    readings: Readings

    def rows_of(self, column: str) -> pl.DataFrame:
        return self.table.drop_nulls(column).select(column, "row")

    @property
    def words(self) -> pl.DataFrame:
        """`lemma` and `row`, for the project's words that were read alone."""
        return self.table.filter("alone", "attested").select("lemma", "row")
