"""Nazar & Renau's evaluation: judges mark every chain of random nouns, some of which they all get."""

import random
import statistics
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from genus.errors import GenusError
from genus.exports.files import VERDICT, replacing, write_sheet
from genus.exports.selection import Selection, select_one
from genus.loader.read import expand_paths, read_table
from genus.project import Project
from genus.workbench.agreement import agreement, wilson_interval
from genus.workbench.verdicts import check_new_workbook, read_verdict

COLUMNS = ("sense", "gloss", "chain", VERDICT, "note")


@dataclass(frozen=True)
class Judgement:
    verdicts: int
    right: int
    unjudged: int
    precision: float
    interval: tuple[float, float]  # 95%; a chain that several judges saw counts once towards its width
    judges: dict[str, float]  # each file's precision
    spread: float | None  # their standard deviation
    common_chains: int
    agreement: float | None
    kappa: float | None


def write_samples(
    project: Project,
    folder: Path,
    selection: Selection | None = None,
    judges: int = 8,
    nouns: int = 52,
    common: int = 11,
    seed: int = 0,
) -> list[Path]:
    """A workbook for each judge, with `nouns` linked nouns, `common` of them the same for all."""
    if common > nouns:
        raise GenusError(f"A sample of {nouns} nouns cannot have {common} in common. Lower --common.")
    files = [folder / f"judge-{number}.xlsx" for number in range(1, judges + 1)]
    for file in files:
        check_new_workbook(file)
    selection = selection or Selection()
    part = select_one(project, selection)
    population = sorted({part.snapshot.nodes[link.child].lemma for link in part.word_links})
    needed = common + judges * (nouns - common)
    if needed > len(population):
        raise GenusError(
            f"The samples need {needed} nouns, and {len(population)} are linked. Lower --judges or --nouns."
        )
    chance = random.Random(seed)
    drawn = chance.sample(population, needed)
    folder.mkdir(parents=True, exist_ok=True)
    for place, file in enumerate(files):
        sample = drawn[:common] + drawn[common + place :: judges]
        chance.shuffle(sample)  # so that no judge can tell the common part
        rows = [
            (chain.sense.name, chain.sense.gloss, " → ".join(step.lemma for step in chain.steps))
            for noun in sample
            for chain in project.chain(noun, lang=part.snapshot.lang, marked=selection.marked)
            if chain.steps
        ]
        with replacing(file) as stream:
            write_sheet(stream, COLUMNS, list(dict.fromkeys(rows)), ("right", "wrong"))
    return files


def score_samples(paths: Sequence[Path], encoding: str = "utf-8") -> Judgement:
    """Read the judges' files, or folders of them."""
    chains: dict[tuple[str, str], list[bool]] = defaultdict(list)
    judges, unjudged = {}, 0
    for file in expand_paths(paths):
        table = read_table(file, {name: [name] for name in ("sense", "chain", VERDICT)}, encoding)
        marks = []
        for sense, chain, cell, line in table["sense", "chain", VERDICT, "line"].iter_rows():
            if (verdict := read_verdict(cell, file, line)) is None:
                unjudged += 1
            else:
                marks.append(verdict)
                chains[sense, chain].append(verdict)
        if marks:
            judges[str(file)] = statistics.fmean(marks)
    if not chains:
        raise GenusError("No chain has a verdict yet. Write right or wrong in the verdict column, and save.")
    right, verdicts = sum(map(sum, chains.values())), sum(map(len, chains.values()))
    return Judgement(
        verdicts,
        right,
        unjudged,
        right / verdicts,
        wilson_interval(right / verdicts, len(chains)),
        judges,
        statistics.stdev(judges.values()) if len(judges) > 1 else None,
        sum(len(marks) > 1 for marks in chains.values()),
        *agreement(list(chains.values())),
    )
