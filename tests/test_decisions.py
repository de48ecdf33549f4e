"""People's decisions: they take effect at once, and nothing loses them."""

import json
import shutil

import pytest
from drafts import link, links_of, make_draft

import genus
from genus import GenusError
from genus.graph.results import Verdict
from genus.workbench.classify import classify

BIRD, HOIST = "A tall wading bird with a long neck.", "A machine for lifting heavy weights."
SENSES = {"crane": [BIRD, HOIST], "act": ["A law passed by parliament.", "Something done."]}
LINKS = [
    link("crane#1", "bird"),
    link("crane#2", "weight", 0.8),
    link("crane#2", "device", 0.6),
    link("derrick", "crane#2"),
    link("whooper", "crane"),
    link("theft", "act"),
    link("arson", "act#1"),
    link("gin", "drink"),
    link("rum", "drink"),
    link("port", "harbour", 0.99),
]
PARTS = {
    "clusters": [("ngram", ["gin", "rum", "port", "mead"])],
    "anchors": {"bird": "Bird", "machine": "Machine"},
}


def draft(links=LINKS, **senses):
    return make_draft(SENSES | senses, links, **PARTS)


@pytest.fixture
def project(project_dir):
    with genus.Project(project_dir) as project:
        project.load_draft(draft())
        yield project


def parents(project, sense):
    return sorted(hypernym for child, hypernym in links_of(project) if child == sense)


def statuses(project):
    return [decision.status for decision in project.decisions()]


def test_accepting_moves_the_chains_below_and_undo_restores_them(project):
    before = links_of(project)
    outcome = project.accept("crane#2", "machine", by="Ana", note="not the load")
    assert (outcome.nouns, outcome.changes[0].below) == (1, 1)
    assert project.chain("derrick")[0].semantic_type == "Machine"
    assert links_of(project)["crane#2", "machine#1"] == {
        "confidence": 1.0,
        "algorithms": [],
        "basis": "decision",
    }
    [listed] = project.decisions()
    assert (listed.summary, listed.by, listed.note) == ("accept crane#2 → machine#1", "Ana", "not the load")
    project.undo(by="Ana")
    assert links_of(project) == before
    assert project.decisions() == []
    assert project.decisions(undone=True)[0].status.startswith("undone")


def test_the_latest_verdict_on_a_sense_holds(project):
    project.reject("crane#2", "weight")
    assert parents(project, "crane#2") == ["device#1"]
    project.accept("crane#2", type="machine")
    project.accept("crane#2", "weight", also=True)
    assert parents(project, "crane#2") == ["Machine", "weight#1"]
    project.accept("crane#2", "device")
    assert parents(project, "crane#2") == ["device#1"]
    assert statuses(project) == ["superseded"] * 3 + ["in effect"]


def test_unclear_or_circular_decisions_are_refused(project):
    before = links_of(project)
    with pytest.raises(GenusError, match=f"(?s)crane#1  {BIRD}.*crane#2"):
        project.accept("crane", "machine")
    with pytest.raises(GenusError, match="weight#1 → derrick#1 → crane#2 → weight#1"):
        project.accept("weight", "derrick")
    with pytest.raises(GenusError, match="gin#1 → gin#1"):
        project.accept("gin", "gin")
    with pytest.raises(GenusError, match="cycle"):
        project.decide([Verdict("gin", "rum", True), Verdict("rum", "gin", True)])
    with pytest.raises(GenusError, match="Vehicle → Automobile"):
        project.move_type("Vehicle", "Automobile")
    assert (project.decisions(), links_of(project)) == ([], before)


def test_one_decision_settles_many_nouns_and_a_dry_run_only_counts_them(project):
    before, files = links_of(project), sorted(project.path.rglob("*"))
    assert project.set_meaning("act#2", dry_run=True).nouns == 2
    assert project.accept_cluster("gin", dry_run=True).nouns == 1
    assert project.reject_cluster("gin", dry_run=True).nouns == 3
    assert (links_of(project), sorted(project.path.rglob("*"))) == (before, files)
    project.set_meaning("act#2")
    project.accept_cluster("gin")
    assert parents(project, "theft#1") == parents(project, "arson#1") == ["act#2"]
    assert parents(project, "port#1") == ["drink#1"]


