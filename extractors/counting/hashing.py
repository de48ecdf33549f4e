"""Words and phrases as 64-bit hashes, which mean the same in every shard and process."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

Hashes = NDArray[np.uint64]
Places = NDArray[np.intp]
Mask = NDArray[np.bool_]

MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


def hash_words(words: Sequence[str]) -> Hashes:
    return np.fromiter(map(xxh3_64_intdigest, map(str.encode, words)), np.uint64, len(words))


def extend(phrases: Hashes, words: Hashes | np.uint64) -> Hashes:
    """The hashes of phrases with one more word each."""
    return phrases * MULTIPLIER + words


def lottery(hashes: Hashes) -> NDArray[np.float64]:
    """A number between 0 and 1 for each hash, to sample by."""
    return ((hashes * MULTIPLIER) >> np.uint64(11)) / 2.0**53


class Lookup:
    """A map from hashes to numbers. Of two equal hashes the first counts."""

    def __init__(self, hashes: Hashes, values: Places) -> None:
        self.hashes, first = np.unique(hashes, return_index=True)
        self.values = values[first]
        bits = len(self.hashes).bit_length() + 5
        self.shift = np.uint64(64 - bits)
        self.sieve = np.zeros(1 << bits, np.bool_)
        self.sieve[self.hashes >> self.shift] = True

    def may_hold(self, hashes: Hashes) -> Mask:
        return self.sieve[(hashes >> self.shift).view(np.int64)]

    def get(self, hashes: Hashes) -> Places:
        """The number of each hash, or -1."""
        values = np.full(len(hashes), -1, np.intp)
        maybe = np.flatnonzero(self.may_hold(hashes))
        places = np.searchsorted(self.hashes, hashes[maybe]).clip(max=len(self.hashes) - 1)
        values[maybe] = np.where(self.hashes[places] == hashes[maybe], self.values[places], -1)
        return values


class Phrasebook:
    """Finds numbered phrases in a run of hashed tokens."""

    def __init__(self, phrases: Mapping[tuple[str, ...], int]) -> None:
        words = hash_words([word for phrase in phrases for word in phrase])
        lengths = np.array([len(phrase) for phrase in phrases], np.intp)
        starts = lengths.cumsum() - lengths
        hashes, beginnings = words[starts], [words[:0]]
        self.longest = int(lengths.max(initial=0))
        for length in range(1, self.longest):
            longer = np.flatnonzero(lengths > length)
            beginnings.append(hashes[longer])
            hashes[longer] = extend(hashes[longer], words[starts[longer] + length])
        self.whole = Lookup(hashes, np.array(list(phrases.values()), np.intp))
        unfinished = np.concatenate(beginnings)
        self.unfinished = Lookup(unfinished, np.zeros(len(unfinished), np.intp))

    def find(self, tokens: Hashes) -> tuple[Places, Places, Places]:
        """The start, end and number of every phrase, shorter ones first."""
        starts, hashes = np.arange(len(tokens)), tokens
        found = [np.empty((3, 0), np.intp)]
        for length in range(1, self.longest + 1):
            numbers = self.whole.get(hashes)
            hits = np.flatnonzero(numbers >= 0)
            found.append(np.stack([starts[hits], starts[hits] + length, numbers[hits]]))
            alive = np.flatnonzero(self.unfinished.may_hold(hashes))
            starts = starts[alive]
            hashes = extend(hashes[alive], tokens.take(starts + length, mode="clip"))
        starts, ends, numbers = np.concatenate(found, axis=1)
        return starts, ends, numbers


def outermost(starts: Places, ends: Places) -> Places:
    """Which spans no earlier or longer one overlaps, in the order of the text."""
    order = np.lexsort((-ends, starts))
    reach = np.maximum.accumulate(ends[order])
    return order[starts[order] >= np.append(0, reach)[:-1]]
