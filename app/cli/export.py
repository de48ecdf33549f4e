"""`genus export`."""

from pathlib import Path
from typing import Annotated

import typer

from genus.cli.common import Lang, Unmarked, project

app = typer.Typer()
Under = Annotated[str | None, typer.Option(help="Only what is below this word, sense or semantic type.")]
MinConfidence = Annotated[float, typer.Option(min=0, max=1, help="Leave out less confident links.")]
NewOnly = Annotated[bool, typer.Option("--new-only", help="Only the links that your thesaurus lacks.")]


@app.command()
def export(
    ctx: typer.Context,
    output: Annotated[
        Path, typer.Option(help="For owl and skos: RDF/XML if .owl, .rdf or .xml, else Turtle.")
    ],
    format: Annotated[str, typer.Option(help="tsv, xlsx, owl, skos or lmf.")] = "tsv",
    lang: Lang = None,
    under: Under = None,
    min_confidence: MinConfidence = 0,
    new_only: NewOnly = False,
    unmarked: Unmarked = False,
    base: Annotated[str, typer.Option(help="The start of every IRI, for owl and skos.")] = "urn:genus:",
) -> None:
    """Write the taxonomy, or a part of it, for other tools."""
    from genus.exports.export import export
    from genus.exports.selection import Selection
    from genus.progress import console

    selection = Selection(lang, under, min_confidence, new_only, marked=not unmarked)
    console.print(f"Wrote {export(project(ctx), format, output, selection, base):,} links to {output}.")
