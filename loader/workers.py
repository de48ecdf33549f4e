"""Run one function over many items, on this machine's cores or on a Dask cluster."""

import os
import signal
import tempfile
import threading
import time
import uuid
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Self, TypeVar

import cloudpickle
import loky
import psutil

from genus.errors import GenusError
from genus.loader.task import call

if TYPE_CHECKING:
    from genus.loader.cluster import Cluster

Item = TypeVar("Item")
Result = TypeVar("Result")

SECONDS_BEFORE_PROCESSES = 1.0  # starting them takes about as long
IDLE_SECONDS = 60  # an idle process then gives its memory back
THREAD_LIMITS = ("POLARS_MAX_THREADS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")


class Workers:
    """A context manager whose `map` gives the same results wherever the work is done."""

    def __init__(self, scheduler: str | None = None) -> None:
        self._scheduler = scheduler
        self._cluster: Cluster | None = None
        self._pool: loky.ProcessPoolExecutor | None = None
        self._cleanup = ExitStack()
        self.count: int = loky.cpu_count()  # tasks that run at once

    def __enter__(self) -> Self:
        if self._scheduler:
            try:
                from genus.loader.cluster import Cluster
            except ModuleNotFoundError as error:
                raise GenusError("--scheduler needs Dask. Install Genus with its extra `dask`.") from error
            self._cluster = Cluster(self._scheduler)
            self._cleanup.callback(self._cluster.close)
            self.count = self._cluster.threads()
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()
        self._cluster = self._pool = None

    def map(
        self, function: Callable[[Item], Result], items: Iterable[Item], slow: bool = False
    ) -> Iterator[Result]:
        """Lazily, in order. Each worker receives `function` once, so bind large shared arguments to it.

        Local work stays in this process until it proves, or is declared, `slow`.
        """
        if self._cluster:
            with self._cluster.running(function) as submit:
                yield from _in_order(submit, items, 2 * self.count)
            return
        rest, spent = iter(items), 0.0
        ahead = list(islice(rest, 2))
        while ahead:
            if len(ahead) > 1 and self.count > 1 and (slow or self._pool or spent > SECONDS_BEFORE_PROCESSES):
                yield from self._in_processes(function, chain(ahead, rest))
                return
            started = time.monotonic()
            result = function(ahead.pop(0))
            spent += time.monotonic() - started
            yield result
            ahead.extend(islice(rest, 1))

    def _in_processes(self, function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        pool = self._pool = self._pool or self._start_pool()
        with tempfile.TemporaryDirectory(prefix="genus-", ignore_cleanup_errors=True) as folder:
            path = Path(folder) / uuid.uuid4().hex
            path.write_bytes(cloudpickle.dumps(function))
            try:
                yield from _in_order(
                    lambda item: pool.submit(call, path.name, path, item).result, items, 2 * self.count
                )
            except loky.BrokenProcessPool as error:
                self._pool = None
                raise GenusError(
                    "A worker process died, perhaps for lack of memory. Run the command again to resume; "
                    "LOKY_MAX_CPU_COUNT in the environment limits the number of workers."
                ) from error

    def _start_pool(self) -> loky.ProcessPoolExecutor:
        warnings.filterwarnings(
            "ignore", "A worker (stopped|was restarted) while some jobs"
        )  # loky replaces it
        pool = loky.ProcessPoolExecutor(
            self.count,
            timeout=IDLE_SECONDS,
            initializer=_follow,
            initargs=(os.getpid(),),
            env=dict.fromkeys(THREAD_LIMITS, "1") | {"LOKY_MAX_MEMORY_LEAK_SIZE": "8e8"},
        )
        self._cleanup.callback(pool.shutdown, kill_workers=True)
        return pool


def _in_order(
    submit: Callable[[Item], Callable[[], Result]], items: Iterable[Item], limit: int
) -> Iterator[Result]:
    """`submit` starts a task and returns the means to wait for it."""
    running: deque[Callable[[], Result]] = deque()
    for item in items:
        running.append(submit(item))
        if len(running) > limit:
            yield running.popleft()()
    while running:
        yield running.popleft()()


def _follow(parent: int) -> None:
    """Leave Ctrl-C to the parent, and end when it does, however it dies."""

    def watch() -> None:
        try:
            process = psutil.Process(parent)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(1)
        finally:
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
