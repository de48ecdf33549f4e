"""Progress, on standard error."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
LOG_EVERY_SECONDS = 15


@contextmanager
def stage(name: str, total: float | None = None) -> Iterator[Callable[[float], None]]:
    """Show a stage while it runs, and its time when it ends. Call what it yields with the work just done."""
    started = logged = time.monotonic()
    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
    shown = console.is_terminal and threading.current_thread() is threading.main_thread()  # one bar at a time
    with Progress(
        *columns, TimeRemainingColumn(), console=console, transient=True, disable=not shown
    ) as progress:
        task = progress.add_task(name, total=total)

        def advance(amount: float) -> None:
            nonlocal logged
            progress.advance(task, amount)
            now, done = time.monotonic(), progress.tasks[0].completed
            if not console.is_terminal and total and done and now - logged > LOG_EVERY_SECONDS:
                logged = now
                left = (now - started) * max(total - done, 0) / done
                console.print(f"{name}: {min(done / total, 1):.0%}, about {left:.0f} s left")

        yield advance
    console.print(f"{name}: {time.monotonic() - started:.1f} s")
