"""The semantic types and their parents."""

from collections.abc import Mapping
from typing import Any

from genus.graph.names import type_id

Parents = Mapping[str, list[str]]


def at_or_above(name: str, parents: Parents) -> set[str]:
    found, waiting = set(), [name]
    while waiting:
        if (type := waiting.pop()) not in found:
            found.add(type)
            waiting += parents.get(type, [])
    return found


def type_rows(ontology: str, given: Parents, decided: Parents) -> list[dict[str, Any]]:
    return [
        {
            "id": type_id(ontology, name),
            "name": name,
            "parents": sorted(type_id(ontology, parent) for parent in parents),
            "basis": "ontology" if given.get(name) == parents else "decision",
        }
        for name, parents in sorted(decided.items())
    ]
