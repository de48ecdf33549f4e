"""What a taxonomy is made from, decisions aside. The graph keeps it with each language."""

import json
from dataclasses import dataclass, field
from functools import cache

from genus.cypher import FOLDER
from genus.errors import GenusError
from genus.graph.connection import Row
from genus.storage.hashing import digest


@cache
def current_layout() -> str:
    """A key that changes with the queries that store the evidence and choose links from it."""
    files = [file for part in ("stage", "consensus") for file in sorted(FOLDER.glob(f"{part}/*.cypher"))]
    return digest(*(file.read_text(encoding="utf-8") for file in files))


@dataclass(frozen=True)
class Origin:
    project: str
    draft: str  # its key in the cache
    ontology: str
    types: dict[str, list[str]]  # each with its parents
    sources: dict[str, str]  # each file with a hash of its contents
    layout: str = field(default_factory=current_layout)

    @staticmethod
    def of(taxonomy: Row) -> "Origin":
        return Origin(**{"layout": ""} | json.loads(taxonomy["origin"]))

    @property
    def is_outdated(self) -> bool:
        """Another version of Genus stored the evidence, so this one cannot weigh it before a refresh."""
        return self.layout != current_layout()

    def refuse_outdated(self) -> None:
        if self.is_outdated:
            raise GenusError("Another version of Genus built this taxonomy. Run `genus refresh` first.")
