"""A refresh ends where a fresh load would, and shows readers nothing half done."""

import random
import shutil
import subprocess
import sys
import threading
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest
from drafts import WEIGHTS, contents, link, links_of, make_draft

import genus
from genus import GenusError
from genus.graph import connection, locking, staging

WORDS = ["ant", "bee", "cat", "dog", "eel", "fox", "gnu", "hen", "ibis", "jay"]
MEANINGS = ["Wild beast.", "Cooking pot.", "(obsolete) Small coin."]
ALGORITHMS = ["definition_classifier", "pattern", "inheritance", "thesaurus"]


def random_draft(seed, drift=0, lang="en"):
    """Each step of `drift` gives one more word other senses and evidence, and every third changes more."""
    senses, links, version = {}, [], dict.fromkeys(WORDS, 0)
    for step in range(1, drift + 1):
        version[random.Random(f"{seed} {step}").choice(WORDS)] = step
    for word in WORDS:
        choice = random.Random(f"{seed} {word} {version[word]}")
        senses[word] = choice.sample(MEANINGS, choice.randint(0, 3)) or [[]]
        for other in choice.sample([other for other in WORDS if other != word], 4):
            source = choice.choice([word, f"{word}#{choice.randint(1, len(senses[word]))}"])
            target, score = choice.choice([other, f"{other}#1"]), choice.choice([0.2, 0.6, 0.6, 0.9])
            links.append(link(source, target, score, choice.choice(ALGORITHMS), joint=choice.random() < 0.6))
    choice = random.Random(f"{seed} {drift // 3}")
    clusters = [(algorithm, choice.sample(WORDS, 4)) for algorithm in ("ngram", "distributional")]
    weights = replace(WEIGHTS, bias=drift // 6 / 10)
    return make_draft(senses, links, clusters, {choice.choice(WORDS): "Animal"}, lang, weights)


def decide_at_random(project, choice):
    with suppress(GenusError):  # a cycle, say, or a hidden word
        one, other = (choice.choice(project.senses(choice.choice(WORDS))) for _ in range(2))
        linked = choice.choice(sorted(links_of(project)))
        choice.choice(
            [
                lambda: project.accept(one.name, other.name),
                lambda: project.reject(*linked),
                lambda: project.set_main_sense(one.name),
                lambda: project.set_meaning(one.name),
                lambda: project.merge_senses(*(sense.name for sense in project.senses(one.lemma)[:2])),
                lambda: project.split_sense(one.name, [1]),
                lambda: project.hide_sense(one.name),
                lambda: project.reword_sense(one.name, f"As {one.name} was reworded."),
                lambda: project.undo(),
            ]
        )()


def seen_by_readers(project):
    senses = project.query("MATCH (sense:Sense) RETURN sense ORDER BY sense.id").rows
    label = "" if staging.MOST_EDGES_AT_ONCE else ":Sense"
    owners = project.query(f"MATCH ()-[:HAS_SENSE]->(sense{label}) RETURN sense.id ORDER BY sense.id").rows
    return senses, owners, links_of(project)


def wipe(project):
    project.query("MATCH (node) DETACH DELETE node", write=True)


@pytest.fixture
def project(project_dir):
    with genus.Project(project_dir) as project:
        yield project


@pytest.mark.parametrize("seed", range(3))
def test_refreshes_and_decisions_end_where_a_fresh_load_does(project, seed):
    choice, last = random.Random(seed), 3 + seed % 5
    for drift in range(last + 1):
        project.load_draft(random_draft(seed, drift))
        decide_at_random(project, choice)
    refreshed = contents(project)
    assert [fault for fault in project.check() if fault.kind == "cycle"] == []
    wipe(project)
    shutil.rmtree(project.cache)
    project.load_draft(random_draft(seed, last))
    assert contents(project) == refreshed


def test_the_order_of_a_drafts_rows_does_not_matter(project):
    draft = random_draft(7)
    project.load_draft(draft)
    first = contents(project)
    wipe(project)
    shutil.rmtree(project.path / "senses")
    tables = "words", "senses", "definitions", "candidates", "memberships"
    project.load_draft(replace(draft, **{name: getattr(draft, name).reverse() for name in tables}))
    assert contents(project) == first


def test_only_what_differs_is_written_and_reported(project):
    project.load_draft(make_draft(links=[link("oak", "tree"), link("elm", "tree"), link("ash", "dust")]))
    changes = project.load_draft(
        make_draft(links=[link("oak", "tree"), link("elm", "tree", 0.8), link("ash", "tree")])
    )
    assert changes.written == {
        **dict.fromkeys(["words removed", "senses removed"], 1),
        **dict.fromkeys(["candidates added", "candidates changed", "candidates removed"], 1),
    }
    assert [(move.sense, move.before, move.after) for move in changes.moves] == [
        ("ash#1", ["dust#1"], ["tree#1"])
    ]
    assert project.query("MATCH (r:Refresh) RETURN r.senses, r.after").rows == [[["ash#1"], ["tree#1"]]]


@pytest.mark.parametrize("huge", [False, True])
def test_readers_see_the_old_taxonomy_until_the_new_is_published(project, monkeypatch, huge):
    if huge:
        monkeypatch.setattr(staging, "MOST_EDGES_AT_ONCE", 0)
    project.load_draft(random_draft(1))
    old, seen, write = seen_by_readers(project), [], connection.Graph.write

    def write_and_look(graph, name, /, **parameters):
        rows = write(graph, name, **parameters)
        seen.append(seen_by_readers(project))
        return rows

    monkeypatch.setattr(connection.Graph, "write", write_and_look)
    project.load_draft(random_draft(2))
    new = seen_by_readers(project)
    assert old != new
    assert seen == [old] * seen.count(old) + [new] * seen.count(new)


KILLED_RUN = """
import os, sys, genus, test_refresh
from genus.graph import connection
for kind in connection.Graph, connection.Transaction:
    def write(self, name, /, write=kind.write, **parameters):
        rows = write(self, name, **parameters)
        if name == sys.argv[2]:
            os.kill(os.getpid(), 9)
        return rows
    kind.write = write
genus.Project(sys.argv[1]).load_draft(test_refresh.random_draft(2))
"""


@pytest.mark.parametrize("moment", ["stage/add_candidates", "consensus/choose", "publish/taxonomy"])
def test_a_killed_refresh_leaves_the_taxonomy_whole_and_the_next_writer_recovers(project, moment):
    project.load_draft(random_draft(1))
    old, whole = seen_by_readers(project), contents(project)
    run = subprocess.run([sys.executable, "-c", KILLED_RUN, project.path, moment], cwd=Path(__file__).parent)
    assert run.returncode in (-9, 9)
    assert seen_by_readers(project) == old
    project.add_type("Pet", "Animal", dry_run=True)
    assert contents(project) == whole


def test_edits_by_hand_are_found_by_check_and_mended_by_a_refresh(project):
    draft = make_draft(links=[link("oak", "tree"), link("tree", "plant")], anchors={"plant": "Plant"})
    project.load_draft(draft)
    whole = contents(project)
    oak = (
        "MATCH (oak:Sense {lemma: 'oak'}), (tree:Sense {lemma: 'tree'}), (car:SemanticType {name: 'Vehicle'})"
    )
    for edit, found in [
        ("CREATE (tree)-[:IS_A]->(oak)", "cycle"),
        ("CREATE (oak)-[:IS_A]->(car)", "contradictory types"),
        ("DETACH DELETE tree", "broken chain"),
        ("MATCH (word)-[:HAS_SENSE]->(tree) DETACH DELETE word", "broken chain"),
    ]:
        project.query(f"{oak} {edit}", write=True)
        assert found in [fault.kind for fault in project.check() if not fault.warning]
        project.load_draft(draft)
        assert (contents(project), project.check()) == (whole, [])


def test_other_peoples_nodes_and_other_languages_stay_untouched(project):
    word = "(a:Word {lemma: 'cat', lang: 'en', id: 'word:en:cat'})"
    theirs = word + "-[r:IS_A]->(b:Sense:Revised:Decision {lang: 'en'})"
    project.query(f"CREATE {theirs}", write=True)
    project.load_draft(random_draft(3, lang="es"))
    spanish = [row for row in contents(project) if "'es'" in row], links_of(project, "es")
    project.load_draft(random_draft(1))
    project.load_draft(make_draft(links=[link("oak", "tree")]))
    assert ([row for row in contents(project) if "'es'" in row], links_of(project, "es")) == spanish
    assert project.query(f"MATCH {theirs} RETURN size(keys(a) + keys(b) + labels(a) + labels(b))").rows == [
        [8]
    ]
    with pytest.raises(GenusError, match="--lang: en, es"):
        project.chain("oak")


def test_another_project_cannot_overwrite_a_language(project, tmp_path):
    project.load_draft(random_draft(1))
    with genus.Project(tmp_path / "other") as other, pytest.raises(GenusError, match="another project"):
        other.load_draft(random_draft(2))


def test_a_second_writer_is_refused_in_the_project_and_waits_on_the_server(project, monkeypatch):
    project.load_draft(make_draft(links=[link("oak", "tree")]))
    monkeypatch.setattr(locking, "PATIENCE_SECONDS", 0.1)
    with project.writing(), pytest.raises(GenusError, match="Another Genus command"):
        project.reject("oak", "tree")
    writer = threading.Thread(target=project.reject, args=("oak", "tree"))
    with locking.graph_lock(project.graph):
        writer.start()
        writer.join(1)
        project.graph.write("schema/distrust", lang="es")  # the holder itself can still write
        assert writer.is_alive()
    writer.join()
    assert links_of(project) == {}


def test_newer_formats_are_refused(project):
    project.load_draft(draft := random_draft(1))
    for file, text in (project.cache / "format", "2"), (project.path / "genus.toml", "format = 2"):
        before = file.read_text()
        file.write_text(text)
        with pytest.raises(GenusError, match=r"format 2.*Upgrade"):
            project.load_draft(draft)
        file.write_text(before)
    project.graph.write("schema/record_tally", counted={"format": 2})
    with pytest.raises(GenusError, match=r"format 2.*Upgrade"):
        genus.Project(project.path).chain("ant")
