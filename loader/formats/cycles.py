"""Cycles among links."""

from collections.abc import Hashable, Iterable
from graphlib import CycleError, TopologicalSorter
from typing import TypeVar

import numpy as np
import polars as pl

Node = TypeVar("Node", bound=Hashable)


def find_cycle(links: pl.DataFrame) -> list[str]:
    """The members of one cycle in order, with the first again at the end; or nothing."""
    sorter: TopologicalSorter[str] = TopologicalSorter()
    inner = links.filter(pl.col("child").is_in(links["parent"].implode()))
    for child, parent in inner.iter_rows():
        sorter.add(parent, child)
    try:
        sorter.prepare()
    except CycleError as error:
        return list(error.args[1])
    return []


def strong_components(links: Iterable[tuple[Node, Node]]) -> dict[Node, int]:
    """A number for each linked node. Nodes share one if each is above the other."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    places: dict[Node, int] = {}
    ends = [[places.setdefault(end, len(places)) for end in link] for link in links]
    if not ends:
        return {}
    matrix = coo_array((np.ones(len(ends)), np.array(ends).T), shape=(len(places), len(places)))
    _, components = connected_components(matrix, connection="strong")
    return dict(zip(places, components.tolist(), strict=True))
