"""Complete the start of a word, whatever its accents and case."""

import heapq
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable
from typing import NamedTuple


class Entry(NamedTuple):
    key: str
    name: str
    frequency: int
    is_type: bool


def fold(text: str) -> str:
    """Hangul falls apart into letters too, so a half-typed syllable completes."""
    letters = unicodedata.normalize("NFKD", " ".join(text.split()).casefold())
    return letters if letters.isascii() else "".join(c for c in letters if not unicodedata.combining(c))


class Completer:
    def __init__(self, words: Iterable[tuple[str, int]], types: Iterable[str]) -> None:
        entries = [Entry(fold(lemma), lemma, frequency, False) for lemma, frequency in words]
        self._entries = sorted([*entries, *(Entry(fold(name), name, 0, True) for name in types)])

    def spelt_like(self, text: str) -> list[Entry]:
        """The words that differ from it only in accents or case."""
        return [entry for entry in self.complete(text) if entry.key == fold(text)]

    def complete(self, text: str, limit: int = 10) -> list[Entry]:
        """The word as typed, then words that differ only in accents or case, then the most frequent."""
        if not (key := fold(text)):
            return []
        first, last = (bisect_left(self._entries, (bound,)) for bound in (key, key + "\U0010ffff"))
        return heapq.nsmallest(
            limit,
            self._entries[first:last],
            key=lambda entry: (entry.name != text.strip(), entry.key != key, -entry.frequency),
        )
