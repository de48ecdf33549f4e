"""The distinct words of a text, and what their spelling shows."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from genus.loader.corpus.student.hashing import Index, Keys, compiled, hash_spans, mix
from genus.loader.corpus.text import PLANE, Characters, Places, alphabet, to_text

# The columns of `Words.traits`. Beginnings, stems and endings are in lower case; ENDING + n has n letters.
FORM, LOWERED, STEM1, STEM2, SHAPE, INITIAL, BEGINNING3, BEGINNING5, SIZE, ENDING = range(10)
LONGEST_ENDING = 7
TRAITS = ENDING + LONGEST_ENDING + 1


@dataclass(frozen=True)
class Words:
    ids: Places  # each token's word
    spelling: Characters  # the words, each followed by a line end
    lowered: Characters
    starts: Places  # of each word in `spelling`
    ends: Places
    traits: Keys  # a row of hashes for each word

    @classmethod
    def of(cls, characters: Characters, starts: Places, ends: Places) -> "Words":
        index = Index(hash_spans(characters, starts, ends))
        spelling, starts, ends = gather(characters, starts[index.firsts], ends[index.firsts])
        kinds, lowered = alphabet()[:, np.minimum(spelling, PLANE)]
        lowered = np.where(spelling > PLANE, spelling, lowered)
        traits = np.zeros((len(starts), TRAITS), np.int64)
        traits[:, FORM] = index.keys
        _describe(lowered, kinds.copy(), starts, ends, traits)
        return cls(index.ids, spelling, lowered, starts, ends, traits)


def gather(characters: Characters, starts: Places, ends: Places) -> tuple[Characters, Places, Places]:
    """Copy out some spans, each followed by a line end, and say where they now lie."""
    sizes = ends - starts + 1
    limits = np.cumsum(sizes, dtype=np.int32)
    places = np.repeat(starts - limits + sizes, sizes) + np.arange(sizes.sum(), dtype=np.int32)
    copied = characters.take(places, mode="clip")
    copied[limits - 1] = ord("\n")
    return copied, limits - sizes, limits - 1


def to_strings(spelling: Characters) -> list[str]:
    return to_text(spelling).split("\n")[:-1]


@compiled
def _describe(
    lowered: Characters, kinds: NDArray[np.uint16], starts: Places, ends: Places, traits: Keys
) -> None:
    for word in range(len(starts)):
        start, end, row = starts[word], ends[word], traits[word]
        for place in range(start, end):
            row[STEM2], row[STEM1], row[LOWERED] = row[STEM1], row[LOWERED], mix(row[LOWERED], lowered[place])
            if place < start + 3:
                row[BEGINNING3] = row[LOWERED]
            if place < start + 5:
                row[BEGINNING5] = row[LOWERED]
            if place < start + 2 or kinds[place] != kinds[place - 1] or kinds[place] != kinds[place - 2]:
                row[SHAPE] = mix(row[SHAPE], kinds[place])
        row[INITIAL] = mix(mix(0, kinds[start]), lowered[start])
        row[SIZE] = mix(mix(0, kinds[start]), min(end - start, 12))
        for size in range(1, LONGEST_ENDING + 1):
            row[ENDING + size] = mix(
                row[ENDING + size - 1], lowered[end - size] if size <= end - start else 0
            )
