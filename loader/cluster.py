"""Tasks on a Dask cluster, whose workers need not share our disk."""

import io
import pickle
import time
import uuid
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from importlib.metadata import version
from typing import Any

import cloudpickle
from distributed import Client, KilledWorker
from distributed.client import FutureCancelledError

from genus.errors import GenusError
from genus.loader.task import call

CONNECT_SECONDS = 10
NO_WORKER_SECONDS = 60


class Cluster:
    def __init__(self, address: str) -> None:
        self._address = address
        try:
            self._client: Any = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
        except (OSError, ValueError, RuntimeError) as error:
            raise GenusError(
                f"Cannot reach a Dask scheduler at {address}: {error}. "
                "Check the address (tcp://HOST:8786), or leave out --scheduler."
            ) from error
        try:
            self._await_worker()
            self._check_versions()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._client.close()

    def threads(self) -> int:
        return max(1, sum(self._client.nthreads().values()))

    @contextmanager
    def running(self, function: Callable[[Any], Any]) -> Iterator[Callable[[Any], Callable[[], Any]]]:
        """Yield the means to start `function` on an item."""
        name = uuid.uuid4().hex
        # A task, not scattered data: the scheduler can then supply it again when its holders die.
        shared = self._submit(bytes, cloudpickle.dumps(function))
        yield lambda item: partial(self._result, self._submit(_unpack_and_call, name, shared, _pack(item)))

    def _submit(self, function: Callable[..., Any], *arguments: object) -> Any:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            return self._client.submit(function, *arguments, pure=False)

    def _result(self, future: Any) -> Any:
        try:
            while True:
                try:
                    return future.result(timeout=5)
                except TimeoutError:
                    if future.status == "error":
                        raise
                    self._await_worker()
        except (KilledWorker, FutureCancelledError, ConnectionError) as error:
            raise GenusError(
                f"The Dask cluster at {self._address} lost a task: {error}\n"
                "Check its logs and its workers' memory, then run the command again to resume."
            ) from error

    def _await_worker(self) -> None:
        deadline = time.monotonic() + NO_WORKER_SECONDS
        while not self._client.nthreads():
            if time.monotonic() > deadline:
                raise GenusError(
                    f"The Dask scheduler at {self._address} has no workers. "
                    f"Start some with `dask worker {self._address}`, then run the command again to resume."
                )
            time.sleep(0.2)

    def _check_versions(self) -> None:
        for package in "genus", "spacy":
            ours = version(package)
            for worker, theirs in self._client.run(version, package, on_error="return").items():
                if theirs != ours:
                    raise GenusError(f"The Dask worker at {worker} lacks {package} {ours}. Install it there.")


class _Packer(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, thing: Any) -> Any:
        if hasattr(type(thing), "reduce_with_contents"):  # it stands for a file on our disk
            return thing.reduce_with_contents()
        return super().reducer_override(thing)


def _pack(item: object) -> bytes:
    """Pickle an item together with the contents of any shard in it."""
    packed = io.BytesIO()
    _Packer(packed).dump(item)
    return packed.getvalue()


def _unpack_and_call(name: str, function: bytes, item: bytes) -> Any:
    return call(name, function, pickle.loads(item))
