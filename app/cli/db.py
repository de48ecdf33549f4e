"""`genus db`: the project's private Neo4j."""

from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from genus.cli.common import Json, echo, print_json, project
from genus.errors import GenusError
from genus.server import PrivateServer, named_address, private_server

app = typer.Typer(name="db", help="Start, stop, back up and restore the project's private Neo4j.")
Port = Annotated[int | None, typer.Option(min=1, max=65535, help="By default the last one, or a free one.")]


@app.command()
def start(ctx: typer.Context, bolt_port: Port = None, http_port: Port = None) -> None:
    """Start the server. Other commands do so when they need it."""
    _own_server(ctx).start(bolt_port, http_port)
    status(ctx)


@app.command()
def stop(ctx: typer.Context) -> None:
    """Stop the server. The graph stays on disk."""
    server = private_server(project(ctx).path)
    with project(ctx).writing() if server.status() and not named_address() else nullcontext():
        echo("Stopped Neo4j." if server.stop() else "Neo4j was not running.")


@app.command()
def status(ctx: typer.Context, as_json: Json = False) -> None:
    """Say whether the server runs, and how to reach it."""
    server = private_server(project(ctx).path)
    running, named = server.status(), named_address()
    facts: dict[str, str | int] = {}
    if running:
        facts = {"uri": running.uri, "username": "neo4j", "password_file": str(server.password_file)}
        facts |= {"database": "neo4j", "browser": running.browser_url, "pid": running.pid}
    if as_json:
        print_json({"running": running is not None, **facts, "named_uri": named and named.uri})
        return
    echo(f"The project's Neo4j is {'running' if running else 'stopped'}.")
    for name, value in facts.items():
        echo(f"  {name.replace('_', ' '):14}{value}")
    if named:
        echo(f"Commands use {named.uri} instead, because NEO4J_URI is set.")


@app.command()
def backup(ctx: typer.Context, file: Annotated[Path, typer.Argument(help="A new zip file.")]) -> None:
    """Save the graph, genus.toml and the decisions. The server pauses meanwhile."""
    server = _own_server(ctx)
    was_running = server.status() is not None
    with project(ctx).writing():
        try:
            server.backup(file, project(ctx).path, resume=was_running)
        finally:
            if not was_running:
                server.stop()
    echo(f"Wrote {file}.")


@app.command()
def restore(ctx: typer.Context, file: Annotated[Path, typer.Argument(help="From `db backup`.")]) -> None:
    """Replace the graph with a backup's. Settings and decisions are put back only where they are missing."""
    server = _own_server(ctx)
    with project(ctx).writing():
        server.restore(file, project(ctx).path)
    echo(f"Restored {file}.")


def _own_server(ctx: typer.Context) -> PrivateServer:
    if named_address():
        raise GenusError(
            "NEO4J_URI names a server that Genus does not manage. Use its own tools, or unset it."
        )
    return private_server(project(ctx).path)
