import csv
import json

import pytest
from drafts import links_of
from hypothesis import given, settings
from hypothesis import strategies as st
from showcase import AWKWARD, publish, run

from genus.errors import GenusError
from genus.exports.selection import Selection
from genus.loader.read import read_table
from genus.workbench.agreement import agreement, wilson_interval
from genus.workbench.gold import score_against
from genus.workbench.judging import score_samples, write_samples
from genus.workbench.review import read_review, write_review
from genus.workbench.slots import shared_types


@pytest.fixture(scope="module")
def published(module_project_dir):
    with publish(module_project_dir) as project:
        yield project


@pytest.fixture
def project(undoing):
    return undoing


def save(path, *rows):
    """As a Spanish Excel saves CSV."""
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, delimiter=";").writerows(rows)
    return path


def sheet(path, *columns):
    return read_table(path, {name: [] for name in columns}).select(columns).rows()


def test_types_picks_the_senses_that_fit(project, tmp_path, capsys):
    (tmp_path / "objects.txt").write_text("brandy\nport\ncoffee\nsedan\ngadget\nmead\n")
    shared = json.loads(run(project, capsys, "types", tmp_path / "objects.txt", "--json"))
    (group,) = shared["groups"]
    assert group["semantic_type"] == "Beverage"
    assert {noun["sense"] for noun in group["members"]} == {"brandy#1", "port#2", "coffee#1"}
    assert [noun["sense"] for noun in shared["outliers"]] == ["sedan#1"]
    assert (shared["untyped"], shared["unknown"]) == (["gadget"], ["mead"])


@pytest.mark.parametrize(
    ("nouns", "types"),
    [
        (["crane", "heron"], {"Bird"}),
        (["crane", "truck"], {"Machine"}),
        (["brandy"], {"Alcoholic Drink"}),
        (["heron", "wader", "brandy", "wine"], {"Bird", "Alcoholic Drink"}),
        (["brandy", "wine", "port", "liquor", *AWKWARD, "coffee"], {"Beverage"}),
        (["brandy", "wine", "liquor", "crane", "truck"], {"Alcoholic Drink"}),  # not crane the machine
        (["mead"], set()),
    ],
)
def test_shared_types(project, nouns, types):
    assert {group.semantic_type for group in shared_types(project, nouns).groups} == types


def test_a_subtree_goes_out_and_its_verdicts_come_back(project, tmp_path, capsys):
    run(project, capsys, "review", "--output", tmp_path / "wine.xlsx", "--under", "wine")
    rows = sheet(tmp_path / "wine.xlsx", "sense", "hypernym")
    assert {sense for sense, _ in rows} == {"port#2", *(f"{word}#1" for word in AWKWARD)}
    marks = [("Yes", ""), ("reject", ""), ("", "Beverage"), ("", "")]
    filled = [(*row, *mark) for row, mark in zip(rows, marks, strict=True)]
    file = save(tmp_path / "wine.csv", ("Sense", "Hypernym", "Verdict", "Correction"), *filled)
    assert len(read_review(project, file, dry_run=True).decisions) == 3
    assert project.decisions() == []
    for _ in "twice", "over":
        run(project, capsys, "review", "--input", file, "--by", "Ana")
    assert [decision.by for decision in project.decisions()] == ["Ana"] * 3
    links = links_of(project)
    assert links[rows[0]]["basis"] == links[rows[2][0], "Beverage"]["basis"] == "decision"
    assert rows[1] not in links
    assert links[rows[3]]["basis"] == "own"


def test_both_parents_of_a_sense_can_be_accepted(project, tmp_path):
    rows = [("houseboat#1", parent, "accept") for parent in ("vehicle#1", "building#1")]
    file = save(tmp_path / "two.csv", ("sense", "hypernym", "verdict"), *rows)
    read_review(project, file)
    assert [links_of(project)[row[:2]]["basis"] for row in rows] == ["decision"] * 2
    assert read_review(project, file).decisions == []


