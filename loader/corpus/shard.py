"""Tagged text as integer arrays."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray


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
