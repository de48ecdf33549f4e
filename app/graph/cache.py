"""Drafts, and copies of what was written to the graph, kept as Parquet in the project's cache."""

import io
import json
import shutil
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

import polars as pl

from genus.errors import GenusError
from genus.graph.tables import Tables
from genus.loader.corpus.store import digest, write_atomically
from genus.taxonomy.draft import Draft, Weights
from genus.versions import refuse_newer

FORMAT = 1


class Shelf:
    """Sets of tables, each under a key. One that is damaged or unfinished counts as absent."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def get(self, key: str | None) -> tuple[Tables, Any] | None:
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


class Cache:
    def __init__(self, root: Path, lang: str) -> None:
        self.lang = lang
        self.written = Shelf(root / lang / "written")
        self._drafts = Shelf(root / lang / "drafts")

    def has_draft(self, key: str) -> bool:
        return self._drafts.read(key) is not None

    def draft(self, key: str) -> Draft:
        if (found := self._drafts.get(key)) is None:
            raise GenusError("The cache lacks what this taxonomy was made from. Run `genus refresh` first.")
        return Draft(self.lang, weights=Weights(**found[1]), **found[0])

    def keep_draft(self, key: str, draft: Draft, published: str | None) -> None:
        tables = {name: table for name, table in vars(draft).items() if isinstance(table, pl.DataFrame)}
        self._drafts.put(key, tables, published, asdict(draft.weights))


def check_format(root: Path) -> None:
    file = root / "format"
    found = file.read_bytes().strip() if file.exists() else b""
    if not found.isdigit():
        write_atomically(file, b"%d\n" % FORMAT)
    else:
        refuse_newer(f"The cache in {root}", int(found), FORMAT)
