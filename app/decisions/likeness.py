"""Whether one definition is a rewording of another."""

import math
import re
import unicodedata

REWORDED = 0.45  # enough when the one went as the other came
RESTORED = 0.8  # needed to revive a sense that had already gone


def likeness(one: str, other: str) -> float:
    """The cosine of their sets of letter trigrams, to which short function words add little."""
    first, second = _trigrams(one), _trigrams(other)
    return len(first & second) / math.sqrt(len(first) * len(second)) if first and second else 0.0


def _trigrams(text: str) -> set[str]:
    words = re.findall(r"\w+", unicodedata.normalize("NFD", text.lower()))
    return {word[start : start + 3] for word in words for start in range(len(word) - 2)}
