"""Drafts, and copies of what was written to the graph, kept as Parquet in the project's cache."""

from dataclasses import asdict
from pathlib import Path

import polars as pl

from genus.build.draft import Draft, Weights
from genus.errors import GenusError
from genus.storage.tables import TableCache


class Cache:
    def __init__(self, root: Path, lang: str) -> None:
        self.lang = lang
        self.written = TableCache(root / lang / "written-2")  # the number changes with the columns
        self._drafts = TableCache(root / lang / "drafts")

    def has_draft(self, key: str) -> bool:
        return self._drafts.read(key) is not None

    def draft(self, key: str) -> Draft:
        if (found := self._drafts.get(key)) is None:
            raise GenusError("The cache lacks what this taxonomy was made from. Run `genus refresh` first.")
        return Draft(self.lang, weights=Weights(**found[1]), **found[0])

    def keep_draft(self, key: str, draft: Draft, published: str | None) -> None:
        tables = {name: table for name, table in vars(draft).items() if isinstance(table, pl.DataFrame)}
        self._drafts.put(key, tables, published, asdict(draft.weights))
