"""`genus browser`."""

from typing import Annotated

import typer

from genus.cli.common import echo, project
from genus.errors import GenusError
from genus.server import named_address, private_server

app = typer.Typer()
Open = Annotated[bool, typer.Option("--open/--no-open", help="Open the page, or only print its address.")]


@app.command()
def browser(ctx: typer.Context, open_page: Open = True) -> None:
    """Open Neo4j Browser on the graph, with Genus's colours, guide and cookbook."""
    import webbrowser

    from genus.server.browser import browser_folder

    if named_address():
        raise GenusError(
            "NEO4J_URI names another server, so open that server's own Browser. "
            f"Drop {browser_folder() / 'browser' / 'genus.grass'} on it for Genus's colours."
        )
    server = private_server(project(ctx).path)
    project(ctx).languages()  # starts the server, unless this folder is no project
    if status := server.status():
        echo(status.browser_url)
        echo(f"Sign in as neo4j, with the password in {server.password_file}")
        echo(f"To reopen the guide, run  :play http://localhost:{status.http_port}/browser/guide.html")
        if open_page:
            webbrowser.open(status.browser_url)
