"""`genus demo`."""

import shutil
from pathlib import Path

import typer

from genus.cli.common import echo, project
from genus.errors import GenusError
from genus.project import Project

app = typer.Typer()

EXAMPLE = Path(__file__).parents[1] / "example"
OWN_FOLDER = "genus-demo"
SHOWN = ["sedan", "crane", "lettuce", "cognac", "colitis", "tequila"]


@app.command()
def demo(ctx: typer.Context) -> None:
    """Build the shipped example and show chains. Without --project, it goes into ./genus-demo."""
    from genus.cli.reading import print_chains

    opened = project(ctx)
    given = ctx.parent and ctx.parent.get_parameter_source("project")
    if given and given.name == "DEFAULT":  # keep the example out of a real project started here later
        opened = ctx.with_resource(Project(opened.path / OWN_FOLDER))
    files = opened.path / "example"
    if not files.exists():
        if (opened.path / "genus.toml").exists():
            raise GenusError(
                f"{opened.path} is a project already. Give the demo a new folder with --project."
            )
        shutil.copytree(EXAMPLE, files, copy_function=shutil.copyfile)
    elif not all((files / file.name).exists() for file in EXAMPLE.iterdir()):
        raise GenusError(f"{files} is not the demo's. Give the demo a new folder with --project.")
    dictionaries = [files / "concise.tsv", files / "learners.csv"]
    opened.load("en", corpus=files / "corpus.txt", dictionary=dictionaries, thesaurus=files / "thesaurus.tsv")
    for word in SHOWN:
        print_chains(opened.chain(word))
    echo(f'\nTry next: genus --project "{opened.path}" explain sedan', error=True)
