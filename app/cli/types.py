"""`genus types`."""

from pathlib import Path
from typing import Annotated

import typer

from genus.cli.common import Json, Lang, Unmarked, echo, print_json, print_table, project

app = typer.Typer()
Encoding = Annotated[str, typer.Option(help="The encoding of text files.")]


@app.command()
def types(
    ctx: typer.Context,
    file: Annotated[Path, typer.Argument(help="Nouns, one a line.")],
    lang: Lang = None,
    unmarked: Unmarked = False,
    encoding: Encoding = "utf-8",
    as_json: Json = False,
) -> None:
    """Find the semantic types that a set of nouns shares, and its outliers."""
    from genus.loader.read import read_terms
    from genus.workbench.slots import shared_types

    shared = shared_types(project(ctx), read_terms(file, encoding), lang, marked=not unmarked)
    if as_json:
        print_json(shared)
        return
    groups = [
        *((group.semantic_type, group.members) for group in shared.groups),
        ("(outlier)", shared.outliers),
    ]
    rows = [(name, noun.sense, noun.semantic_type, noun.gloss) for name, nouns in groups for noun in nouns]
    print_table(["shared type", "sense", "nearest type", "gloss"], rows)
    for heading, nouns in (("Without a type", shared.untyped), ("Not in the graph", shared.unknown)):
        if nouns:
            echo(f"{heading}: {', '.join(nouns)}")
