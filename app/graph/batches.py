"""Large writes, cut into transactions that fit a small heap.

They run one at a time. Neo4j chains the edges of a node, so two writers can deadlock even when they
touch different nodes: on the edge between them."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from genus.graph.connection import Database

if TYPE_CHECKING:
    import polars as pl

ROWS = 10_000


def write_rows(
    database: Database,
    name: str,
    rows: "pl.DataFrame",
    advance: Callable[[float], None] = lambda done: None,
    **parameters: Any,
) -> None:
    """Run a query on slices of a table's columns."""
    for batch in rows.iter_slices(ROWS):
        database.write(name, **batch.to_dict(as_series=False), **parameters)
        advance(batch.height)


def sweep(database: Database) -> None:
    """Delete the proposals and hidden nodes that a writer leaves."""
    for name in "stage/discard_proposals", "stage/discard_nodes":
        while database.write(name, batch=ROWS)[0]["done"] == ROWS:
            pass