def test_senses_are_added_merged_split_and_ranked(project):
    before = links_of(project)
    project.set_main_sense("crane#2")
    assert [sense.name for sense in project.senses("crane")] == ["crane#2", "crane#1"]
    assert parents(project, "whooper#1") == ["crane#2"]
    project.merge_senses("crane#1", "crane#2")
    assert parents(project, "derrick#1") == ["crane#1"]
    assert len(project.explain("crane").senses[0].definitions) == 2
    project.split_sense("crane#1", definitions=[2])
    assert (project.sense("crane#3").gloss, parents(project, "crane#3")) == (HOIST, ["weight#1"])
    project.split_sense("port", hypernyms=["harbour"], gloss="A place for ships.")
    assert (parents(project, "port#1"), parents(project, "port#2")) == (["drink#1"], ["harbour#1"])
    [added] = project.add_sense("hoist", "A lifting device.").decisions
    project.accept("crane#3", "hoist")
    assert added.summary == "add hoist#1"

    edited = links_of(project)
    project.load_draft(draft())
    assert links_of(project) == edited
    while project.decisions():
        project.undo()
    assert links_of(project) == before
    assert project.add_sense("crane", "An origami figure.").decisions[0].summary == "add crane#4"


def test_types_and_anchors_are_added_and_moved(project):
    project.add_type("Hoist", "Machine")
    project.anchor("Hoist", "crane#2")
    assert [step.name for step in project.chain("derrick")[0].steps[:3]] == ["crane#2", "Hoist", "Machine"]
    assert project.move_type("Hoist", "Vehicle").changes[0].below == 2
    project.anchor("Bird", "crane#1", instead_of="bird")
    assert (parents(project, "crane#1"), parents(project, "bird#1")) == (["Bird"], [])
    assert project.semantic_type("hoist").parents == ["Vehicle"]
    assert project.check() == []


def test_a_decision_follows_its_sense_through_rewording_and_reports_its_loss(project):
    project.accept("crane#2", "machine")
    reworded = ["A siphon.", BIRD, "Machine used to lift and move heavy weights."]
    changes = project.load_draft(draft(links=[], crane=reworded))
    assert [sense.name for sense in project.senses("crane")] == ["crane#3", "crane#1", "crane#2"]
    assert parents(project, "crane#2") == ["machine#1"]
    assert "now reads" in changes.notices[0]

    changes = project.load_draft(draft(links=[], crane=[BIRD, "A kind of fly."]))
    assert "the sense crane#2 has gone" in changes.notices[0]
    assert statuses(project) == ["the sense crane#2 has gone"]
    assert [(fault.kind, fault.warning) for fault in project.check()] == [("decision", True)]
    assert "machine#1" not in [hypernym for _, hypernym in links_of(project)]

    project.load_draft(draft(links=[], crane=reworded))
    assert (parents(project, "crane#2"), statuses(project)) == (["machine#1"], ["in effect"])


def test_decisions_survive_another_ontology(project, tmp_path):
    project.accept("crane#2", type="Machine")
    project.accept("gin", type="Beverage")
    (ontology := tmp_path / "mine.tsv").write_text("type\tparent\nThing\t\nMachine\tThing\nBird\tThing\n")
    project.load_draft(draft(), ontology)
    assert [step.name for step in project.chain("crane#2")[0].steps] == ["Machine", "Thing"]
    assert statuses(project) == ["in effect", "the type Beverage has gone"]
    assert project.query("MATCH (type:SemanticType) RETURN count(type)").rows == [[3]]
    project.load_draft(draft())
    assert parents(project, "gin#1") == ["Beverage"]


def test_the_file_alone_restores_the_decisions(project):
    project.accept("crane#2", "machine")
    project.query("MATCH (node) DETACH DELETE node", write=True)
    shutil.rmtree(project.path / "senses")
    shutil.rmtree(project.cache)
    project.load_draft(draft(links=[], crane=[HOIST, BIRD]))
    assert (project.sense("crane#2").gloss, parents(project, "crane#2")) == (HOIST, ["machine#1"])


def test_the_graph_alone_restores_the_files(project):
    project.accept("crane#2", "machine")
    saved = (project.path / "decisions.jsonl").read_text()
    (project.path / "decisions.jsonl").unlink()
    shutil.rmtree(project.path / "senses")
    project.load_draft(draft(links=[], act=SENSES["act"][::-1]))
    assert (project.path / "decisions.jsonl").read_text() == saved
    assert project.sense("act#2").gloss == "Something done."


