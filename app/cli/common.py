"""Options and output that commands share."""

import dataclasses
import json
import re
import sys
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Annotated, Any

import typer

from genus.graph.results import Changes
from genus.project import Project

Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Lang = Annotated[str | None, typer.Option("--lang", help="The language, where the graph has several.")]
Unmarked = Annotated[bool, typer.Option("--unmarked", help="Leave out obsolete and slang senses.")]
Word = Annotated[str, typer.Argument(help="A noun, or one sense of it, as in crane#3.")]

CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
MOVES_SHOWN = 10


def project(ctx: typer.Context) -> Project:
    opened: Project = ctx.obj
    return opened


def echo(text: str = "", error: bool = False) -> None:
    """Print text from files without letting it command the terminal."""
    print(CONTROLS.sub("\ufffd", text), file=sys.stderr if error else sys.stdout)


def print_json(value: Any) -> None:
    text = json.dumps(_plain(value), ensure_ascii=False, indent=2, default=str)
    print(CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", text))


def print_table(columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    lines = [[" ".join(cell_text(cell).split()) for cell in row] for row in [columns, *rows]]
    widths = [min(max(map(_width, column)), 60) for column in zip(*lines, strict=True)]
    for line in lines:
        echo(
            "  ".join(
                cell + " " * (width - _width(cell)) for cell, width in zip(line, widths, strict=True)
            ).rstrip()
        )


def cell_text(value: Any) -> str:
    if isinstance(value, list) and not any(isinstance(item, list | dict) for item in value):
        return ", ".join(map(cell_text, value))
    if isinstance(value, list | dict | bool):
        return json.dumps(value, ensure_ascii=False)
    return "" if value is None else str(value)


def print_moves(changes: Changes) -> None:
    for move in changes.moves[:MOVES_SHOWN]:
        before, after = ", ".join(move.before), ", ".join(move.after)
        echo(f"  {move.sense} → {after or 'nothing'} (was {before or 'unlinked'})")
    if (more := changes.added + changes.removed + changes.moved - MOVES_SHOWN) > 0:
        echo(f"  and {more:,} more")


def _width(text: str) -> int:
    return (
        len(text) if text.isascii() else sum(1 + (unicodedata.east_asian_width(one) in "WF") for one in text)
    )


def _plain(value: Any) -> Any:
    """Results as dictionaries, with their computed properties."""
    if isinstance(value, dict):
        return {name: _plain(item) for name, item in value.items()}
    if dataclasses.is_dataclass(value) or hasattr(value, "_fields"):
        fields = getattr(value, "_fields", None) or [field.name for field in dataclasses.fields(value)]
        computed = [name for name, member in vars(type(value)).items() if isinstance(member, property)]
        return {name: _plain(getattr(value, name)) for name in [*computed, *fields]}
    return [_plain(item) for item in value] if isinstance(value, list | tuple) else value
