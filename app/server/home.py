"""What a private server's folder tells: whether it runs, its ports and its password."""

import json
from pathlib import Path
from typing import NamedTuple

from genus.errors import GenusError
from genus.server.process import is_serving


class Status(NamedTuple):
    """A server that has finished starting."""

    pid: int
    bolt_port: int
    http_port: int

    @property
    def uri(self) -> str:
        return f"bolt://127.0.0.1:{self.bolt_port}"

    @property
    def browser_url(self) -> str:
        server = f"bolt://neo4j@localhost:{self.bolt_port}"
        return f"http://localhost:{self.http_port}/browser/?dbms={server}&db=neo4j"


class ServerHome:
    def __init__(self, home: Path) -> None:
        self.home = home.resolve()
        self.password_file = self.home / "password"
        self.status_file = self.home / "running.json"

    def status(self) -> Status | None:
        """None unless the server is up."""
        try:
            status = Status(**json.loads(self.status_file.read_bytes()))
        except (OSError, ValueError, TypeError):
            return None
        return status if is_serving(status.pid, self.home) else None

    def password(self) -> str:
        try:
            return self.password_file.read_text(encoding="utf-8").strip()
        except OSError as error:
            raise GenusError(
                f"Cannot read {self.password_file}: {error.strerror}. "
                f"Put it back, or delete {self.home} and run `genus refresh` to rebuild the graph."
            ) from error
