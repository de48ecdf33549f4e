"""Commands that build the taxonomy from its sources."""

from pathlib import Path
from typing import Annotated

import typer

from genus.cli.common import Json, Lang, cell_text, echo, print_json, print_moves, print_table, project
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
    encoding: Annotated[str | None, typer.Option(help="Of the files named here, if not UTF-8.")] = None,
    scheduler: Scheduler = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Only show what is understood of each file.")
    ] = False,
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite another project's taxonomy.")] = False,
    as_json: Json = False,
) -> None:
    """Add sources to a language and build its taxonomy."""
    if not dry_run:
        changes = project(ctx).load(
            lang, corpus, dictionary, thesaurus, terms, ontology, method, encoding, scheduler, replace
        )
        (print_json if as_json else print_changes)(changes)
        return
    files = project(ctx).preview(
        lang,
        encoding,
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
        for place, (name, value) in enumerate(facts.items()):
            lines = [f"{key}: {item}" for key, item in value.items()] if isinstance(value, dict) else value
            text = (
                "".join(f"\n    {cell_text(line)}" for line in lines)
                if isinstance(lines, list)
                else f" {value}"
            )
            echo(f"{'  ' if place else ''}{name}:{text or ' none'}")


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
