"""Drafts, and copies of what was written to the graph, kept as Parquet in the project's cache."""

from dataclasses import asdict, fields
from pathlib import Path

import polars as pl

from genus.build.draft import CANDIDATES, DEFINITIONS, Draft, Weights
from genus.errors import GenusError
from genus.storage.files import write_atomically
from genus.storage.tables import TableCache
from genus.storage.versions import refuse_newer

FORMAT = 1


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
        tables, weights = found
        # A draft of an earlier release lacks some columns, and has weights that no longer count.
        for name, schema in {"definitions": DEFINITIONS, "candidates": CANDIDATES}.items():
            tables[name] = pl.concat([schema.to_frame(), tables[name]], how="diagonal")
        known = {field.name: weights[field.name] for field in fields(Weights)}
        return Draft(self.lang, weights=Weights(**known), **tables)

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
