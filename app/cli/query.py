"""`genus query`."""

import csv
import json
import sys
from enum import StrEnum
from typing import Annotated, Any

import typer

from genus.cli.common import CONTROLS, Json, Lang, cell_text, echo, print_json, print_table, project
from genus.cypher import named_queries, statement
from genus.errors import GenusError

app = typer.Typer()


class Format(StrEnum):
    table = "table"
    json = "json"
    csv = "csv"


@app.command()
def query(
    ctx: typer.Context,
    cypher: Annotated[
        str | None, typer.Argument(help="Cypher, the name of a cookbook query, or - to read standard input.")
    ] = None,
    param: Annotated[
        list[str] | None, typer.Option(help="NAME=TEXT, or NAME:=JSON for a number or a list.")
    ] = None,
    format: Format = Format.table,
    write: Annotated[bool, typer.Option("--write", help="Let the query change the graph.")] = False,
    lang: Lang = None,
    as_json: Json = False,
) -> None:
    """Run Cypher, read-only. With no query, list the cookbook."""
    if cypher is None:
        purposes = [
            (name, statement(file).splitlines()[0].lstrip("/ ")) for name, file in named_queries().items()
        ]
        print_table(["query", "purpose"], purposes)
        return
    text = sys.stdin.read() if cypher == "-" else cypher
    table = project(ctx).query(text, dict(map(_parameter, param or [])), write, lang)
    if as_json or format is Format.json:
        print_json([dict(zip(table.columns, row, strict=True)) for row in table.rows])
    elif format is Format.csv:
        csv.writer(sys.stdout, lineterminator="\n").writerows(
            map(_cell, row) for row in [table.columns, *table.rows]
        )
    elif table.columns:
        print_table(table.columns, table.rows)
    else:
        echo("Done.", error=True)
    match write, table.columns, table.rows:
        case True, ["outcome"], [[str(outcome)]] if outcome.startswith("refused: "):  # by decide.cypher
            raise typer.Exit(1)


def _parameter(given: str) -> tuple[str, Any]:
    name, equals, value = given.partition("=")
    if not (name and equals):
        raise GenusError(f"--param {given}: write it as NAME=VALUE.")
    try:
        return (name[:-1], json.loads(value)) if name.endswith(":") else (name, value)
    except ValueError as error:
        raise GenusError(f"--param {given}: what follows := must be JSON. Use = for text.") from error


def _cell(value: Any) -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe."""
    text = CONTROLS.sub("\ufffd", cell_text(value))
    return f"'{text}" if isinstance(value, str | list) and text.lstrip().startswith(tuple("=+-@")) else text
