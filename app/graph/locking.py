"""One writer at a time: in a project, by a file lock; on a server, by a lock in the graph."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Timer

from filelock import FileLock, Timeout

from genus.errors import GenusError
from genus.graph.batches import sweep
from genus.graph.connection import FORMAT, Graph
from genus.progress import console

PATIENCE_SECONDS = 20
WAITING = "Waiting for another Genus command to finish writing."


@contextmanager
def file_lock(project: Path, name: str) -> Iterator[None]:
    """The system frees it when its process dies."""
    file = project / ".genus" / f"{name}.lock"
    if not file.parent.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        (file.parent / ".gitignore").write_text("*\n", encoding="utf-8")
    lock = FileLock(file)
    for patience in 2, PATIENCE_SECONDS:
        try:
            lock.acquire(timeout=patience)
            break
        except Timeout:
            if patience == PATIENCE_SECONDS:
                raise GenusError(
                    f"Another Genus command is writing to {project}. Run this one again when it has finished."
                ) from None
            console.print(WAITING)
    try:
        yield
    finally:
        lock.release()


@contextmanager
def graph_lock(graph: Graph) -> Iterator[None]:
    """Lock the graph, and clear away what an interrupted writer left."""
    graph.write("schema/unique_ids")
    graph.write("schema/create_root", format=FORMAT)
    with graph.transaction(commit=False) as holder:
        notice = Timer(5, console.print, [WAITING])
        notice.start()
        try:
            holder.write("schema/lock")
        finally:
            notice.cancel()
        sweep(graph)
        [tally] = graph.read("schema/tally")
        if tally["counted"] != tally["recorded"]:
            graph.write("schema/distrust", lang=None)
        yield
