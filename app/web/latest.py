"""Keep a costly result until the graph changes."""

from collections.abc import Callable
from threading import Lock
from typing import Generic, TypeVar

Value = TypeVar("Value")


class Latest(Generic[Value]):
    """One value for each language. Users who ask at the same time share one computation."""

    def __init__(self, version: Callable[[str], object], compute: Callable[[str], Value]) -> None:
        self._version, self._compute = version, compute
        self._values: dict[str, tuple[object, Value]] = {}
        self._lock = Lock()

    def get(self, lang: str) -> Value:
        with self._lock:
            version = self._version(lang)
            if lang not in self._values or self._values[lang][0] != version:
                self._values[lang] = version, self._compute(lang)
            return self._values[lang][1]
