"""The command line. Only the module of the command that was typed is imported."""

import gc
import io
import sys
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from genus import __version__
from genus.errors import GenusError

MODULES = {
    "demo": ["demo"],
    "loading": ["load", "refresh", "sources"],
    "reading": ["chain", "hyponyms", "explain", "examples", "stats", "check"],
    "query": ["query"],
    "classify": ["classify"],
    "types": ["types"],
    "deciding": ["accept", "reject", "unsure", "decisions", "confirm", "undo", "ontology"],
    "senses": ["senses"],
    "review": ["review"],
    "evaluate": ["evaluate"],
    "export": ["export"],
    "browser": ["browser"],
    "serve": ["serve", "team"],
    "db": ["db"],
}


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"genus {__version__}")
        raise typer.Exit


def _open_project(
    ctx: typer.Context,
    project: Annotated[Path, typer.Option(help="The folder of genus.toml.", envvar="GENUS_PROJECT")] = Path(),
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Noun taxonomies from corpora and dictionaries, in Neo4j."""
    from genus.project import Project

    ctx.obj = ctx.with_resource(Project(project))


def build_app(arguments: list[str]) -> typer.Typer:
    app = typer.Typer(
        no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None
    )
    app.callback()(_open_project)
    typed = [module for module, commands in MODULES.items() if set(commands).intersection(arguments)]
    for module in typed or MODULES:
        app.add_typer(import_module(f"genus.cli.{module}").app)
    return app


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    gc.disable()  # imports make no garbage, and looking for it takes a quarter of a short command's time
    app = build_app(arguments)
    gc.freeze()
    gc.enable()
    try:
        app(arguments, prog_name="genus")
    except (GenusError, OSError) as error:
        from genus.cli.common import echo

        place = f"{error.filename}: " if isinstance(error, OSError) and error.filename else ""
        cause = error.strerror if isinstance(error, OSError) and error.strerror else error
        echo(f"Error: {place}{cause}", error=True)
        sys.exit(1)
