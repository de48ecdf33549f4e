"""Keep costly results until the graph changes."""

import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import lru_cache
from threading import Lock
from typing import Generic, TypeVar

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")
SLOW_SECONDS = 1


@dataclass
class Entry(Generic[Value]):
    lock: Lock = field(default_factory=Lock)
    found: tuple[object, Value] | None = None  # with its version
    good_until: float = 0


class Latest(Generic[Key, Value]):
    """Users who ask for one key at the same time share one computation.

    With `patience`, a slow result serves for that many times what it took, even if the graph changes."""

    def __init__(
        self, version: Callable[[Key], object], compute: Callable[[Key], Value], patience: float = 0
    ) -> None:
        self._version, self._compute, self._patience = version, compute, patience
        self._entry_for: Callable[[Key], Entry[Value]] = lru_cache(maxsize=32)(lambda key: Entry())

    def get(self, key: Key, exact: bool = False) -> Value:
        entry = self._entry_for(key)
        with entry.lock:
            version, start = self._version(key), time.monotonic()
            if entry.found is None or (entry.found[0] != version and (exact or start > entry.good_until)):
                entry.found = version, self._compute(key)
                took = time.monotonic() - start
                entry.good_until = start + took * self._patience if took > SLOW_SECONDS else 0
            return entry.found[1]
