"""The results of slow steps, kept so that a refresh repeats only those whose input changed."""

from collections.abc import Callable
from pathlib import Path

import polars as pl

import genus.extractors
import genus.loader
from genus.loader.language import Language
from genus.storage.hashing import digest
from genus.storage.tables import TableCache


def program_key(language: Language) -> str:
    """Genus's version, by the contents of the code and data that make a draft."""
    package = Path(__file__).parent.parent
    folders = [
        package / "build",
        package / "models",
        *(Path(one.__path__[0]) for one in (genus.loader, genus.extractors)),
    ]
    files = [
        file
        for folder in [*folders, language.own_folder or language.folder]
        for file in sorted(folder.rglob("*.*"))
    ]
    return digest(
        *(file.read_bytes() for file in files if file.suffix in (".py", ".toml", ".tsv", ".txt", ".npz"))
    )


class Memo:
    """Keeps the last result of each step."""

    def __init__(self, folder: Path, language: Language) -> None:
        self.folder, self.program = folder, program_key(language) + pl.__version__

    def table(
        self, step: str, work: Callable[[], pl.DataFrame], *inputs: pl.DataFrame | pl.Series | str
    ) -> pl.DataFrame:
        """`inputs` must hold everything that `work` depends on."""
        cache, key = TableCache(self.folder / step), digest(self.program, *map(_fingerprint, inputs))
        if kept := cache.get(key):
            return kept[0][step]
        result = work()
        cache.put(key, {step: result}, keep=None)
        return result


def _fingerprint(value: pl.DataFrame | pl.Series | str) -> str:
    return value if isinstance(value, str) else digest(pl.DataFrame(value).hash_rows().to_numpy().tobytes())
