"""`genus serve` and `genus team`."""

import sys
from contextlib import suppress
from html import escape
from threading import Thread
from typing import Annotated

import typer

from genus.cli.browser import Open
from genus.cli.common import echo, project
from genus.cli.deciding import By
from genus.decisions.people import person
from genus.errors import GenusError
from genus.project import Project
from genus.workbench.team import Team

app = typer.Typer()
team = typer.Typer(name="team", help="Say who may use the web page.", no_args_is_help=True)
app.add_typer(team)


@app.command()
def serve(
    ctx: typer.Context,
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="By default 8570, or a free one.")
    ] = None,
    open_page: Open = True,
    by: By = None,
) -> None:
    """Browse and edit the taxonomy in a web page, on this computer only."""
    from genus.web.server import create_server

    members = _team(ctx)
    server = create_server(project(ctx), port)
    url = members.address_of(person(by))
    echo(f"Serving {url} until you press Ctrl+C.")
    echo(f"That link decides as {person(by)}: keep it secret. `genus team add NAME` makes a colleague's.")
    sys.stdout.flush()
    if open_page:
        _open_privately(members, url)
    Thread(target=_prepare_decisions, args=[project(ctx)], daemon=True).start()
    server.run()


@team.command()
def add(ctx: typer.Context, name: str) -> None:
    """Print a person's secret link to the page, making it if they have none."""
    echo(_team(ctx).address_of(name))


@team.command()
def remove(ctx: typer.Context, name: str) -> None:
    """Make a person's link stop working. Their decisions stay."""
    Team(project(ctx).path).remove(name)
    echo(f"The link of {name} no longer works.")


@team.command("list")
def list_team(ctx: typer.Context) -> None:
    """Name the people who have a link."""
    for name in Team(project(ctx).path).names():
        echo(name)


def _team(ctx: typer.Context) -> Team:
    project(ctx).language(next(iter(project(ctx).languages()), None))  # refuses an empty graph
    return Team(project(ctx).path)


def _open_privately(members: Team, url: str) -> None:
    """Through a file, since every account can read the arguments of the browser's process."""
    import webbrowser

    page = members.folder / "open.html"
    page.write_text(f'<meta http-equiv="refresh" content="0; url={escape(url)}">', encoding="utf-8")
    webbrowser.open(page.as_uri())


def _prepare_decisions(opened: Project) -> None:
    with suppress(GenusError):  # the first real decision reports it
        opened.prepare()
