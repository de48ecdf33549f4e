"""Tagged text as integer arrays."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np
import polars as pl
from numpy.typing import NDArray

LONGEST_SENTENCE = 200  # tokens; counting within a sentence is quadratic


class Tag(IntEnum):
    """Universal Dependencies parts of speech."""

    X = 0
    ADJ = 1
    ADP = 2
    ADV = 3
    AUX = 4
    CCONJ = 5
    DET = 6
    INTJ = 7
    NOUN = 8
    NUM = 9
    PART = 10
    PRON = 11
    PROPN = 12
    PUNCT = 13
    SCONJ = 14
    SYM = 15
    VERB = 16


@dataclass(frozen=True)
class Shard:
    """A stretch of tagged text with its own vocabulary. Korean tokens are morphemes."""

    vocabulary: list[str]  # forms and lemmas; lemmas are in lower case
    forms: NDArray[np.int32]  # a place in the vocabulary for each token
    lemmas: NDArray[np.int32]
    tags: NDArray[np.uint8]
    sentences: NDArray[np.int32]  # each sentence's first token, then the number of tokens
    lines: NDArray[np.int32]  # each sentence's line within the shard's text, from 0
    glued: NDArray[np.bool_] | None = None  # where no space precedes the token

    @classmethod
    def from_table(cls, tokens: pl.DataFrame) -> "Shard":
        """From one row a token: `line`, `form`, `lemma`, `tag`, `glued`, and `opens` (a sentence)."""
        words = pl.concat([tokens["form"], tokens["lemma"].str.to_lowercase()])
        vocabulary = words.unique(maintain_order=True)
        ids = words.cast(pl.Enum(vocabulary)).to_physical().to_numpy().astype(np.int32)
        sentences = sentence_offsets(tokens["opens"].to_numpy())
        return cls(
            vocabulary.to_list(),
            ids[: len(tokens)],
            ids[len(tokens) :],
            tokens["tag"].to_numpy().astype(np.uint8),
            sentences,
            tokens["line"].to_numpy()[sentences[:-1]].astype(np.int32),
            tokens["glued"].to_numpy().copy(),
        )

    def text(self, sentence: int) -> str:
        """A sentence, as people read it."""
        return self.span(self.sentences[sentence], self.sentences[sentence + 1])

    def span(self, start: int, end: int) -> str:
        """The text of the tokens from `start` up to `end`."""
        return "".join(
            ("" if self.glued is not None and self.glued[place] else " ") + self.vocabulary[self.forms[place]]
            for place in range(start, end)
        ).lstrip()


def sentence_offsets(opens: NDArray[np.bool_]) -> NDArray[np.int32]:
    """`Shard.sentences` from a mark on each first token, with overlong sentences cut."""
    offsets = np.append(np.flatnonzero(opens), len(opens))
    cuts = [
        np.arange(offsets[sentence], offsets[sentence + 1], LONGEST_SENTENCE)[1:]
        for sentence in np.flatnonzero(np.diff(offsets) > LONGEST_SENTENCE)
    ]
    return np.sort(np.concatenate([offsets, *cuts])).astype(np.int32)
