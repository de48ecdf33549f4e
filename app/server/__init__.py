"""Where a project's Neo4j is: the server that the environment names, else a private one."""

import os
from pathlib import Path

from genus.server.home import Status
from genus.server.private import Address, PrivateServer

__all__ = ["Address", "PrivateServer", "Status", "address", "named_address", "private_server"]


def address(project: Path) -> Address:
    """How to reach the project's database. Starts the private server if that is the one and it is stopped."""
    return named_address() or private_server(project).start()


def named_address() -> Address | None:
    if not (uri := os.environ.get("NEO4J_URI")):
        return None
    return Address(
        uri,
        os.environ.get("NEO4J_USERNAME") or "neo4j",
        os.environ.get("NEO4J_PASSWORD", ""),
        os.environ.get("NEO4J_DATABASE") or None,
    )


def private_server(project: Path) -> PrivateServer:
    return PrivateServer(project / ".genus" / "neo4j")
