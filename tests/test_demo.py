"""The whole pipeline, from the shipped example to chains in a real Neo4j."""

import json
import subprocess
import sys

import pytest

from genus import Project
from genus.extractors.registry import EXTRACTORS


def genus(folder, *arguments):
    line = [sys.executable, "-m", "genus", *map(str, arguments)]
    return subprocess.run(line, cwd=folder, capture_output=True, encoding="utf-8")


@pytest.fixture(scope="module")
def demo(module_project_dir):
    run = genus(module_project_dir, "demo")
    assert run.returncode == 0, run.stderr
    assert "sedan#1" in run.stdout and "[Vehicle]" in run.stdout
    with Project(module_project_dir / "genus-demo") as project:
        yield project


@pytest.mark.parametrize(
    ("word", "types"),
    [
        ("sedan", ["Automobile", "Furniture"]),
        ("lettuce", ["Plant", "Money"]),
        ("cognac", ["Alcoholic Drink"]),
        ("hepatitis", ["Illness"]),
        ("colitis", ["Illness"]),
        ("tequila", ["Alcoholic Drink"]),
        ("cellist", ["Human"]),
        ("chauffeur", ["Human"]),
    ],
)
def test_chains_reach_the_right_types(demo, word, types):
    assert [chain.semantic_type for chain in demo.chain(word)] == types


def test_weak_guesses_stay_candidates(demo):
    chains = [demo.chain(word)[0] for word in ("museum", "wall")]
    assert all(step.is_type for chain in chains for step in chain.steps)


def test_each_sense_has_its_own_chain(demo):
    assert {chain.semantic_type for chain in demo.chain("crane")} == {"Bird", "Machine"}


def test_every_extractor_speaks_and_the_graph_is_sound(demo):
    query = "MATCH ()-[x:CANDIDATE_IS_A]->() RETURN x.algorithm UNION MATCH (x:Cluster) RETURN x.algorithm"
    assert {row[0] for row in demo.query(query).rows} == {*EXTRACTORS, "ranker", "thesaurus"}
    assert demo.check() == []


def test_classify_ranks_seen_and_unseen_terms(demo):
    (demo.path / "terms.txt").write_text("Cognac\nlaryngitis\nplum brandy\nzzz\n")
    answers = json.loads(genus(demo.path, "classify", "terms.txt", "--json").stdout)
    ranked = {answer["term"]: [one["hypernym"] for one in answer["hypernyms"]] for answer in answers}
    assert ranked["Cognac"][:2] == ranked["plum brandy"][:2] == ["brandy", "liquor"]
    assert "drink" in ranked["Cognac"]  # the noun of a type above the anchor
    assert ranked["laryngitis"][0] == "inflammation"
    assert ranked["zzz"] == []


def test_the_demo_keeps_out_of_a_real_project(tmp_path):
    (tmp_path / "genus.toml").write_text("")
    run = genus(tmp_path, "--project", ".", "demo")
    assert run.returncode == 1 and "is a project already" in run.stderr
    assert not (tmp_path / "example").exists()
