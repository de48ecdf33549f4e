"""Commands that make, list and undo decisions on links and types."""

from typing import Annotated

import typer

from genus.cli.common import Json, Lang, Word, echo, print_json, print_moves, print_table, project
from genus.decisions.options import Options
from genus.decisions.people import same_person
from genus.errors import GenusError
from genus.graph.results import Outcome

app = typer.Typer()
ontology = typer.Typer(
    name="ontology", help="List, add and move semantic types and anchors.", no_args_is_help=True
)
app.add_typer(ontology)

By = Annotated[str | None, typer.Option(help="Who decides. By default GENUS_USER, or your login name.")]
Note = Annotated[str, typer.Option(help="Why.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Only count the nouns that would move.")]
Overrule = Annotated[bool, typer.Option("--overrule", help="Replace or undo another person's decision.")]
Hypernym = Annotated[str | None, typer.Argument(help="A sense, as in machine#1.")]
Type = Annotated[str | None, typer.Option(help="A semantic type, in place of a hypernym.")]
Cluster = Annotated[bool, typer.Option("--cluster", help="Decide for the word's whole cluster.")]
Algorithm = Annotated[str | None, typer.Option(help="Which cluster, if the word is in two.")]
Parents = Annotated[list[str], typer.Option("--parent", help="The type above it. May be repeated.")]


@app.command()
def accept(
    ctx: typer.Context,
    sense: Word,
    hypernym: Hypernym = None,
    type: Type = None,
    also: Annotated[bool, typer.Option("--also", help="Keep the hypernyms accepted before.")] = False,
    cluster: Cluster = False,
    algorithm: Algorithm = None,
    lang: Lang = None,
    by: By = None,
    note: Note = "",
    dry_run: DryRun = False,
    overrule: Overrule = False,
    as_json: Json = False,
) -> None:
    """Put a sense under a hypernym, whatever the algorithms say."""
    options = Options(lang=lang, by=by, note=note, dry_run=dry_run, overrule=overrule)
    if _is_for_cluster(cluster or bool(algorithm), bool(type) or also):
        report(project(ctx).accept_cluster(sense, hypernym, algorithm, **options), as_json)
    else:
        report(project(ctx).accept(sense, hypernym, type, also, **options), as_json)


@app.command()
def reject(
    ctx: typer.Context,
    sense: Word,
    hypernym: Hypernym = None,
    type: Type = None,
    any_sense: Annotated[bool, typer.Option("--any-sense", help="Of the hypernym.")] = False,
    cluster: Cluster = False,
    algorithm: Algorithm = None,
    lang: Lang = None,
    by: By = None,
    note: Note = "",
    dry_run: DryRun = False,
    overrule: Overrule = False,
    as_json: Json = False,
) -> None:
    """Forbid a link. The next best hypernym takes its place."""
    options = Options(lang=lang, by=by, note=note, dry_run=dry_run, overrule=overrule)
    if _is_for_cluster(cluster or bool(algorithm), bool(type)):
        report(project(ctx).reject_cluster(sense, hypernym, algorithm, **options), as_json)
    else:
        report(project(ctx).reject(sense, hypernym, type, any_sense, **options), as_json)


