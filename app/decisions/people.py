"""Who decides."""

import getpass
import os

from genus.graph.names import tidy


def person(given: str | None = None) -> str:
    """The given name, else GENUS_USER, else the login name."""
    try:
        return tidy(given or os.environ.get("GENUS_USER") or getpass.getuser())
    except (KeyError, OSError):  # an account with no name
        return "unknown"


def same_person(one: str, other: str) -> bool:
    return one.casefold() == other.casefold()
