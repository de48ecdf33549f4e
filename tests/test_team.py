"""Several people on one taxonomy: whose decision holds, and who reviews what."""

import csv

import pytest
from drafts import links_of
from showcase import publish, run

from genus.decisions.conflicts import Conflict
from genus.graph.results import Verdict
from genus.loader.read import read_table
from genus.workbench.queues import doubts
from genus.workbench.review import read_review
from genus.workbench.team import Team


@pytest.fixture(scope="module")
def published(module_project_dir):
    with publish(module_project_dir) as project:
        yield project


@pytest.fixture
def project(undoing):
    return undoing


def sheet(path, *rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("sense", "hypernym", "verdict", "reviewer"), *rows])
    return path


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (("accept", "heron", "wader"), ("reject", "heron", "wader")),
        (("accept", "heron", "wader"), ("accept", "heron", "bird")),
        (("reject", "heron", "wader"), ("accept", "heron", "wader")),
        (("accept", "heron", "wader"), ("hide_sense", "wader")),
        (("set_main_sense", "port#2"), ("order_senses", "port#1", "port#2")),
        (("reword_sense", "sedan", "A saloon."), ("reword_sense", "sedan", "A car.")),
        (("move_type", "Bird", "Entity"), ("move_type", "Bird", "Animal")),
    ],
)
def test_no_one_overrules_another_without_confirming(project, first, second):
    def decide(call, **options):
        return getattr(project, call[0])(*call[1:], **options)

    [hers] = decide(first, by="Ana").decisions
    links = links_of(project)
    for unconfirmed in False, ["another id"]:
        with pytest.raises(Conflict, match="Ana") as refusal:
            decide(second, by="Ben", overrule=unconfirmed)
    assert refusal.value.decisions == project.decisions() == [hers]
    assert links_of(project) == links
    assert "would overrule Ana" in decide(second, by="Ben", dry_run=True).changes[0].notices[0]
    decide(second, by="Ben", overrule=[hers.id])
    assert [made.status for made in project.decisions()] == ["superseded", "in effect"]


def test_agreeing_and_changing_ones_own_mind_need_no_confirming(project):
    project.reject("heron", "wader", by="Ana")
    project.accept("heron", "wader", by="ana")
    project.accept("heron", "wader", by="Ben")
    project.unsure("heron", "wader", by="Cai")
    assert [made.status for made in project.decisions()] == ["superseded"] * 2 + ["in effect"] * 2
    assert links_of(project)["heron#1", "wader#1"]["basis"] == "decision"


def test_a_bare_undo_takes_back_ones_own(project, capsys):
    project.accept("heron", "wader", by="Ana")
    [his] = project.accept("truck", "vehicle", by="Ben").decisions
    assert "heron#1" in run(project, capsys, "undo", "--by", "Ana")
    with pytest.raises(Conflict, match="Ben"):
        project.undo(his.id, by="Ana")
    assert "Undid" in run(project, capsys, "undo", his.id, "--by", "Ana", "--overrule")


def test_cypher_overrules_another_only_when_told_to(project):
    project.accept("heron", "wader", by="Ana")
    given = {"sense": "heron#1", "hypernym": "wader#1", "by": "Ben"}
    [[answer]] = project.query("decide", given | {"verdict": "reject"}, write=True).rows
    assert answer.startswith("refused: it would overrule Ana")
    assert project.query("decide", given | {"verdict": "reject anyway"}, write=True).rows == [["recorded"]]
    assert project.decisions()[-1].summary == "reject heron#1 → wader#1"


@pytest.mark.parametrize("way", ["python", "cypher", "sheet"])
def test_two_people_each_accept_one_of_two_parents(project, tmp_path, way):
    def accept(parent, by):
        if way == "python":
            project.accept("houseboat", parent, by=by)
        elif way == "sheet":
            read_review(project, sheet(tmp_path / "one.csv", ("houseboat#1", parent, "accept", by)))
        else:
            given = {"verdict": "accept", "sense": "houseboat#1", "hypernym": parent, "by": by}
            project.query("decide", given, write=True)
        project.accept("heron", "wader")  # any write applies what the file says
        links = links_of(project)
        return [links["houseboat#1", name]["basis"] for name in ("building#1", "vehicle#1")]

    assert accept("building#1", "Ana") == ["decision", "own"]
    assert accept("vehicle#1", "Ben") == ["decision", "decision"]


def test_a_request_sent_twice_is_recorded_once(project):
    verdicts = [Verdict("heron", "wader", True), Verdict("truck", "vehicle", False)]
    first, second = (project.decide(verdicts, key="one request").decisions for _ in range(2))
    assert first == second == project.decisions()


def test_doubts_last_until_a_second_person_settles_them(project, tmp_path, capsys):
    project.accept("heron", "wader", by="Ana")
    file = sheet(
        tmp_path / "ben.csv", ("heron#1", "wader#1", "no", "Ben"), ("wine#1", "liquor#1", "?", "Ben")
    )
    with pytest.raises(Conflict, match="Ana"):
        read_review(project, file)
    run(project, capsys, "review", "--input", file, "--overrule")
    assert [link["opinions"] for link in doubts(project)] == [
        ["Ben: unsure wine#1 → liquor#1"],
        ["Ana: accept heron#1 → wader#1", "Ben: reject heron#1 → wader#1"],
    ]
    assert "wine#1 " not in run(project, capsys, "review", "--limit", 1)
    assert "Ben: unsure" in run(project, capsys, "review", "--doubts")
    project.reject("heron", "wader", by="Cai")
    project.accept("wine", "beverage", by="Ana")
    assert doubts(project) == []
    assert read_review(project, file).decisions == []


def test_reviewers_sheets_hold_different_links(project, tmp_path, capsys):
    senses = []
    for name in "Ana", "Ben":
        run(project, capsys, "review", "--output", tmp_path / f"{name}.xlsx", "--limit", 4, "--by", name)
        rows = read_table(tmp_path / f"{name}.xlsx", {"sense": [], "reviewer": []})
        assert set(rows["reviewer"]) == {name}
        senses.append(set(rows["sense"]))
    assert len(senses[0]) == 4 and senses[1] and senses[0].isdisjoint(senses[1])
    run(project, capsys, "team", "remove", "Ana")
    run(project, capsys, "team", "remove", "Ben")
    assert Team(project.path).taken_by_others("en", "Cai") == set()