def test_decisions_made_in_cypher_apply_at_once_and_reach_the_file(project):
    def decide(verdict, sense, hypernym):
        parameters = {"verdict": verdict, "sense": sense, "hypernym": hypernym, "by": "Ana", "note": ""}
        return project.graph.write("decide", lang="en", **parameters)[0]["outcome"]

    assert decide("accept", "weight#1", "derrick#1").endswith("weight#1 → derrick#1 → crane#2 → weight#1")
    assert decide("accept", "crane#9", "bird#1") == "refused: there is no sense crane#9"
    assert decide("reject", "crane#2", "weight#1") == decide("accept", "gin#1", "Beverage") == "recorded"
    assert (parents(project, "crane#2"), parents(project, "gin#1")) == ([], ["Beverage"])
    assert project.check() == []
    project.accept("rum", "gin")
    assert parents(project, "crane#2") == ["device#1"]
    records = [json.loads(line) for line in (project.path / "decisions.jsonl").read_text().splitlines()]
    assert [record.get("by") for record in records[1:3]] == ["Ana", "Ana"]
    assert records[1]["senses"][0]["keys"]


def test_a_damaged_or_newer_file_is_refused_and_left_alone(project):
    file = project.path / "decisions.jsonl"
    for text, message in [('{"format": 1}\n<<<<<<< HEAD\n', "line 2"), ('{"format": 3}\n', "Upgrade Genus")]:
        file.write_text(text)
        with pytest.raises(GenusError, match=message):
            project.accept("gin", "rum")
        assert file.read_text() == text


def test_classify_never_guesses_a_rejected_hypernym_again(project_dir):
    words = [f"{organ}itis" for organ in ("gastr", "nephr", "hepat", "neur", "arthr", "senior")]
    with genus.Project(project_dir) as project:
        project.load_draft(make_draft(links=[link(word, "inflammation") for word in words]))
        project.reject("senioritis", "inflammation")
        rejected, unseen = classify(project, ["senioritis", "otitis"])
    assert rejected.hypernyms == [] and unseen.hypernyms[0].hypernym == "inflammation"


def test_a_reworded_sense_keeps_its_number_and_takes_decisions(project):
    project.reword_sense("crane#2", "  A   hoist. ")
    project.accept("crane#2", "machine")
    given = {"verdict": "accept", "sense": "whooper#1", "hypernym": "crane#2", "by": "Ana"}
    project.query("decide", given, write=True)
    project.load_draft(draft(crane=[HOIST, BIRD]))
    assert [(sense.name, sense.gloss) for sense in project.senses("crane")] == [
        ("crane#2", "A hoist."),
        ("crane#1", BIRD),
    ]
    assert statuses(project) == ["in effect"] * 3
    with pytest.raises(GenusError, match="crane#2 has that gloss"):
        project.reword_sense("crane#1", "A hoist.")
    project.undo(project.decisions()[0].id)
    assert (project.sense("crane#2").gloss, statuses(project)) == (HOIST, ["in effect"] * 2)


def test_a_hidden_sense_leaves_the_taxonomy_until_that_is_undone(project):
    project.accept("gin", "crane#2")
    before = links_of(project)
    project.hide_sense("crane#2")
    project.hide_sense("harbour")
    assert project.load_draft(draft()).moved == 0
    assert [sense.name for sense in project.senses("crane")] == ["crane#1"]
    assert (parents(project, "derrick#1"), parents(project, "gin#1")) == ([], ["drink#1"])  # not the bird
    assert (statuses(project), project.check()) == (["superseded", "in effect", "in effect"], [])
    with pytest.raises(GenusError, match="Unknown word"):
        project.senses("harbour")
    project.undo()
    project.undo()
    assert links_of(project) == before


def test_the_file_takes_the_newer_format_only_when_it_needs_it(project):
    def heading():
        return json.loads((project.path / "decisions.jsonl").read_text(encoding="utf-8").splitlines()[0])

    project.set_main_sense("crane#2")
    assert heading() == {"format": 1}
    project.order_senses("crane#1", "crane#2")
    assert heading() == {"format": 2}
    assert [sense.number for sense in project.senses("crane")] == [1, 2]
