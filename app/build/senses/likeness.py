"""How alike two descriptions are, in meaning, in kind and in wording."""

import numpy as np
import polars as pl

from genus.build.descriptions import Descriptions
from genus.build.inputs import Inputs
from genus.build.types.agreement import TypeChances
from genus.extractors.algebra import Matrix, matrix, numbered, paired_dot, unit_rows
from genus.models.vectors import dots

PIECE = 4  # letters; pieces of words match across inflection and compounds
LONGEST_WORD = 24
LEAST_SHARED_TYPE = 0.02
SAME_DESPITE_TYPE = 0.6  # a cosine


def unless_other_kind(chances: pl.Series) -> pl.Expr:
    """The models learned from large dictionaries, whose only senses of a word nearly always agree. Two small
    ones may each give another: a hawk the bird, and a hawk the politician."""
    other_kind = (pl.col("nested_types") < LEAST_SHARED_TYPE) & (pl.col("meaning_cosine") < SAME_DESPITE_TYPE)
    return pl.when(other_kind).then(0.0).otherwise(chances)


class Likeness:
    def __init__(self, inputs: Inputs, descriptions: Descriptions) -> None:
        self.readings = descriptions.readings
        self.types = TypeChances(self.readings.types, inputs.ontology)
        self.wording = _wording(descriptions.table.select("row", "text"))
        self.lengths = descriptions.table["text"].str.len_bytes().to_numpy()

    def of(self, rows: pl.Series, others: pl.Series) -> pl.DataFrame:
        """Features of pairs of descriptions, the same whichever comes first."""
        cosines = {
            f"{name}_cosine": dots(vectors, vectors, rows, others)
            for name, vectors in vars(self.readings).items()
            if name != "types"
        }
        types = self.types.with_rows(rows, others)
        return pl.DataFrame(cosines).with_columns(
            wording=paired_dot(self.wording, self.wording, rows, others),
            same_type=types["same_type"],
            nested_types=np.maximum(types["type_below"], types["type_above"]),
            shorter=np.minimum(self.lengths[rows], self.lengths[others]),
        )


def _wording(texts: pl.DataFrame) -> Matrix:
    """TF-IDF over the pieces of each text's words."""
    words = pl.col("text").str.to_lowercase().str.extract_all(r"\w+")
    uses = texts.select("row", word=words).explode("word").drop_nulls()
    padded = (
        (" " + uses["word"].unique().sort().str.head(LONGEST_WORD) + " ").to_frame("word").with_row_index()
    )
    starts = pl.int_ranges((pl.col("word").str.len_chars().cast(pl.Int64) - PIECE + 1).clip(1))
    pieces = padded.with_columns(start=starts).explode("start")
    piece = numbered(pieces.select(pl.col("word").str.slice("start", PIECE)).to_series())
    in_words = matrix(pieces["index"], piece, 1, (len(padded), piece.n_unique()))
    counts = Matrix(matrix(uses["row"], numbered(uses["word"]), 1, (len(texts), len(padded))) @ in_words)
    rarity = np.log((len(texts) + 1) / (np.bincount(counts.indices) + 0.5)).astype(np.float32)
    counts.data = np.sqrt(counts.data) * rarity[counts.indices]
    return unit_rows(counts)
