"""Whether one definition is a rewording of another."""

import math
import re
import unicodedata
from collections.abc import Collection
from itertools import dropwhile, takewhile

GLOSS_LENGTH = 160  # characters that the file of sense numbers keeps
RELATED = 0.3  # enough to ask a person whether it took the other's place
REWORDED = 0.45  # enough when the one went as the other came
RESTORED = 0.8  # needed to revive a sense that had already gone
STEM = 4  # letters


def shortened(gloss: str) -> str:
    """As much of a gloss as is compared."""
    return " ".join(gloss.split())[:GLOSS_LENGTH].rstrip()


def likeness(one: str, other: str) -> float:
    """The cosine of their sets of letter trigrams, to which short function words add little."""
    first, second = _trigrams(one), _trigrams(other)
    return len(first & second) / math.sqrt(len(first) * len(second)) if first and second else 0.0


def same_meaning(one: str, other: str, function_words: Collection[str]) -> bool:
    """Whether they are worded alike and name the same genus. In doubt they are not, and a person decides.

    The genus phrase may gain or lose words before its last, but none may be replaced."""
    one, other = shortened(one), shortened(other)
    shorter, longer = sorted((_genus_phrase(text, function_words) for text in (one, other)), key=len)
    return (
        bool(shorter)
        and likeness(one, other) >= REWORDED
        and _same_word(shorter[-1], longer[-1])
        and all(any(_same_word(word, kept) for kept in longer) for word in shorter)
    )


def _genus_phrase(gloss: str, function_words: Collection[str]) -> list[str]:
    """The first run of content words: "tall wading bird". With no function words to end it, all the words."""
    words = re.findall(r"\w+", unicodedata.normalize("NFC", gloss.lower()))
    rest = dropwhile(lambda word: word in function_words, words)
    return list(takewhile(lambda word: word not in function_words, rest))


def _same_word(one: str, other: str) -> bool:
    """One may add a short ending to the other, as a plural does."""
    shorter, longer = sorted((unicodedata.normalize("NFD", word) for word in (one, other)), key=len)
    is_stem = len(shorter) >= STEM and longer.startswith(shorter)
    return one == other or (is_stem and len(longer) - len(shorter) <= 2)


def _trigrams(text: str) -> set[str]:
    words = re.findall(r"\w+", unicodedata.normalize("NFD", text.lower()))
    return {word[start : start + 3] for word in words for start in range(len(word) - 2)}
