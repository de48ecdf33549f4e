"""`genus evaluate`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from genus.cli.common import Json, Lang, Unmarked, echo, print_json, print_table, project
from genus.cli.export import MinConfidence, NewOnly, Under
from genus.cli.types import Encoding

app = typer.Typer(name="evaluate", help="Measure the taxonomy, by judges or against a gold one.")


@app.command()
def sample(
    ctx: typer.Context,
    folder: Annotated[Path, typer.Argument(help="Where to write a workbook for each judge.")],
    judges: Annotated[int, typer.Option(min=1)] = 8,
    nouns: Annotated[int, typer.Option(min=1, help="For each judge.")] = 52,
    common: Annotated[int, typer.Option(min=0, help="How many of them all judges get.")] = 11,
    seed: int = 0,
    lang: Lang = None,
    under: Under = None,
    new_only: NewOnly = False,
    unmarked: Unmarked = False,
) -> None:
    """Draw random nouns for judges, with every chain of each."""
    from genus.exports.selection import Selection
    from genus.workbench.judging import write_samples

    selection = Selection(lang, under, new_only=new_only, marked=not unmarked)
    for file in write_samples(project(ctx), folder, selection, judges, nouns, common, seed):
        echo(str(file))


@app.command()
def judges(
    paths: Annotated[list[Path], typer.Argument(help="The judges' files, or their folder.")],
    encoding: Encoding = "utf-8",
    as_json: Json = False,
) -> None:
    """Give precision, spread, agreement and kappa from the judges' verdicts."""
    from genus.workbench.judging import score_samples

    score = score_samples(paths, encoding)
    if as_json:
        print_json(score)
        return
    low, high = score.interval
    echo(
        f"Precision {score.precision:.1%} ({score.right} of {score.verdicts}), "
        f"95% interval {low:.1%} to {high:.1%}"
    )
    for file, precision in score.judges.items():
        echo(f"  {precision:6.1%}  {file}")
    if score.spread is not None:
        echo(f"Standard deviation between judges: {score.spread * 100:.1f} points")
    if score.agreement is not None:
        kappa = "undefined, as all verdicts are alike" if score.kappa is None else f"{score.kappa:.2f}"
        echo(
            f"On {score.common_chains} common chains: agreement {score.agreement:.1%}, Fleiss' kappa {kappa}"
        )
    if score.unjudged:
        echo(f"Rows with no verdict, not counted: {score.unjudged}")


@app.command()
def gold(
    ctx: typer.Context,
    file: Annotated[Path, typer.Argument(help="A taxonomy, in any format that a thesaurus may have.")],
    lang: Lang = None,
    min_confidence: MinConfidence = 0,
    new_only: NewOnly = False,
    unmarked: Unmarked = False,
    encoding: Encoding = "utf-8",
    as_json: Json = False,
) -> None:
    """Score the links against a gold taxonomy."""
    from genus.exports.selection import Selection
    from genus.workbench.gold import score_against

    selection = Selection(lang, None, min_confidence, new_only, marked=not unmarked)
    score = score_against(project(ctx), file, selection, encoding)
    if as_json:
        print_json(score)
    else:
        print_table(
            ["measure", "value"], [(name, str(round(value, 3))) for name, value in asdict(score).items()]
        )
