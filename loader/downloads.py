"""The cache of downloads that all of a user's projects share."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_cache_path

from genus.errors import GenusError
from genus.progress import console


def cache_folder() -> Path:
    return Path(os.environ.get("GENUS_CACHE") or user_cache_path("genus", appauthor=False)).absolute()


def cached(name: str, fill: Callable[[Path], None]) -> Path:
    """The cache's folder `name`. If it is missing, one process fills a scratch folder and renames it."""
    folder = cache_folder() / name
    if folder.is_dir():
        return folder
    scratch = folder.with_name(f"{name}.partial")
    lock = FileLock(folder.with_name(f"{name}.lock"))
    try:
        try:
            lock.acquire(timeout=1)
        except Timeout:
            console.print(f"Waiting for another Genus to finish fetching {name}")
            lock.acquire()
        if not folder.is_dir():
            shutil.rmtree(scratch, ignore_errors=True)
            scratch.mkdir()
            fill(scratch)
            scratch.rename(folder)
    except OSError as error:
        raise GenusError(
            f"Cannot store {name} in {folder.parent}: {error}. "
            "Free some space there, or set GENUS_CACHE to a folder that you can write to."
        ) from error
    finally:
        lock.release()
    return folder