@pytest.mark.parametrize(
    "row",
    [
        ("heron#1", "wader#1", "x", ""),
        ("heron#1", "wader#1", "", "crane"),
        ("heron#1", "wader#1", "yes", "bird"),
    ],
)
def test_one_bad_row_stops_the_whole_sheet(project, tmp_path, row):
    header = "sense", "hypernym", "verdict", "correction"
    with pytest.raises(GenusError, match=r"bad\.csv, line 3"):
        read_review(project, save(tmp_path / "bad.csv", header, ("truck#1", "vehicle#1", "yes", ""), row))
    assert project.decisions() == []


def test_a_sheet_is_repeatable_and_never_overwritten(project, tmp_path):
    files = [tmp_path / name for name in ("one.xlsx", "two.xlsx", "queue.xlsx")]
    assert [write_review(project, file, sample=5) for file in files[:2]] == [5, 5]
    assert sheet(files[0], "sense", "hypernym") == sheet(files[1], "sense", "hypernym")
    write_review(project, files[2], limit=1)
    assert sheet(files[2], "sense", "hypernym") == [("wine#1", "liquor#1")]
    with pytest.raises(GenusError, match="exists"):
        write_review(project, files[0])


def test_judges_share_a_common_part_and_get_every_chain(project, tmp_path):
    files = write_samples(project, tmp_path, judges=3, nouns=9, common=2)
    samples = [sheet(file, "sense", "chain") for file in files]
    nouns = [{sense.rpartition("#")[0] for sense, _ in sample} for sample in samples]
    assert [len(some) for some in nouns] == [9] * 3
    assert (len(set.intersection(*nouns)), len(set.union(*nouns))) == (2, 23)
    for sample, some in zip(samples, nouns, strict=True):
        assert len(sample) == sum(len(project.chain(noun)) for noun in some)
    with pytest.raises(GenusError, match="No chain has a verdict"):
        score_samples([tmp_path])


def test_judges_figures(project, tmp_path, capsys):
    for judge, marks in ("ana", "yynn"), ("bo", "ynny"):
        rows = [(f"w{place}#1", "chain", mark) for place, mark in enumerate(marks[:3])]
        own = [(f"{judge}#1", "chain", marks[3]), (f"{judge}#2", "chain", "y" * (judge == "ana"))]
        save(tmp_path / f"{judge}.csv", ("sense", "chain", "verdict"), *rows, *own)
    score = score_samples([tmp_path])
    assert (score.right, score.verdicts, score.unjudged, score.common_chains) == (5, 9, 1, 3)
    assert (score.agreement, score.kappa, score.spread) == pytest.approx((2 / 3, 1 / 3, 0.1 / 2**0.5))
    assert "Precision 55.6%" in run(project, capsys, "evaluate", "judges", tmp_path)


def test_wilson_interval():
    assert wilson_interval(0.5, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)


@settings(derandomize=True, max_examples=50)
@given(st.lists(st.lists(st.booleans(), min_size=2, max_size=8), min_size=1))
def test_agreement_is_blind_to_which_verdict_is_which(items):
    observed, kappa = agreement(items)
    assert agreement([[not verdict for verdict in item] for item in items]) == pytest.approx(
        (observed, kappa)
    )
    assert kappa is None or kappa <= observed + 1e-9


def test_score_against_gold(project, tmp_path):
    pairs = ["sedan car", "taxi car", "truck lorry", "lorry vehicle", "heron fish"]
    file = save(tmp_path / "gold.csv", ("word", "hypernym"), *map(str.split, pairs))
    score = score_against(project, file)
    assert (score.gold_words, score.links, score.from_thesaurus, score.coverage) == (5, 4, 1, 0.8)
    assert (score.precision, score.recall, score.ancestor_precision) == (0.5, 0.4, 0.75)
    assert score_against(project, file, Selection(new_only=True)).links == 3
