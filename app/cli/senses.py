"""`genus senses`: list a word's senses, and change them."""

from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from genus.cli.common import Json, Lang, Unmarked, Word, echo, print_json, project
from genus.cli.deciding import By, DryRun, Note, Overrule, report
from genus.cli.reading import heading, print_synonyms_and_reading


class ListByDefault(TyperGroup):
    """`senses crane` is `senses list crane`. So is `senses split`, which can only mean the noun."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        is_command = len(args) > 1 and args[0] in self.commands
        return super().parse_args(ctx, args if is_command or args in ([], ["--help"]) else ["list", *args])


app = typer.Typer(
    name="senses",
    cls=ListByDefault,
    no_args_is_help=True,
    help="List a noun's senses; add, merge, split, order, reword and hide them.",
)


@app.command("list")
def list_senses(
    ctx: typer.Context, word: Word, lang: Lang = None, unmarked: Unmarked = False, as_json: Json = False
) -> None:
    """Show the senses with their definitions, the main one first. The word `list` may be left out."""
    reports = [one for one in project(ctx).explain(word, lang).senses if not (unmarked and one.sense.marked)]
    if as_json:
        print_json(reports)
        return
    for one in reports:
        echo(heading(one.sense))
        for place, definition in enumerate(one.definitions, 1):
            labels = f"({', '.join(definition.labels)}) " if definition.labels else ""
            echo(f"  {place}. [{definition.source}] {labels}{definition.text}")
        print_synonyms_and_reading(one)
        for link in one.links:
            echo(f"  → {link.hypernym}")


@app.command()
def add(
    ctx: typer.Context,
    word: str,
    gloss: str,
    lang: Lang = None,
    by: By = None,
    note: Note = "",
    dry_run: DryRun = False,
    overrule: Overrule = False,
    as_json: Json = False,
) -> None:
    """Add a sense to a word, which may be new."""
    report(
        project(ctx).add_sense(word, gloss, lang=lang, by=by, note=note, dry_run=dry_run, overrule=overrule),
        as_json,
    )


@app.command()
def merge(
    ctx: typer.Context,
    kept: str,
    absorbed: list[str],
    lang: Lang = None,
    by: By = None,
    note: Note = "",
    dry_run: DryRun = False,
    overrule: Overrule = False,
    as_json: Json = False,
) -> None:
    """Merge senses of one word into the first."""
    report(
        project(ctx).merge_senses(
            kept, *absorbed, lang=lang, by=by, note=note, dry_run=dry_run, overrule=overrule
        ),
        as_json,
    )


@app.command()
def split(
    ctx: typer.Context,
    sense: Word,
    definition: Annotated[
        list[int] | None, typer.Option(help="One that moves, as `senses` numbers it.")
    ] = None,
    hypernym: Annotated[list[str] | None, typer.Option(help="A candidate whose evidence moves.")] = None,
    gloss: Annotated[str, typer.Option(help="Of the new sense.")] = "",
    lang: Lang = None,
    by: By = None,
    note: Note = "",
    dry_run: DryRun = False,
    overrule: Overrule = False,
    as_json: Json = False,
) -> None:
    """Make a new sense from part of one."""
    outcome = project(ctx).split_sense(
        sense,
        definition or [],
        hypernym or [],
        gloss,
        lang=lang,
        by=by,
        note=note,
        dry_run=dry_run,
        overrule=overrule,
    )
    report(outcome, as_json)


@app.command()
def main(
    ctx: typer.Context,
    sense: Word,
    lang: Lang = None,
    by: By = None,
    note: Note = "",
    dry_run: DryRun = False,
    overrule: Overrule = False,
    as_json: Json = False,
) -> None:
    """Make a sense its word's main one."""
    report(
        project(ctx).set_main_sense(sense, lang=lang, by=by, note=note, dry_run=dry_run, overrule=overrule),
        as_json,
    )


@app.command()
def means(
    ctx: typer.Context,
    sense: Word,
    lang: Lang = None,
    by: By = None,
    note: Note = "",
    dry_run: DryRun = False,
    overrule: Overrule = False,
    as_json: Json = False,
) -> None:
    """Say that a word means this sense wherever it is a hypernym."""
    report(
        project(ctx).set_meaning(sense, lang=lang, by=by, note=note, dry_run=dry_run, overrule=overrule),
        as_json,
    )


@app.command()
def order(
    ctx: typer.Context,
    senses: list[str],
    lang: Lang = None,
    by: By = None,
    note: Note = "",
    dry_run: DryRun = False,
    overrule: Overrule = False,
    as_json: Json = False,
) -> None:
    """Put these senses of a word first, in this order."""
    report(
        project(ctx).order_senses(*senses, lang=lang, by=by, note=note, dry_run=dry_run, overrule=overrule),
        as_json,
    )


@app.command()
def reword(
    ctx: typer.Context,
    sense: Word,
    gloss: str,
    lang: Lang = None,
    by: By = None,
    note: Note = "",
    dry_run: DryRun = False,
    overrule: Overrule = False,
    as_json: Json = False,
) -> None:
    """Give a sense a gloss of your own."""
    report(
        project(ctx).reword_sense(
            sense, gloss, lang=lang, by=by, note=note, dry_run=dry_run, overrule=overrule
        ),
        as_json,
    )


@app.command()
def hide(
    ctx: typer.Context,
    sense: Word,
    lang: Lang = None,
    by: By = None,
    note: Note = "",
    dry_run: DryRun = False,
    overrule: Overrule = False,
    as_json: Json = False,
) -> None:
    """Take a sense out of the taxonomy. `genus undo` brings it back."""
    report(
        project(ctx).hide_sense(sense, lang=lang, by=by, note=note, dry_run=dry_run, overrule=overrule),
        as_json,
    )
