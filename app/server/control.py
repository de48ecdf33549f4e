"""Start and stop a private server. The caller holds its lock."""

import json
import os
import re
import secrets
import shutil
import socket
import time
from contextlib import ExitStack
from pathlib import Path
from string import Template

import neo4j
from neo4j.exceptions import AuthError, DriverError, Neo4jError

from genus.errors import GenusError
from genus.progress import console, stage
from genus.server.browser import parameters_command
from genus.server.home import ServerHome, Status
from genus.server.process import end, is_serving, servers_of
from genus.server.program import Program

START_SECONDS = 600  # recovery of a large store on a busy machine
ROOM_TO_START = 20_000_000  # bytes; with none, Neo4j neither starts nor says why
SETTINGS = Path(__file__).with_name("neo4j.conf.txt")


def require_room(folder: Path, needed: int, outcome: str) -> None:
    if (free := shutil.disk_usage(folder).free) < needed:
        raise GenusError(
            f"The disk of {folder.resolve()} has {free / 1e6:,.0f} MB free, and {needed / 1e6:,.0f} MB "
            f"are needed. {outcome} Make room, then run the command again."
        )


class Control:
    def __init__(self, server: ServerHome) -> None:
        self.server = server
        self.home = server.home
        self.program = Program(self.home)
        self.data = self.home / "data"
        self.restored = self.home / "data.restored"
        self._settings = self.home / "conf" / "neo4j.conf"
        self._unfinished = self.home / "first-start"  # while it exists, the store holds nothing of value

    def start(self, bolt_port: int | None = None, http_port: int | None = None) -> Status:
        self.stop()  # a server whose starter was killed, or whose folder has moved
        require_room(self.home, ROOM_TO_START, "Neo4j cannot start.")
        self._adopt_restored_data()
        ports = self._choose_ports(bolt_port, http_port)
        self.program.install()
        with stage("Starting Neo4j"):
            self._settings.parent.mkdir(exist_ok=True)
            (self.home / "web").mkdir(exist_ok=True)
            settings = Template(SETTINGS.read_text(encoding="utf-8")).substitute(
                bolt=ports[0], http=ports[1], parameters=parameters_command()
            )
            self._settings.write_text(settings, encoding="utf-8")
            if self._unfinished.exists() or not self.data.exists():
                self._create_store()
            password = self.server.password()
            status = Status(self.program.launch(), *ports)
            try:
                self._wait_for(status, password)
            except BaseException:
                end(servers_of(self.home))
                raise
        self._unfinished.unlink(missing_ok=True)
        self.server.status_file.write_text(json.dumps(status._asdict()), encoding="utf-8")
        console.print("Neo4j keeps running in the background; `genus db stop` ends it.")
        return status

    def stop(self) -> bool:
        had_started = self.server.status_file.exists()
        self.server.status_file.unlink(missing_ok=True)
        was_running = end(servers_of(self.home))
        if had_started:
            self.program.archive_classes()
        return was_running

    def _adopt_restored_data(self) -> None:
        """The last step of a restore. If it is cut short, the next start finishes it."""
        if self.restored.exists():
            self._unfinished.unlink(missing_ok=True)
            if self.data.exists():
                previous = self.home / "data.previous"
                shutil.rmtree(previous, ignore_errors=True)
                self.data.rename(previous)
            self.restored.rename(self.data)

    def _create_store(self) -> None:
        self._unfinished.touch()
        shutil.rmtree(self.data, ignore_errors=True)
        self.set_password(self.program)

    def set_password(self, program: Program) -> None:
        """Give this server's password, made up if there is none, to a store that has no users yet."""
        file = self.server.password_file
        (self.home / ".gitignore").write_text("*\n", encoding="utf-8")
        file.touch(mode=0o600)
        if not self.server.password():
            with file.open("w", encoding="utf-8") as stream:
                stream.write(secrets.token_hex(16))
                stream.flush()
                os.fsync(stream.fileno())
        # "@file" keeps the password out of the process list.
        argument = f"@{os.path.relpath(file, program.home)}"
        program.admin("Cannot set Neo4j's password.", "dbms", "set-initial-password", argument)

    def _choose_ports(self, *pinned: int | None) -> list[int]:
        settings = self._settings.read_text(encoding="utf-8") if self._settings.exists() else ""
        last = [int(port) for port in re.findall(r"listen_address=:(\d+)", settings)]
        ports = []
        with ExitStack() as held:
            for wanted, before in zip(pinned, [*last, 0, 0], strict=False):
                try:
                    listener = socket.create_server(("127.0.0.1", wanted or before))
                except OSError as error:
                    if wanted:
                        raise GenusError(
                            f"Port {wanted} is busy or not allowed. Give another, or none to get a free one."
                        ) from error
                    listener = socket.create_server(("127.0.0.1", 0))
                ports.append(held.enter_context(listener).getsockname()[1])
        return ports

    def _wait_for(self, status: Status, password: str) -> None:
        deadline = time.monotonic() + START_SECONDS
        with neo4j.GraphDatabase.driver(status.uri, auth=("neo4j", password)) as driver:
            while time.monotonic() < deadline:
                time.sleep(0.1)
                if not is_serving(status.pid, self.home):
                    break
                try:
                    with driver.session(database="neo4j") as session:
                        session.run("RETURN 1").consume()
                    return
                except AuthError as error:
                    raise GenusError(
                        f"Neo4j refuses the password in {self.server.password_file}. "
                        "If you changed it, write the new one there."
                    ) from error
                except (DriverError, Neo4jError):
                    if "Started." in self.program.output() and self._database_failed(driver):
                        raise GenusError(
                            f"Neo4j cannot open its store; see {self.home / 'logs'}. If the disk is full, "
                            f"make room. If not, run `genus db restore`, or delete {self.home} and refresh."
                        ) from None
        causes = re.findall(r"(?m)^(?:Caused by: |.*\bERROR |Error:? )(.+)", self.program.output())
        raise GenusError(
            f"Neo4j did not start: {causes[-1].rstrip('. ') if causes else 'no cause given'}. "
            f"See {self.home / 'logs'}. It needs room on the disk, and memory for its heap (GENUS_HEAP)."
        )

    @staticmethod
    def _database_failed(driver: neo4j.Driver) -> bool:
        """The server stays up when its database cannot open."""
        try:
            with driver.session(database="system") as session:
                states = session.run("SHOW DATABASE neo4j YIELD currentStatus").value()
        except (DriverError, Neo4jError):
            return False
        return not {"online", "starting"} & set(states)
