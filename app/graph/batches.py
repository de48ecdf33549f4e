"""Large writes, cut into transactions that fit a small heap."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, Any, TypeVar

from genus.graph.connection import Database, Graph

if TYPE_CHECKING:
    import polars as pl

ROWS = 10_000
Item = TypeVar("Item")


def write_rows(
    database: Database,
    name: str,
    rows: "pl.DataFrame",
    advance: Callable[[float], None] = lambda done: None,
    independent: bool = False,
    **parameters: Any,
) -> None:
    """Run a query on slices of a table's columns. Slices that lock nothing in common may run side by side."""

    def write(batch: "pl.DataFrame") -> None:
        database.write(name, **batch.to_dict(as_series=False), **parameters)
        advance(batch.height)

    for_each(write, rows.iter_slices(ROWS), independent and isinstance(database, Graph))


def for_each(work: Callable[[Item], object], items: Iterable[Item], two_at_once: bool) -> None:
    if not two_at_once:
        for item in items:
            work(item)
        return
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(work, items))  # a failure cancels what has not begun


def sweep(database: Database) -> None:
    """Delete the proposals and hidden nodes that a writer leaves."""
    for name in "stage/discard_proposals", "stage/discard_nodes":
        while database.write(name, batch=ROWS)[0]["done"] == ROWS:
            pass
