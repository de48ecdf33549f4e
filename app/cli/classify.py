"""`genus classify`."""

from pathlib import Path
from typing import Annotated

import typer

from genus.cli.common import Json, Lang, print_json, print_table, project

app = typer.Typer()


@app.command()
def classify(
    ctx: typer.Context,
    file: Annotated[Path, typer.Argument(help="A list of terms, one a line.")],
    top: Annotated[int, typer.Option(min=1, help="How many hypernyms to give each term.")] = 5,
    encoding: Annotated[str, typer.Option(help="The file's encoding.")] = "utf-8",
    lang: Lang = None,
    as_json: Json = False,
) -> None:
    """Rank hypernyms for each term of a list, whether the graph has seen it or not."""
    from genus.loader.read import read_terms
    from genus.workbench.classify import classify as rank

    ranked = rank(project(ctx), read_terms(file, encoding), lang, top)
    if as_json:
        print_json(ranked)
    else:
        rows = (
            [one.term, [f"{found.hypernym} {found.score:.2f}" for found in one.hypernyms]] for one in ranked
        )
        print_table(["term", "hypernyms"], rows)
