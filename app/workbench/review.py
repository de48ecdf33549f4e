"""Links out to a spreadsheet, and its verdicts back as decisions."""

import random
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

from genus.decisions.likeness import same_meaning, shortened
from genus.decisions.meanings import function_words
from genus.errors import GenusError
from genus.exports.files import VERDICT, replacing, write_sheet
from genus.exports.selection import Selection, select_one
from genus.graph.lookup import listing
from genus.graph.names import as_sense
from genus.graph.results import Outcome, Sense, Verdict
from genus.loader.read import read_table
from genus.project import Project
from genus.workbench.verdicts import check_new_workbook, read_verdict


class Row(NamedTuple):
    lang: str
    sense: str
    gloss: str
    hypernym: str
    hypernym_gloss: str
    confidence: float
    waiting: str = ""  # an earlier verdict on this link, from before a meaning changed


def queue(
    project: Project, lang: str | None = None, limit: int = 50, marked: bool = True
) -> list[dict[str, Any]]:
    """Links whose verdicts wait to be confirmed, then the unsettled ones that would move the most nouns."""
    lang = project.language(lang)
    waiting = [link for link in project.run("decisions/waiting", lang=lang) if link["hypernym"]]
    listed = {(link["sense"], link["hypernym"]) for link in waiting}
    unsettled = [
        link | {"decision": None, "waiting": ""}
        for link in project.run("cookbook/review_queue", lang=lang, limit=limit, marked=marked)
        if (link["sense"], link["hypernym"]) not in listed
    ]
    return (waiting + unsettled)[:limit]


def write_review(
    project: Project,
    file: Path,
    selection: Selection | None = None,
    sample: int | None = None,
    seed: int = 0,
    limit: int = 50,
) -> int:
    """Write a subtree or a random sample, or else the first `limit` of the queue. Counts the rows."""
    check_new_workbook(file)
    selection = selection or Selection()
    lang = project.language(selection.lang)
    if sample is None and selection == Selection(selection.lang, marked=selection.marked):
        links = queue(project, lang, limit, selection.marked)
        rows = [Row(lang, *(link[name] for name in Row._fields[1:])) for link in links]
    else:
        rows = list(_selected(project, selection))
        if sample is not None:
            rows = random.Random(seed).sample(rows, min(sample, len(rows)))
    with replacing(file) as stream:
        write_sheet(stream, (*Row._fields, VERDICT, "correction", "note"), rows, ("accept", "reject"))
    return len(rows)


def _selected(project: Project, selection: Selection) -> Iterator[Row]:
    part = select_one(project, selection)
    for link in sorted(part.word_links, key=lambda link: link.parent):  # sisters side by side
        if link.basis != "anchor":
            sense, parent = part.ends(link)
            yield Row(sense.lang, sense.name, sense.gloss, parent.name, parent.gloss, link.confidence)


def read_review(
    project: Project,
    file: Path,
    lang: str | None = None,
    by: str | None = None,
    dry_run: bool = False,
    encoding: str = "utf-8",
) -> Outcome:
    """Make a decision of each verdict and correction: all of them, or none if one is at fault.

    A row is about the meanings in its glosses, whatever numbers they have now. Verdicts that are
    decisions already are passed over, so a sheet can be read again as it fills.
    """
    optional = ("lang", "gloss", "hypernym_gloss", "correction", "note")
    table = read_table(
        file, {name: [name] for name in ("sense", "hypernym", VERDICT, *optional)}, encoding, optional
    )
    languages = set(table["lang"]) - {""} | ({lang} if lang else set())
    if len(languages) > 1:
        raise GenusError(f"{file} mixes {' and '.join(sorted(languages))}. Read one language at a time.")
    lang = project.language(next(iter(languages), None))
    verdicts = list(_verdicts(project, table, file, lang))
    if not verdicts:
        raise GenusError(f"{file} has no verdict. Write accept or reject in its verdict column, and save it.")
    standing = {made.summary for made in project.decisions(lang) if made.status == "in effect"}
    new = [
        replace(verdict, sense=as_sense(verdict.sense), hypernym=as_sense(verdict.hypernym))
        for verdict in verdicts
        if _summary(verdict) not in standing
    ]
    return project.decide(new, lang=lang, by=by, dry_run=dry_run) if new else Outcome([], [], dry_run)


def _summary(verdict: Verdict) -> str:
    return f"{'accept' if verdict.accepted else 'reject'} {verdict.sense} → {verdict.hypernym}"


def _verdicts(project: Project, table: pl.DataFrame, file: Path, lang: str) -> Iterator[Verdict]:
    types = {type.name for type in project.semantic_types(lang)}
    placed = set()  # a sense that is accepted in two rows keeps both parents
    for row in table.iter_rows(named=True):
        accepted = read_verdict(row[VERDICT], file, row["line"])
        wanted = [] if accepted is None else [(row["hypernym"], row["hypernym_gloss"], accepted)]
        try:
            if row["correction"]:
                if accepted:
                    raise GenusError("the link is both accepted and corrected. Empty one of the two cells.")
                wanted.append((row["correction"], "", True))
            for name, gloss, is_right in wanted:
                sense = _judged_sense(project, row["sense"], row["gloss"], lang).name
                hypernym = name if name in types else _judged_sense(project, name, gloss, lang).name
                also = is_right and sense in placed
                yield Verdict(sense, hypernym, is_right, name in types, note=row["note"], also=also)
                if is_right:
                    placed.add(sense)
        except GenusError as error:
            raise GenusError(f"{file}, line {row['line']}: {error}") from error


def _judged_sense(project: Project, name: str, gloss: str, lang: str) -> Sense:
    """The sense that has this gloss, or else the named one if it is only reworded."""
    if not gloss:
        return project.sense(name, lang)
    lemma = re.sub(r" ?#[0-9]+$", "", name)
    reports = project.explain(lemma, lang).senses
    holders = [
        report.sense
        for report in reports
        if shortened(gloss) in map(shortened, [report.sense.gloss, *(one.text for one in report.definitions)])
    ]
    ignored = function_words(lang, project.path)
    for sense in holders or [one.sense for one in reports if same_meaning(gloss, one.sense.gloss, ignored)]:
        if len(holders) == 1 or as_sense(sense.name) == as_sense(name):
            return sense
    raise GenusError(
        f"{name} was judged as “{gloss}”, and no one sense reads so now. Empty the row's verdict and "
        f"correction, or give it the name and gloss of one of these:{listing([one.sense for one in reports])}"
    )
