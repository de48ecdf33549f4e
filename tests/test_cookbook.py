import re
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

import pytest
from drafts import link
from playwright.sync_api import expect
from showcase import publish

from genus.cypher import named_queries, statement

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


def test_the_way_down_passes_through_types(project):
    below = ["bird#1", "wader#1", "crane#1", "egret#1", "heron#1"]
    assert [row[0] for row in project.query("hyponyms", {"word": "animal"}).rows] == below
    assert [one.name for one in project.hyponyms("animals", depth=3)] == below
    assert [(one.name, one.hyponyms, one.hypernym) for one in project.hyponyms("animal")] == [
        ("bird#1", 1, "Bird")
    ]
    assert [one.name for one in project.hyponyms("drink")] == [
        "coffee#1",
        "liquor#1",
    ]  # beverage is its synonym
    for word, sister in ("coffee", "liquor#1"), ("liquor", "coffee#1"):
        assert [row[1] for row in project.query("co_hyponyms", {"word": word}).rows] == [sister]


def test_every_query_answers_with_the_starting_parameters(project):
    [parameters] = project.run("web/browser_parameters")
    assert (parameters["lang"], parameters["other"], parameters["type"]) == ("en", "car", "Vehicle")
    empty = [
        name for name in named_queries() if name != "decide" and not project.query(name, parameters).rows
    ]
    assert set(empty) <= {"hyponyms", "definitions"}  # its clustered nouns are undefined leaves


def test_browser_starts_on_the_projects_word_and_draws_its_cluster(tab, project, shared_server):
    def run(command):
        tab.get_by_test_id("activeEditor").click()
        tab.keyboard.insert_text(" ".join(re.sub("//.*", "", command).split()))
        tab.get_by_test_id("editor-Run").click()

    tab.goto(shared_server.status().browser_url)
    tab.get_by_test_id("password").fill(shared_server.password())
    tab.get_by_test_id("connect").click()
    expect(tab.get_by_test_id("stream")).to_contain_text('"word": "coupé"')
    tab.locator("pre.runnable", has_text="RETURN path").first.click()
    expect(tab.get_by_test_id("activeEditor")).to_contain_text("RETURN path")
    tab.get_by_test_id("editor-Run").click()
    node = tab.locator("g.node", has_text="Vehicle").filter(has=tab.locator('circle[fill="#3E7D4F"]'))
    expect(node).to_have_count(1)

    run(":param word => 'sedan'")
    expect(tab.get_by_test_id("frame").first).to_contain_text("Successfully set")
    run(statement("cookbook/cluster_drawn"))
    drawing = tab.get_by_test_id("frame").first
    expect(drawing.locator("g.node", has=tab.locator('circle[fill="#2F6F8F"]'))).to_have_text("car #1")
    expect(drawing.locator("g.relationship", has_text="3")).to_have_count(1)
    expect(drawing.locator("g.relationship")).to_have_count(
        6
    )  # three members, two votes and the winner's sense


def test_every_query_is_tested_and_documented():
    names = {file.name.removesuffix(".cypher") for file in (files("genus.cypher") / "cookbook").iterdir()}
    assert names == {*ANSWERS, "chain_drawn", "cluster_drawn"}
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
