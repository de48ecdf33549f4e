"""Serve the page, on loopback only."""

import logging
import socket
from typing import Any

from waitress import server

from genus.errors import GenusError
from genus.project import Project
from genus.web.site import create_site
from genus.workbench.team import USUAL_PORT, Team

THREADS = 24  # a user who waits for the review queue holds up no other


def create_server(project: Project, port: int | None = None) -> Any:
    """A Waitress server: call `run()`. With no port it takes the usual one, or else a free one."""
    try:
        listener = socket.create_server(("127.0.0.1", USUAL_PORT if port is None else port))
    except OSError as error:
        if port is not None:
            raise GenusError(f"Port {port} is busy or not allowed. Give another, or none.") from error
        listener = socket.create_server(("127.0.0.1", 0))
    Team(project.path).note_port(listener.getsockname()[1])
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    return server.create_server(
        create_site(project), sockets=[listener], threads=THREADS, connection_limit=400
    )
