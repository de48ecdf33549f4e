import re
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

import pytest
from drafts import link
from showcase import publish

DOCS = Path(__file__).parent.parent / "docs"
# query: its parameters, a column, and what that column holds
ANSWERS = {
    "chain": ({"word": "crane"}, "sense", ["crane#1", "crane#2", "crane#3"]),
    "co_hyponyms": ({"word": "sedan"}, "co_hyponym", ["coupé#1", "taxi#1"]),
    "cluster_vote": ({"word": "sedan"}, "votes", [3, 1]),
    "decisions": ({}, "decision", ["accept truck#1 → vehicle#1"]),
    "definitions": ({"word": "port"}, "text", ["A town with a harbour.", "A sweet dark wine."]),
    "disagreements": ({}, "favourites", [["asymmetric: chair", "definition_classifier: car"]]),
    "evidence": ({"word": "sedan", "other": "car"}, "evidence", ["sedan#1 is a car"]),
    "hyponyms": ({"word": "bird"}, "hyponym", ["wader#1", "crane#1", "egret#1", "heron#1"]),
    "last_refresh": ({}, "sense", ["egret#1"]),
    "links_by_basis": ({"limit": 9}, "basis", ["own", "anchor", "decision", "thesaurus"]),
    "loose_ends": ({}, "sense", ["tube#1"]),
    "lowest_common_hypernym": ({"word": "sedan", "other": "crane"}, "other_sense", ["crane#2"]),
    "nouns_of_type": ({"type": "Vehicle", "limit": "2"}, "sense", ["car#1", "coupé#1"]),
    "polysemous": ({}, "word", ["crane", "houseboat", "port"]),
    "review_queue": ({"limit": 3}, "sense", ["wine#1", "wader#1", "car#1"]),
    "type_sizes": ({"limit": 1}, "type", ["Alcoholic Drink"]),
    "unlinked": ({}, "word", ["gadget", "chair", "tube"]),
}


@pytest.fixture(scope="module")
def project(module_project_dir):
    with publish(module_project_dir) as project:
        project.accept("truck", "vehicle")
    with publish(module_project_dir, more_links=[link("egret", "wader")]) as project:
        project.query("CREATE (:Word {lemma: 'sedan', lang: 'en'})-[:HAS_SENSE]->(:Sense)", write=True)
        yield project


@pytest.mark.parametrize("name", ANSWERS)
def test_answers(project, name):
    parameters, column, expected = ANSWERS[name]
    table = project.query(name, parameters)
    assert [row[table.columns.index(column)] for row in table.rows] == expected


def test_a_drawn_chain_is_the_listed_one(project):
    [[path]] = project.query("chain_drawn", {"word": "coupé"}).rows
    [[*_, chain]] = project.query("chain", {"word": "coupé"}).rows
    assert [node.get("lemma") or node["name"] for node in path[4::2]] == chain
    assert chain[:2] == ["car", "vehicle"]


def test_every_query_is_tested_and_documented():
    names = {file.name.removesuffix(".cypher") for file in (files("genus.cypher") / "cookbook").iterdir()}
    assert names == {*ANSWERS, "chain_drawn"}
    page = (DOCS / "cookbook.md").read_text(encoding="utf-8")
    assert [name for name in names if f"`{name}`" not in page] == []


@pytest.mark.parametrize(
    ("script", "first_line"),
    [("official_driver", "crane > wader > bird > Bird"), ("with_py2neo", "crane#1 > wader")],
)
def test_the_driver_examples(project, script, first_line):
    command = [sys.executable, DOCS / "examples" / f"{script}.py", project.path, "en", "crane"]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    assert len(lines) == 3
    assert lines[0].startswith(first_line)


def test_the_examples_on_the_python_page(project, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for code in re.findall(
        r"```python\n(.*?)```", (DOCS / "python.md").read_text(encoding="utf-8"), re.DOTALL
    ):
        exec(code, {})
    printed = capsys.readouterr().out
    assert "sedan#1 ['car', 'vehicle', 'Vehicle'" in printed
    assert "Beverage ['brandy#1', 'port#2', 'coffee#1']" in printed
    assert '"sedan"@en' in (tmp_path / "vehicles.ttl").read_text(encoding="utf-8")
