"""`genus review`."""

from pathlib import Path
from typing import Annotated

import typer

from genus.cli.common import Json, Lang, Unmarked, echo, print_json, print_table, project
from genus.cli.deciding import By, DryRun, Overrule, report
from genus.cli.export import NewOnly, Under
from genus.cli.types import Encoding
from genus.errors import GenusError
from genus.graph.results import WAITING

app = typer.Typer()


@app.command()
def review(
    ctx: typer.Context,
    output: Annotated[Path | None, typer.Option(help="Write links to this new .xlsx file.")] = None,
    input: Annotated[Path | None, typer.Option(help="Make decisions of the verdicts in this file.")] = None,
    limit: Annotated[int, typer.Option(min=1, max=10**6, help="How many links of the queue.")] = 50,
    type: Annotated[str | None, typer.Option(help="Only the queue's links below this semantic type.")] = None,
    word: Annotated[str | None, typer.Option(help="Only the queue's links to or from this noun.")] = None,
    max_confidence: Annotated[
        float | None, typer.Option(min=0, max=1, help="Only the queue's less sure links.")
    ] = None,
    doubted: Annotated[bool, typer.Option("--doubts", help="The unsure and disputed links instead.")] = False,
    under: Under = None,
    sample: Annotated[int | None, typer.Option(min=1, help="So many random links.")] = None,
    seed: int = 0,
    new_only: NewOnly = False,
    unmarked: Unmarked = False,
    lang: Lang = None,
    by: By = None,
    dry_run: DryRun = False,
    overrule: Overrule = False,
    encoding: Encoding = "utf-8",
    as_json: Json = False,
) -> None:
    """Show the links most worth checking, write links to a spreadsheet, or read its verdicts back."""
    from genus.exports.selection import Selection
    from genus.workbench.queues import Filter, doubts
    from genus.workbench.review import queue, read_review, write_review

    if input and output:
        raise GenusError("Give --input or --output, not both.")
    if (under or sample or new_only) and not output:
        raise GenusError(
            "--under, --sample and --new-only choose the rows of a spreadsheet. Add --output FILE.xlsx."
        )
    only = Filter(type, word, max_confidence)
    if sum([only != Filter(), doubted, bool(under or sample or new_only), bool(input)]) > 1:
        raise GenusError(
            "Choose one of: --input; --doubts; the queue, with --type, --word or --max-confidence; "
            "or other links, with --under, --sample or --new-only."
        )
    if input:
        outcome = read_review(project(ctx), input, lang, by, dry_run, encoding, overrule)
        report(outcome, as_json)
        if not outcome.decisions:
            echo("Every verdict in the file is a decision already.", error=True)
    elif output:
        selection = Selection(lang, under, new_only=new_only, marked=not unmarked)
        rows = write_review(project(ctx), output, selection, sample, seed, limit, only, by, doubted)
        echo(f"Wrote {rows:,} links to {output}.", error=True)
    else:
        links = (
            doubts(project(ctx), lang)
            if doubted
            else queue(project(ctx), lang, limit, not unmarked, only, by)
        )
        if as_json:
            print_json(links)
            return
        columns = "nouns", "sense", "hypernym", "confidence", "opinions" if doubted else "gloss"
        print_table(columns, ([link[name] for name in columns] for link in links))
        for decision in project(ctx).decisions(lang):
            if decision.status.startswith(WAITING):
                echo(f"Decision {decision.id} ({decision.summary}): {decision.status}.")
