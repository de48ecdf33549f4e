"""What Genus 0.1.0 wrote opens whole, and the calls in its manual work. released/make.py wrote the files."""

import json
import shutil
from collections import defaultdict
from pathlib import Path
from zipfile import ZipFile

import neo4j
import pytest
from drafts import links_of

import genus
from genus.errors import GenusError
from genus.graph.results import Verdict
from genus.server import address, private_server

RELEASED = Path(__file__).parent / "released" / "0.1.0"
SHOWN = json.loads((RELEASED / "shown.json").read_bytes())
GLOSSES = {name: gloss for name, gloss, _ in SHOWN["senses"] if gloss}
DECIDED = {
    ("crane#2", "device#1"),
    ("port#1", "Location"),
    ("port#2", "drink#1"),
    ("port#2", "liquor#1"),
    ("bass#1", "device#1"),
    ("mallet#1", "tool#1"),
    ("tequila#1", "liquor#1"),
    ("vodka#1", "liquor#1"),
    ("derrick#1", "Hoist"),
    ("oboe#1", "flute#1"),
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """The released project with its cache, and its backup restored into a server of its own."""
    folder = tmp_path_factory.mktemp("released")
    with ZipFile(RELEASED / "project.zip") as archive:
        archive.extractall(folder)
    try:
        private_server(folder).restore(RELEASED / "backup.zip", folder)
        with genus.Project(folder) as project:
            yield project
    finally:
        private_server(folder).stop()


def assert_numbers_keep_their_meanings(project):
    """A number may be retired only when its definition has joined another old sense of the word."""
    now = defaultdict(dict)
    for lemma in {name.rpartition("#")[0] for name in GLOSSES}:
        for report in project.explain(lemma).senses:
            texts = {report.sense.gloss, *(definition.text for definition in report.definitions)}
            now[lemma][report.sense.name] = texts
    for name, gloss in GLOSSES.items():
        senses = now[name.rpartition("#")[0]]
        if name in senses:
            assert gloss in senses[name], name
        else:
            assert any(gloss in texts and GLOSSES.get(other) in texts for other, texts in senses.items()), (
                name
            )


def assert_decisions_hold(project):
    statuses = {one.id: one.status for one in project.decisions(undone=True)}
    assert {one["id"]: one["status"] for one in SHOWN["decisions"]}.items() <= statuses.items()
    links = links_of(project)
    assert {pair for pair, link in links.items() if link["basis"] == "decision"} >= DECIDED
    assert not {("kale#1", "cabbage#1"), ("café#1", "building#1"), ("mole#3", "Animal")} & set(links)
    assert {hypernym for _, hypernym in links if hypernym.startswith("crane#")} <= {"crane#2"}
    assert project.senses("mole")[0].gloss == "A dark spot on the skin."
    assert project.sense("crane#4").gloss == "A paper figure folded in the shape of a bird."
    assert len(project.explain("jack").senses[0].definitions) == 2
    robins = {one.sense.name: [d.text for d in one.definitions] for one in project.explain("robin").senses}
    assert robins == {"robin#1": ["A small bird with a red breast."], "robin#2": ["A small songbird."]}
    assert project.semantic_type("Hoist").parents == ["Machine"]
    assert [fault.kind for fault in project.check() if not fault.warning] == []


def test_the_backup_reads_as_it_did(project):
    assert set(links_of(project)) == {(name, one) for name, _, parents in SHOWN["senses"] for one in parents}
    assert [vars(decision) for decision in project.decisions(undone=True)] == SHOWN["decisions"]
    assert [step.name for step in project.chain("port#2")[0].steps][:1] == ["drink#1"]
    assert_numbers_keep_their_meanings(project)
    assert_decisions_hold(project)


def test_links_are_decided_before_a_refresh_and_senses_after_it(project):
    before = links_of(project)
    outcome = project.accept("limousine#1", "vehicle#1")
    assert "genus refresh" in outcome.changes[0].notices[-1]
    project.reject("cognac#1", "brandy#1")
    assert set(before) ^ set(links_of(project)) == {
        ("limousine#1", "automobile#1"),
        ("limousine#1", "vehicle#1"),
        ("cognac#1", "brandy#1"),
    }
    with pytest.raises(GenusError, match="cycle"):
        project.decide([Verdict("cello#1", "violin#1", True), Verdict("violin#1", "cello#1", True)])
    with pytest.raises(GenusError, match="Run `genus refresh` first"):
        project.set_main_sense("port#2")
    assert_decisions_hold(project)


def test_a_refresh_keeps_each_number_and_decision_on_its_meaning(project):
    recorded = (project.path / "decisions.jsonl").read_text(encoding="utf-8")
    project.refresh()
    assert_numbers_keep_their_meanings(project)
    assert_decisions_hold(project)
    assert (project.path / "decisions.jsonl").read_text(encoding="utf-8") == recorded
    assert project.set_main_sense("port#2").decisions[0].status == "in effect"
    project.undo()


def test_the_files_alone_rebuild_the_graph(project):
    project.query("MATCH (node) DETACH DELETE node", write=True)
    shutil.rmtree(project.path / "senses")
    with ZipFile(RELEASED / "backup.zip") as archive:
        archive.extractall(project.path, ["genus.toml", "decisions.jsonl", "senses/en.tsv"])
    project.refresh()
    assert_numbers_keep_their_meanings(project)
    assert_decisions_hold(project)


def test_the_manuals_reading_and_building_calls(project):
    from genus.graph.results import Chain

    chain = project.chain("derrick", lang="en", marked=False)[0]
    assert isinstance(chain, Chain)
    assert (chain.sense.name, chain.steps[0].lemma, chain.semantic_type) == ("derrick#1", "Hoist", "Hoist")
    assert "oboe" in [one.lemma for one in project.hyponyms("flute", depth=1, limit=None)]
    [example] = project.examples("tequila", limit=1)
    assert example.source.name == "corpus.txt" and "tequila" in example.text.lower()
    assert "Hoist" in [type.name for type in project.semantic_types()] and project.stats()["en"]["senses"]
    assert project.query("RETURN $one", {"one": 1}, write=False).rows == [[1]]
    assert project.query("chain", {"word": "derrick"}).rows
    singers = project.path / "sources" / "singers.tsv"
    assert [source.path for source in project.remove_sources(singers)] == [singers]
    others = dict.fromkeys(["corpus", "thesaurus", "terms", "ontology", "method"])
    project.load("en", dictionary=singers, **others)
    assert singers in [source.path for source in project.sources()]
    server = address(project.path)
    with neo4j.GraphDatabase.driver(server.uri, auth=(server.username, server.password)) as driver:
        assert driver.execute_query("RETURN 1", database_=server.database).records[0][0] == 1


def test_the_manuals_deciding_calls(project):
    trial = {"by": "Ana", "note": "a trial", "dry_run": True}
    [[member, *_], *_] = project.query("MATCH (word)-[:MEMBER_OF]->() RETURN word.lemma, word.id").rows
    algorithm = project.run("decisions/cluster", lang="en", lemma=member, hypernym=None)[0]["algorithm"]
    outcomes = [
        project.accept("port#1", type="Building", **trial),
        project.reject("oboe", "flute", **trial),
        project.decide([Verdict("oboe", "violin#1", True)], **trial),
        project.accept_cluster(member, "mallet", algorithm, **trial),
        project.add_sense("port", "A socket.", **trial),
        project.merge_senses("port#1", "port#2", **trial),
        project.split_sense("jack#1", [2], **trial),
        project.set_main_sense("port#2", **trial),
        project.set_meaning("port#2", **trial),
        project.add_type("Winch", "Hoist", **trial),
        project.move_type("Hoist", "Device", **trial),
        project.anchor("Hoist", "jack#1", **trial),
    ]
    assert {outcome.decisions[0].status for outcome in outcomes} == {"in effect"}
    assert project.undo(project.decisions()[-1].id, **trial).nouns == 1


def test_the_manuals_exports_and_workbench(project, tmp_path):
    from genus.exports.export import export
    from genus.exports.selection import Selection
    from genus.workbench.gold import score_against
    from genus.workbench.judging import score_samples, write_samples
    from genus.workbench.review import queue, read_review, write_review
    from genus.workbench.slots import shared_types

    export(project, "skos", tmp_path / "machines.ttl", Selection(under="Machine", min_confidence=0.8))
    assert "derrick" in (tmp_path / "machines.ttl").read_text(encoding="utf-8")
    [group] = shared_types(project, ["derrick"]).groups
    assert (group.semantic_type, [noun.sense for noun in group.members]) == ("Hoist", ["derrick#1"])
    assert write_review(project, tmp_path / "queue.xlsx") == len(queue(project)) > 0
    with pytest.raises(GenusError, match="has no verdict"):
        read_review(project, tmp_path / "queue.xlsx")
    assert all(map(callable, [score_against, score_samples, write_samples]))


def test_the_manuals_corpus_extractors(project, tmp_path):
    import polars as pl

    from genus.extractors import asymmetric, distributional, ngram, pattern
    from genus.extractors.counting import count_corpus, noun_vectors
    from genus.loader.corpus.store import list_shards
    from genus.loader.language import load_language
    from genus.loader.workers import Workers

    with Workers() as workers:
        counts = count_corpus(
            list_shards(project.cache / "en"), load_language("en"), {"rum"}, workers, tmp_path
        )
    assert "rum" in counts.nouns.select("lemma", "frequency")["lemma"]
    for clusters in distributional.cluster(counts), ngram.cluster(counts):
        assert {"cluster", "lemma"} <= set(clusters.columns)
    no_links = pl.DataFrame(schema={"lemma": pl.String, "hypernym": pl.String})
    for pairs in asymmetric.pairs(counts), pattern.pairs(counts, no_links):
        assert {"lemma", "hypernym", "score", "evidence"} <= set(pairs.columns)
    lemmas, vectors = noun_vectors(counts)
    assert len(lemmas) == len(vectors)
