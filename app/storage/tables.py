"""Tables kept as Parquet in the project's cache."""

import io
import json
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import polars as pl

from genus.storage.files import write_atomically
from genus.storage.hashing import digest


class TableCache:
    """Sets of tables, each under a key. One that is damaged or unfinished counts as absent."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def get(self, key: str | None) -> tuple[dict[str, pl.DataFrame], Any] | None:
        if (found := self.read(key)) is None:
            return None
        return {name: pl.read_parquet(contents) for name, contents in found[0].items()}, found[1]

    def read(self, key: str | None) -> tuple[dict[str, bytes], Any] | None:
        folder = self.folder / str(key)
        try:
            index = json.loads((folder / "index.json").read_bytes())
            files = {name: (folder / f"{name}.parquet").read_bytes() for name in index["tables"]}
            if digest(*files.values()) != index["checksum"]:
                return None
        except (OSError, ValueError, KeyError):
            return None
        return files, index["facts"]

    def put(self, key: str, tables: Mapping[str, pl.DataFrame], keep: str | None, facts: Any = None) -> None:
        """Store a set, and remove all others but `keep`."""
        for other in self.folder.glob("*"):
            if other.name not in (key, keep):
                shutil.rmtree(other, ignore_errors=True)
        files = []
        for name, table in tables.items():
            table.write_parquet(buffer := io.BytesIO(), compression="lz4")
            files.append(buffer.getvalue())
            write_atomically(self.folder / key / f"{name}.parquet", files[-1])
        index = {"tables": list(tables), "checksum": digest(*files), "facts": facts}
        write_atomically(self.folder / key / "index.json", json.dumps(index).encode())
