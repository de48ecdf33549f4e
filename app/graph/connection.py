"""The connection to Neo4j. Queries are run by the name of their file in cypher/."""

import re
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

import neo4j
from neo4j import exceptions

from genus.cypher import statement
from genus.errors import GenusError
from genus.server import Address, named_address
from genus.storage.versions import refuse_newer

FORMAT = 1
OLDEST_SERVER = (5, 26)
RETRY_SECONDS = 0.1, 0.5, 2, 5, 10, 15  # the pauses between attempts
Row = dict[str, Any]
Result = TypeVar("Result")


class TransientFailure(GenusError):
    """The server rolled a transaction back for a passing cause, such as a deadlock or a change of leader."""


def retrying(transaction: Callable[[], Result]) -> Result:
    for pause in RETRY_SECONDS:
        with suppress(TransientFailure):
            return transaction()
        time.sleep(pause)
    return transaction()


class Transaction:
    """Writes that take effect together or not at all."""

    def __init__(self, inner: neo4j.Transaction, replan: bool) -> None:
        self.inner = inner
        self._options = "" if replan else "CYPHER replan=skip\n"

    def write(self, name: str, /, **parameters: Any) -> list[Row]:
        return [dict(record) for record in self.stream(name, **parameters)]

    def stream(self, name: str, /, **parameters: Any) -> Iterator[neo4j.Record]:
        return iter(self.inner.run(self._options + statement(name), parameters))

    @contextmanager
    def transaction(self) -> Iterator["Transaction"]:
        yield self


class Graph:
    """Connects on first use. Threads may share it. `failed` is called when the database shuts down."""

    def __init__(self, locate: Callable[[], Address], failed: Callable[[], None]) -> None:
        self._locate, self._failed = locate, failed
        self._connecting = threading.RLock()
        self._driver: neo4j.Driver | None = None
        self._database: str | None = None
        self._lost = False
        self._idle: list[neo4j.Session] = []

    @property
    def driver(self) -> neo4j.Driver:
        with self._connecting:
            if self._driver is None or self._lost:
                self.close()
                self._connect()
            assert self._driver is not None
            return self._driver

    def close(self) -> None:
        with self._connecting:
            driver, self._driver, self._lost, self._idle = self._driver, None, False, []
            if driver is not None:
                driver.close()

    def read(self, name: str, /, **parameters: Any) -> list[Row]:
        return [dict(record) for record in self.stream(name, **parameters)]

    def value(self, name: str, /, **parameters: Any) -> Any:
        """The one value that a query returns. It reuses sessions, which are slow to make."""
        idle = self._idle
        try:
            session = idle.pop()
        except IndexError:
            session, idle = self._open(neo4j.READ_ACCESS), self._idle
        with self._explained():
            [record] = session.run(statement(name), parameters)
        idle.append(session)
        return record[0]

    def stream(self, name: str, /, **parameters: Any) -> Iterator[neo4j.Record]:
        with self.session() as session:
            yield from session.run(statement(name), parameters)

    def write(self, name: str, /, **parameters: Any) -> list[Row]:
        def attempt() -> list[Row]:
            with self.session(write=True) as session:
                return [dict(record) for record in session.run(statement(name), parameters)]

        return retrying(attempt)

    @contextmanager
    def transaction(self, commit: bool = True, replan: bool = True) -> Iterator[Transaction]:
        """Without `replan`, Neo4j keeps its plans though the counts behind them have drifted."""
        with self.session(write=True) as session:
            inner = session.begin_transaction(timeout=0)  # none, whatever the server's default
            yield Transaction(inner, replan)
            if commit:
                inner.commit()

    @contextmanager
    def session(self, write: bool = False) -> Iterator[neo4j.Session]:
        with self._explained(), self._open(neo4j.WRITE_ACCESS if write else neo4j.READ_ACCESS) as session:
            yield session

    def taxonomies(self) -> dict[str, Row]:
        """The state of each finished language."""
        [found] = self.read("read/taxonomies")
        refuse_newer("The graph", found["format"] or 0, FORMAT)
        return {taxonomy["lang"]: taxonomy for taxonomy in found["taxonomies"]}

    def _open(self, access: str) -> neo4j.Session:
        driver = self.driver
        return driver.session(
            database=self._database,
            default_access_mode=access,
            fetch_size=10_000,
            bookmark_manager=driver.execute_query_bookmark_manager if self._clustered else None,
        )

    def _connect(self) -> None:
        address = self._locate()
        self._database, self._clustered = address.database, address.uri.startswith("neo4j")
        self._place = address.uri.rpartition("@")[2]  # without any password
        try:
            with self._explained():
                self._driver = neo4j.GraphDatabase.driver(
                    address.uri,
                    auth=(address.username, address.password),
                    connection_timeout=10,
                    notifications_min_severity="OFF",
                    telemetry_disabled=True,
                )
                agent = self._driver.get_server_info().agent
            with suppress(ValueError):
                if tuple(map(int, agent.partition("/")[2].split(".")[:2])) < OLDEST_SERVER:
                    raise GenusError(f"{self._place} runs {agent}. Genus needs Neo4j 5.26 or later.")
            self.taxonomies()
        except BaseException as error:
            self.close()
            if isinstance(error, ValueError):
                raise GenusError(
                    f"{self._place} is not a Neo4j address: {error}. Check NEO4J_URI."
                ) from error
            raise

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except exceptions.AuthError as error:
            raise GenusError(
                f"Neo4j at {self._place} refused the login. Check NEO4J_USERNAME and NEO4J_PASSWORD."
            ) from error
        except exceptions.ConfigurationError as error:
            raise GenusError(f"Cannot use {self._place}: {error}. Check NEO4J_URI.") from error
        except exceptions.DriverError as error:
            self._lost, self._idle = True, []
            raise GenusError(
                f"Cannot reach Neo4j at {self._place}. Run the command again; "
                "if NEO4J_URI names the server, check the address and that it runs."
            ) from error
        except exceptions.Neo4jError as error:
            raise self._explanation(error) from error

    def _explanation(self, error: exceptions.Neo4jError) -> GenusError:
        if "Memory" in str(error.code):
            return GenusError(f"Neo4j says: {error.message} Give it a larger heap (GENUS_HEAP=4g).")
        unavailable = isinstance(error, exceptions.DatabaseUnavailable)
        if error.is_retryable() and (named_address() or not unavailable):  # a private one needs a restart
            return TransientFailure(f"Neo4j says: {error.message} Run the command again.")
        if not (unavailable or isinstance(error, exceptions.DatabaseError)):
            return GenusError(f"Neo4j says: {error.message}")
        if re.search(r"Unavailable|Transaction(Commit|Start|Log)", str(error.code)):
            self._failed()
            self._lost, self._idle = True, []
        return GenusError(
            f"Neo4j failed: {error.message} Check that its disk has room, then run the command again."
        )


Database = Graph | Transaction
