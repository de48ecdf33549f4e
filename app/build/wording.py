"""What the definitions say, as vectors. The corpus plays no part, so a new one repeats none of this."""

from dataclasses import dataclass

import polars as pl

from genus.build.inputs import Inputs
from genus.extractors.algebra import Dense, numbered
from genus.extractors.meanings import definition_vectors
from genus.loader.corpus.shard import Tag
from genus.progress import stage

CONTENT = [Tag.NOUN, Tag.PROPN, Tag.ADJ, Tag.VERB, Tag.X]


@dataclass(frozen=True)
class Wording:
    words: pl.DataFrame  # row (the definition), word (a number), weight
    meanings: Dense


def read_wording(inputs: Inputs, mentions: pl.DataFrame) -> Wording:
    """`mentions` carry their `genus` chance."""
    words, headwords = _defining_words(inputs, mentions), inputs.definitions["lemma"]
    numbers = numbered(pl.concat([words["word"], headwords]))
    words, headwords = words.with_columns(word=numbers[: len(words)]), numbers[len(words) :]
    with stage("Learning from the definitions"):
        kept = inputs.memo.table(
            "meanings",
            lambda: pl.DataFrame({"meaning": definition_vectors(words, headwords)}),
            words,
            headwords,
        )
    return Wording(words, kept["meaning"].to_numpy())


def _defining_words(inputs: Inputs, mentions: pl.DataFrame) -> pl.DataFrame:
    """Content words and labels, with more weight on the genus."""
    content = inputs.tokens.filter(pl.col("tag").is_in(CONTENT)).select(
        row="definition", word="lemma", weight=1.0
    )
    labels = (
        inputs.definitions.select(row="definition", word="labels", weight=1.0).explode("word").drop_nulls()
    )
    heads = mentions.filter(pl.col("genus") > 0.2).select(
        row="definition", word="hypernym", weight=2 * pl.col("genus")
    )
    words = pl.concat([content, labels, heads], how="vertical_relaxed")
    return words.filter(words["word"] != inputs.definitions["lemma"].gather(words["row"]))
