"""Commands that build the taxonomy from its sources."""

from pathlib import Path
from typing import Annotated, Any

import typer

from genus.cli.common import Json, Lang, cell_text, echo, print_json, print_moves, print_table, project
from genus.errors import GenusError
from genus.graph.results import Changes

app = typer.Typer()
sources = typer.Typer(name="sources", help="List and remove the project's sources.", no_args_is_help=True)
app.add_typer(sources)
Scheduler = Annotated[str | None, typer.Option(help="A Dask scheduler's address, to share the corpus work.")]


@app.command()
def load(
    ctx: typer.Context,
    lang: Annotated[str, typer.Option(help="The language of the files, such as en.")],
    corpus: Annotated[
        list[Path] | None, typer.Option(help="A file or folder of text. May be repeated.")
    ] = None,
    dictionary: Annotated[list[Path] | None, typer.Option(help="Definitions. May be repeated.")] = None,
    thesaurus: Annotated[list[Path] | None, typer.Option(help="Known links. May be repeated.")] = None,
    terms: Annotated[Path | None, typer.Option(help="Build the taxonomy over just these terms.")] = None,
    ontology: Annotated[Path | None, typer.Option(help="Semantic types to use for the shipped ones.")] = None,
    method: Annotated[
        str | None, typer.Option(help="genus, or paper for Nazar & Renau as published.")
    ] = None,
    encoding: Annotated[
        list[str] | None,
        typer.Option(
            help="Of the files named here that are not UTF-8. FILE=NAME is for one, and may be repeated."
        ),
    ] = None,
    column: Annotated[
        list[str] | None,
        typer.Option(help="Which header of a table is which column, as in headword=Item. May be repeated."),
    ] = None,
    scheduler: Scheduler = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Only show what is understood of each file.")
    ] = False,
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite another project's taxonomy.")] = False,
    as_json: Json = False,
) -> None:
    """Add sources to a language and build its taxonomy."""
    shared, encodings = _split_encodings(encoding or [])
    columns = dict(map(_split_column, column or []))
    if not dry_run:
        changes = project(ctx).load(
            lang,
            corpus,
            dictionary,
            thesaurus,
            terms,
            ontology,
            method,
            shared,
            scheduler,
            replace,
            encodings,
            columns,
        )
        (print_json if as_json else print_changes)(changes)
        return
    files = project(ctx).preview(
        lang,
        shared,
        encodings,
        columns,
        corpus=corpus,
        dictionary=dictionary,
        thesaurus=thesaurus,
        terms=terms,
        ontology=ontology,
    )
    if as_json:
        print_json(files)
        return
    for facts in files:
        _print_preview(facts)


@app.command()
def refresh(
    ctx: typer.Context,
    lang: Lang = None,
    scheduler: Scheduler = None,
    force: Annotated[
        bool, typer.Option("--force", help="Also mend what was edited by hand in the graph.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Bring the graph up to date with the sources in genus.toml and the decisions."""
    refreshed = project(ctx).refresh(lang, scheduler, force)
    if as_json:
        print_json(refreshed)
        return
    for changes in refreshed:
        print_changes(changes)


@sources.command("list")
def list_sources(ctx: typer.Context, lang: Lang = None, as_json: Json = False) -> None:
    """Show the files and folders in genus.toml."""
    found = project(ctx).sources(lang)
    if as_json:
        print_json(found)
        return
    rows = [
        (one.lang, one.kind, one.encoding, f"{one.path}{'' if one.path.exists() else ' (missing)'}")
        for one in found
    ]
    print_table(["lang", "kind", "encoding", "path"], rows)


@sources.command("remove")
def remove_sources(ctx: typer.Context, paths: list[Path], lang: Lang = None) -> None:
    """Take sources out of genus.toml. The files and all decisions stay."""
    for source in project(ctx).remove_sources(*paths, lang=lang):
        echo(f"Removed the {source.lang} {source.kind} {source.path}.")
    echo("Run `genus refresh` to update the graph.")


def print_changes(changes: Changes) -> None:
    for notice in changes.notices:
        echo(notice)
    if not (changes.written or changes.moves):
        echo(f"{changes.lang}: {'no sense or link' if changes.notices else 'nothing'} changed.")
        return
    links = f"{changes.added:,} added, {changes.moved:,} moved, {changes.removed:,} removed"
    echo(f"{changes.lang} links: {links}.")
    if changes.moved or changes.removed or changes.added <= 100:
        print_moves(changes)
    if changes.written:
        echo(", ".join(f"{count:,} {what}" for what, count in changes.written.items()) + ".")


def _split_encodings(options: list[str]) -> tuple[str | None, dict[str | Path, str]]:
    """The encoding that names no file, and those that do."""
    by_file: dict[str | Path, str] = {}
    for option in options:
        file, _, name = option.rpartition("=")
        if by_file.setdefault(file, name) != name:
            raise GenusError(
                "Two encodings are given for the same files. Write each as --encoding FILE=NAME."
            )
    return by_file.pop("", None), by_file


def _split_column(option: str) -> tuple[str, str]:
    name, equals, header = option.partition("=")
    if not equals:
        raise GenusError(
            f"--column {option}: write the column and then its header, as in --column headword=Item."
        )
    return name.strip().lower(), header.strip()


def _print_preview(facts: dict[str, Any]) -> None:
    for reason, values in facts.pop("skipped_values").items():
        commonest = ", ".join(f"{value!r} {count:,}" for value, count in values.items())
        facts["skipped"][reason] = f"{facts['skipped'][reason]} ({commonest})"
    if not facts["unused_columns"]:
        del facts["unused_columns"]
    for place, (name, value) in enumerate(facts.items()):
        lines = [f"{key}: {item}" for key, item in value.items()] if isinstance(value, dict) else value
        text = (
            "".join(f"\n    {cell_text(line)}" for line in lines) if isinstance(lines, list) else f" {value}"
        )
        echo(f"{'  ' if place else ''}{name.replace('_', ' ')}:{text or ' none'}")
