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
from genus.decisions.people import person
from genus.errors import GenusError
from genus.exports.files import VERDICT, replacing, write_sheet
from genus.exports.selection import Selection, select_one
from genus.graph.lookup import listing
from genus.graph.names import as_sense
from genus.graph.results import IN_EFFECT, Outcome, Sense, Verdict
from genus.loader.read import read_table
from genus.project import Project
from genus.workbench.queues import Filter, doubts, read_queue
from genus.workbench.team import Team
from genus.workbench.verdicts import check_new_workbook, read_verdict

SHEET_SECONDS = 14 * 24 * 3600  # for which a sheet's links are kept from other reviewers
UNSURE = {"unsure", "?"}


class Row(NamedTuple):
    lang: str
    sense: str
    gloss: str
    hypernym: str
    hypernym_gloss: str
    confidence: float
    waiting: str = ""  # earlier verdicts on this link that are in doubt


def queue(
    project: Project,
    lang: str | None = None,
    limit: int = 50,
    marked: bool = True,
    only: Filter | None = None,
    by: str | None = None,
) -> list[dict[str, Any]]:
    """The links most worth checking, less those that other people are reviewing."""
    lang = project.language(lang)
    taken = Team(project.path).taken_by_others(lang, person(by))
    only = replace(only or Filter(), marked=marked)
    links = read_queue(project, lang, limit + 2 * len(taken), only).links  # a sense may have two
    return [link for link in links if link["sense"] not in taken][:limit]


def write_review(
    project: Project,
    file: Path,
    selection: Selection | None = None,
    sample: int | None = None,
    seed: int = 0,
    limit: int = 50,
    only: Filter | None = None,
    by: str | None = None,
    doubted: bool = False,
) -> int:
    """Write the doubts, a subtree, a random sample, or the first `limit` of the queue. Counts the rows.

    Links of the queue become the share of the reviewer `by`, and other people get different ones."""
    check_new_workbook(file)
    selection = selection or Selection()
    lang = project.language(selection.lang)
    is_queue = (
        not doubted and sample is None and selection == Selection(selection.lang, marked=selection.marked)
    )
    links = []
    if is_queue or doubted:
        links = doubts(project, lang) if doubted else queue(project, lang, limit, selection.marked, only, by)
        rows = [Row(lang, *(link[name] for name in Row._fields[1:])) for link in links]
    else:
        rows = list(_selected(project, selection))
        if sample is not None:
            rows = random.Random(seed).sample(rows, min(sample, len(rows)))
    with replacing(file) as stream:
        columns = (*Row._fields, VERDICT, "correction", "note", "reviewer")
        write_sheet(
            stream, columns, [(*row, "", "", "", by or "") for row in rows], ("accept", "reject", "unsure")
        )
    if is_queue:
        Team(project.path).share_out(lang, person(by), links, limit, str(file.resolve()), SHEET_SECONDS)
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
    overrule: bool = False,
) -> Outcome:
    """Make a decision of each verdict and correction: all of them, or none if one is at fault.

    A row is about the meanings in its glosses, whatever numbers they have now. Verdicts that are
    decisions already are passed over, so a sheet can be read again as it fills.
    """
    optional = ("lang", "gloss", "hypernym_gloss", "correction", "note", "reviewer")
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
    made = project.decisions(lang)
    standing = {one.summary for one in made if one.status == IN_EFFECT}
    answered = {one.summary for one in made if one.summary.startswith("unsure")}
    new = [
        replace(
            verdict, sense=as_sense(verdict.sense), hypernym=as_sense(verdict.hypernym), by=by or verdict.by
        )
        for verdict in verdicts
        if _summary(verdict) not in standing and _summary(verdict) not in answered
    ]
    if not new:
        return Outcome([], [], dry_run)
    return project.decide(new, lang=lang, by=by, dry_run=dry_run, overrule=overrule)


def _summary(verdict: Verdict) -> str:
    return f"{verdict.word} {verdict.sense} → {verdict.hypernym}"


def _verdicts(project: Project, table: pl.DataFrame, file: Path, lang: str) -> Iterator[Verdict]:
    types = {type.name for type in project.semantic_types(lang)}
    placed = set()  # a sense that is accepted in two rows keeps both parents
    for row in table.iter_rows(named=True):
        unsure = row[VERDICT].casefold() in UNSURE
        accepted = False if unsure else read_verdict(row[VERDICT], file, row["line"])
        wanted = [] if accepted is None else [(row["hypernym"], row["hypernym_gloss"], accepted)]
        try:
            if row["correction"]:
                if accepted or unsure:
                    raise GenusError("a corrected link can only be rejected. Empty one of the two cells.")
                wanted.append((row["correction"], "", True))
            for name, gloss, is_right in wanted:
                sense = _judged_sense(project, row["sense"], row["gloss"], lang).name
                hypernym = name if name in types else _judged_sense(project, name, gloss, lang).name
                also = is_right and sense in placed
                verdict = Verdict(
                    sense, hypernym, is_right, name in types, row["reviewer"], row["note"], also
                )
                yield replace(verdict, unsure=unsure, instead_of=row["hypernym"] if row["correction"] else "")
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
