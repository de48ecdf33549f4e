"""Text as an array of code points, and where its sentences open."""

import unicodedata
from functools import cache

import numpy as np
from numpy.typing import NDArray

Characters = NDArray[np.uint32]
Places = NDArray[np.int32]

SPACE, LOWER, UPPER, DIGIT = 0x20, ord("a"), ord("A"), ord("0")  # kinds; any other character is its own kind
PLANE = 0xFFFF  # characters beyond it share the kind of this one
STOPS = np.array([ord(stop) for stop in ".!?…。！？؟।"], np.uint32)
CLOSERS = np.array([ord(closer) for closer in "\"')]»”’"], np.uint32)


def to_characters(text: str) -> Characters:
    return np.frombuffer(bytearray(text.encode("utf-32-le", "replace")), np.uint32)


def to_text(characters: Characters) -> str:
    return characters.tobytes().decode("utf-32-le")


@cache
def alphabet() -> NDArray[np.uint16]:
    """For each character of the basic plane: its kind, and its lower case."""
    kinds = {"Lu": UPPER, "Lt": UPPER, "Nd": DIGIT} | dict.fromkeys(("Ll", "Lm", "Lo", "Mn", "Mc"), LOWER)
    characters = list(map(chr, range(PLANE + 1)))
    return np.array(
        [
            [SPACE if c.isspace() else kinds.get(unicodedata.category(c), ord(c)) for c in characters],
            [ord(c.lower()[0]) for c in characters],
        ],
        np.uint16,
    )


def sentence_openings(
    characters: Characters, starts: Places, glued: NDArray[np.bool_], lines: Places
) -> NDArray[np.bool_]:
    """Mark the tokens that open a line, or that follow a stop, its closing marks and a space.

    A stop is a token of its own, so abbreviations end no sentence; nor does a stop before a small letter.
    """
    opens: NDArray[np.bool_] = np.diff(lines, prepend=-1) != 0
    initials = characters[starts]
    after = np.flatnonzero(np.isin(initials[:-1], STOPS)) + 1
    while len(after):
        spaced = after[~glued[after]]
        initial = np.minimum(initials[spaced], PLANE)
        small = np.isin(initial, [code for code in np.unique(initial) if chr(code).islower()])
        opens[spaced[~small]] = True
        after = after[glued[after] & np.isin(initials[after], CLOSERS) & (after + 1 < len(starts))] + 1
    return opens
