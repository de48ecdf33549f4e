"""A project's own Neo4j server. Every command comes through here, so slow imports wait until needed."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from genus.errors import GenusError
from genus.server.home import ServerHome
from genus.server.process import end, servers_of

if TYPE_CHECKING:
    from genus.server.control import Control


class Address(NamedTuple):
    uri: str
    username: str
    password: str
    database: str | None  # None: the user's home database

    def __repr__(self) -> str:
        return f"Address({self.uri!r}, {self.username!r}, '***', {self.database!r})"


class PrivateServer(ServerHome):
    """The server whose store, settings and password are in `home`. It outlives the process that starts it."""

    def start(self, bolt_port: int | None = None, http_port: int | None = None) -> Address:
        """Start it unless it is up. A port that is not given is the last one used, or else a free one."""
        status = self.status()
        if status is None:
            with self._control() as control:
                status = self.status() or control.start(bolt_port, http_port)
        if bolt_port not in (None, status.bolt_port) or http_port not in (None, status.http_port):
            raise GenusError("Neo4j is already running on other ports. Run `genus db stop` first.")
        return Address(status.uri, "neo4j", self.password(), "neo4j")

    def stop(self) -> bool:
        """Stop it, and say whether it was running."""
        if not self.home.exists():
            return end(servers_of(self.home))  # the folder may have been deleted under a running server
        with self._control() as control:
            return control.stop()

    def backup(self, file: Path, project: Path | None = None, resume: bool = True) -> None:
        """Write the database, and the project's settings and decisions, to a new zip. The server pauses."""
        from genus.server.backups import backup

        if not self.password_file.exists():
            raise GenusError(f"There is no database in {self.home} yet. Run `genus load` first.")
        with self._control() as control:
            backup(control, file, project, resume)

    def restore(self, file: Path, project: Path | None = None) -> None:
        """Replace the database with a backup that proves sound, and put back the project's lost files."""
        from genus.server.backups import restore

        with self._control() as control:
            restore(control, file, project)

    @contextmanager
    def _control(self) -> Iterator["Control"]:
        """The sole right to start, stop or replace this server."""
        from filelock import FileLock

        from genus.server.control import Control

        try:
            self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(self.home / "control.lock"):
                yield Control(self)
        except OSError as error:
            raise GenusError(
                f"Cannot manage the database in {self.home}: {error}. "
                "Check that the folder is yours to write to and that the disk has room."
            ) from error
