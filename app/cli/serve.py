"""`genus serve`."""

import sys
from contextlib import suppress
from threading import Thread
from typing import Annotated

import typer

from genus.cli.browser import Open
from genus.cli.common import echo, project
from genus.errors import GenusError
from genus.project import Project

app = typer.Typer()


@app.command()
def serve(
    ctx: typer.Context,
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="By default 8570, or a free one.")
    ] = None,
    open_page: Open = True,
) -> None:
    """Browse and review the taxonomy in a web page, on this computer only."""
    import webbrowser

    from genus.web.server import create_server

    project(ctx).language(next(iter(project(ctx).languages()), None))  # refuses an empty graph
    server = create_server(project(ctx), port)
    url = f"http://127.0.0.1:{server.effective_port}/"
    echo(f"Serving {url} until you press Ctrl+C.")
    sys.stdout.flush()
    if open_page:
        webbrowser.open(url)
    Thread(target=_prepare_decisions, args=[project(ctx)], daemon=True).start()
    server.run()


def _prepare_decisions(opened: Project) -> None:
    with suppress(GenusError):  # the first real decision reports it
        opened.prepare()
