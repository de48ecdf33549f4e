"""Noun taxonomies from corpora and dictionaries, in Neo4j."""

from typing import TYPE_CHECKING

from genus.errors import GenusError

if TYPE_CHECKING:
    from genus.project import Project

__all__ = ["GenusError", "Project"]
__version__ = "0.1.0"


def __getattr__(name: str) -> object:
    # Imported late, so that worker processes do not load the database driver.
    if name == "Project":
        from genus.project import Project

        return Project
    raise AttributeError(f"module 'genus' has no attribute {name!r}")
