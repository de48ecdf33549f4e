"""What a corpus file is read as: a stream of raw or already tagged passages."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

TOKENS = pl.Schema(
    {
        "sentence": pl.UInt32(),  # from 0 within the passage, ascending without gaps
        "form": pl.String(),  # NFC, never empty
        "lemma": pl.String(),  # as the file gives it
        "tag": pl.String(),  # a Universal Dependencies part of speech
        "bound": pl.Boolean(),  # no space stands before it: a Korean morpheme, or a token after <g/>
    }
)


@dataclass(frozen=True)
class TextPassage:
    text: str  # NFC; a paragraph a line, some maybe empty, joined by "\n" and no other line break
    lines: NDArray[
        np.int64
    ]  # for each item of text.split("\n"), the line of the file where it starts, from 1
    position: int  # bytes of the file on disk that have been read so far


@dataclass(frozen=True)
class TaggedPassage:
    tokens: pl.DataFrame  # TOKENS
    lines: NDArray[np.int64]  # for each sentence, the line of the file where it starts, from 1
    position: int


Passage = TextPassage | TaggedPassage
