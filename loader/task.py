"""What a worker runs, on this machine or on a cluster."""

import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any

_latest: dict[str, Callable[[Any], Any]] = {}


def call(name: str, pickled: Path | bytes, item: object) -> Any:
    """A task, as a worker runs it. The function is unpickled once, and kept until another is needed."""
    function = _latest.get(name)
    if function is None:
        _latest.clear()
        function = _latest[name] = pickle.loads(
            pickled.read_bytes() if isinstance(pickled, Path) else pickled
        )
    return function(item)
