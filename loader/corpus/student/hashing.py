"""Words and features as 64-bit hashes, and tables of them."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from genus.loader.corpus.text import Characters, Places

Keys = NDArray[np.int64]
Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    """Numba keeps the machine code beside the source or, where that is read-only, in the user's cache."""
    return cast(Function, numba.njit(cache=True, nogil=True, fastmath=True, error_model="numpy")(function))


def inlined(function: Function) -> Function:
    """For a helper in an inner loop, where passing arrays would cost more than its work."""
    return cast(Function, numba.njit(inline="always", fastmath=True, error_model="numpy")(function))


@compiled
def mix(key: int, value: int) -> int:
    key = (key ^ value) * 0x2545F4914F6CDD1D
    return key ^ ((key >> 32) & 0xFFFFFFFF) ^ 0x5BD1E995


@compiled
def hash_spans(characters: Characters, starts: Places, ends: Places) -> Keys:
    keys = np.empty(len(starts), np.int64)
    for span in range(len(starts)):
        key = 0
        for place in range(starts[span], ends[span]):
            key = mix(key, characters[place])
        keys[span] = key
    return keys


class Index:
    """Numbers the distinct keys from 0, in the order in which they first occur."""

    def __init__(self, keys: Keys) -> None:
        self._slots = np.full(2 << len(keys).bit_length(), -1, np.int32)
        self.ids, firsts = np.empty(len(keys), np.int32), np.empty(len(keys), np.int32)
        distinct = np.empty(len(keys), np.int64)
        count = _insert(self._slots, distinct, np.array(keys), self.ids, firsts)
        self.keys, self.firsts = distinct[:count], firsts[:count]

    def find(self, keys: Keys) -> Places:
        """Each key's number, or -1."""
        found = np.empty(keys.size, np.int32)
        _find(self._slots, self.keys, keys.flatten(), found)
        return found.reshape(keys.shape)


@compiled
def _slot(slots: Places, distinct: Keys, key: int) -> int:
    slot = mix(key, 0) & (len(slots) - 1)
    while slots[slot] >= 0 and distinct[slots[slot]] != key:
        slot = (slot + 1) & (len(slots) - 1)
    return slot


@compiled
def _insert(slots: Places, distinct: Keys, keys: Keys, ids: Places, firsts: Places) -> int:
    count = 0
    for place in range(len(keys)):
        slot = _slot(slots, distinct, keys[place])
        if slots[slot] < 0:
            slots[slot], distinct[count], firsts[count] = count, keys[place], place
            count += 1
        ids[place] = slots[slot]
    return count


@compiled
def _find(slots: Places, distinct: Keys, keys: Keys, found: Places) -> None:
    for place in range(len(keys)):
        found[place] = slots[_slot(slots, distinct, keys[place])]
