"""Writing files so that a crash leaves the old one whole, and clearing away unused ones."""

import os
import time
import uuid
from contextlib import suppress
from pathlib import Path

from genus.errors import GenusError

KEEP_UNUSED_SECONDS = 7 * 24 * 3600


def write_atomically(path: Path, contents: bytes) -> None:
    unfinished = path.with_name(f"{uuid.uuid4().hex}.unfinished")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with unfinished.open("wb") as file:
                file.write(contents)
                file.flush()
                os.fsync(file.fileno())
            unfinished.replace(path)
        finally:
            unfinished.unlink(missing_ok=True)
    except OSError as error:
        raise GenusError(
            f"Cannot write {path}: {error.strerror}. Make room or grant access, then run the command again."
        ) from error


def sweep(folder: Path, used: set[Path]) -> None:
    """Mark these files as used now, and remove the folder's others that have lain unused for a week."""
    for path in folder.glob("*"):
        with suppress(OSError):  # another process has it, or has just removed it
            if path in used:
                os.utime(path)
            elif time.time() - path.stat().st_mtime > KEEP_UNUSED_SECONDS:
                path.unlink()