@app.command()
def unsure(
    ctx: typer.Context,
    sense: Word,
    hypernym: Hypernym = None,
    type: Type = None,
    lang: Lang = None,
    by: By = None,
    note: Note = "",
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Leave a link as it is, and list it for a second opinion."""
    report(project(ctx).unsure(sense, hypernym, type, lang=lang, by=by, note=note, dry_run=dry_run), as_json)


@app.command()
def decisions(
    ctx: typer.Context,
    undone: Annotated[bool, typer.Option("--all", help="Those that were undone too.")] = False,
    by: Annotated[str | None, typer.Option(help="Only this person's.")] = None,
    lang: Lang = None,
    as_json: Json = False,
) -> None:
    """List the decisions, and whether each still holds."""
    found = [one for one in project(ctx).decisions(lang, undone) if not by or same_person(one.by, by)]
    if as_json:
        print_json(found)
        return
    rows = [
        (one.id, one.at[:16].replace("T", " "), one.by, one.summary, one.status, one.note) for one in found
    ]
    print_table(["id", "when (UTC)", "who", "decision", "status", "note"], rows)


@app.command()
def confirm(
    ctx: typer.Context,
    id: Annotated[str, typer.Argument(help="From `genus check` or `genus decisions`.")],
    by: By = None,
    note: Note = "",
    dry_run: DryRun = False,
    overrule: Overrule = False,
    as_json: Json = False,
) -> None:
    """Say that a waiting decision holds for its senses as they read now."""
    report(project(ctx).confirm(id, by=by, note=note, dry_run=dry_run, overrule=overrule), as_json)


@app.command()
def undo(
    ctx: typer.Context,
    id: Annotated[str | None, typer.Argument(help="From `genus decisions`. By default your latest.")] = None,
    lang: Lang = None,
    by: By = None,
    dry_run: DryRun = False,
    overrule: Overrule = False,
    as_json: Json = False,
) -> None:
    """Take back a decision."""
    report(project(ctx).undo(id, lang=lang, by=by, dry_run=dry_run, overrule=overrule), as_json)


@ontology.command("list")
def list_types(ctx: typer.Context, lang: Lang = None, as_json: Json = False) -> None:
    """Show each type with its parents and the nouns directly below it."""
    types = project(ctx).semantic_types(lang)
    if as_json:
        print_json(types)
    else:
        print_table(
            ["type", "parents", "anchors"], [(type.name, type.parents, type.anchors) for type in types]
        )


@ontology.command()
def add(
    ctx: typer.Context,
    name: str,
    parents: Parents,
    lang: Lang = None,
    by: By = None,
    note: Note = "",
    dry_run: DryRun = False,
    overrule: Overrule = False,
    as_json: Json = False,
) -> None:
    """Add a semantic type."""
    report(
        project(ctx).add_type(
            name, *parents, lang=lang, by=by, note=note, dry_run=dry_run, overrule=overrule
        ),
        as_json,
    )


@ontology.command()
def move(
    ctx: typer.Context,
    name: str,
    parents: Parents,
    lang: Lang = None,
    by: By = None,
    note: Note = "",
    dry_run: DryRun = False,
    overrule: Overrule = False,
    as_json: Json = False,
) -> None:
    """Give a type another parent, in every language."""
    report(
        project(ctx).move_type(
            name, *parents, lang=lang, by=by, note=note, dry_run=dry_run, overrule=overrule
        ),
        as_json,
    )


@ontology.command()
def anchor(
    ctx: typer.Context,
    type: str,
    sense: Word,
    instead_of: Annotated[str | None, typer.Option(help="A sense that anchors the type now.")] = None,
    lang: Lang = None,
    by: By = None,
    note: Note = "",
    dry_run: DryRun = False,
    overrule: Overrule = False,
    as_json: Json = False,
) -> None:
    """Make a sense the noun that names a type."""
    report(
        project(ctx).anchor(
            type, sense, instead_of, lang=lang, by=by, note=note, dry_run=dry_run, overrule=overrule
        ),
        as_json,
    )


def report(outcome: Outcome, as_json: bool) -> None:
    if as_json:
        print_json(outcome)
        return
    for decision in outcome.decisions:
        undone = decision.status.startswith("undone")
        if outcome.dry_run:
            echo(f"Would {'undo' if undone else 'record'}: {decision.summary}")
        else:
            echo(f"{'Undid' if undone else 'Recorded'} {decision.id}: {decision.summary}")
    for changes in outcome.changes:
        verb = "would move" if outcome.dry_run else "moved"
        echo(f"{changes.lang}: {changes.nouns:,} noun(s) {verb}, and {changes.below:,} more further down.")
        print_moves(changes)
        for notice in changes.notices:
            echo(notice, error=True)


def _is_for_cluster(cluster: bool, single_link_options: bool) -> bool:
    if cluster and single_link_options:
        raise GenusError("--cluster takes a hypernym, and neither --type nor --also.")
    return cluster
