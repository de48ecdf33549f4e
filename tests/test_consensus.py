"""The links that Cypher chooses from a draft."""

import math
from dataclasses import replace

import polars as pl
import pytest
from drafts import WEIGHTS, link, links_of, make_draft

import genus
from genus.build.draft import READINGS, SYNSETS


@pytest.fixture
def chosen(project_dir):
    with genus.Project(project_dir) as project:

        def choose(**parts):
            project.load_draft(make_draft(**parts))
            return links_of(project)

        choose.project = project
        yield choose


def test_each_sense_gets_its_own_chain_up_to_the_types(chosen):
    chosen(
        senses={
            "crane": ["A tall bird.", "A lifting machine."],
            "machine": ["A party's leaders.", "A device."],
        },
        links=[link("crane#1", "bird"), link("crane#2", "machine#2"), link("robot", "machine")],
        anchors={"bird": "Bird", "machine#2": "Machine"},
    )
    bird, machine = chosen.project.chain("crane")
    assert [step.name for step in bird.steps[:2]] == ["bird#1", "Bird"]
    assert [step.name for step in machine.steps[:2]] == ["machine#2", "Machine"]
    assert (machine.semantic_type, machine.steps[1].basis, machine.steps[-1].name) == (
        "Machine",
        "anchor",
        "Anything",
    )
    assert [step.name for step in chosen.project.chain("robot")[0].steps] == ["machine#1"]


def test_confidence_follows_the_weights(chosen):
    weights = replace(
        WEIGHTS, bias=-1.0, base=WEIGHTS.base | {"pattern": 0.5}, slope=WEIGHTS.slope | {"pattern": 2.0}
    )
    links = chosen(
        senses={"oak": ["A tree."]},
        links=[
            link("oak#1", "tree", 1.0),
            link("oak#1", "tree", 0.2, "pattern"),
            link("oak", "tree", 0.4, "pattern"),
            link("oak", "tree", 0.9, "unweighted"),
        ],
        weights=weights,
    )
    odds = -1 + math.log(0.99 / 0.01) + 0.5 + 2 * math.log(0.4 / 0.6)
    assert links["oak#1", "tree#1"] == {
        "confidence": round(1 / (1 + math.exp(-odds)), 3),
        "algorithms": ["definition_classifier", "pattern", "unweighted"],
        "basis": "own",
    }


def test_evidence_about_a_word_reaches_only_the_sense_that_fits(chosen):
    links = chosen(
        senses={"bass": ["A fish.", "A voice.", "A fibre."]},
        links=[
            link("bass#1", "fish", 0.2),
            link("bass#2", "voice", 0.5),
            link("bass", "fish", 0.9, "pattern"),
        ],
    )
    assert set(links) == {("bass#1", "fish#1"), ("bass#2", "voice#1")}


def test_anchors_outrank_the_thesaurus_which_outranks_guesses(chosen):
    links = chosen(
        senses={"dog": ["An animal."], "animal": ["A brute.", "A living thing."]},
        links=[
            link("dog#1", "pet", 0.99),
            link("dog#1", "animal#1", 0.5),
            link("dog#1", "animal#2", 0.8, "thesaurus"),
            link("animal#2", "organism", 1.0, "thesaurus"),
        ],
        anchors={"animal#2": "Animal"},
    )
    assert {pair: (one["basis"], one["confidence"]) for pair, one in links.items()} == {
        ("dog#1", "animal#2"): ("thesaurus", 0.8),
        ("animal#2", "Animal"): ("anchor", 1.0),
    }


def test_weak_links_stay_candidates_and_ties_go_by_id(chosen):
    links = chosen(links=[link("fog", "thing", 0.29), link("elm", "tree", 0.6), link("elm", "plant", 0.6)])
    assert set(links) == {("elm#1", "plant#1")}


def test_a_guess_must_reach_a_higher_floor_than_a_definitions_word(chosen):
    links = chosen(
        links=[
            link("elm", "tree", 0.4),
            link("elm", "park", 0.5, "pattern"),
            link("oak", "tree", 0.6, "pattern"),
        ],
        weights=replace(WEIGHTS, guess_floor=0.6),
    )
    assert set(links) == {("elm#1", "tree#1"), ("oak#1", "tree#1")}


@pytest.mark.parametrize(("joint", "definition", "parents"), [(True, 0, 2), (False, 0, 1), (True, 1, 1)])
def test_two_parents_only_where_one_definition_names_both(chosen, joint, definition, parents):
    links = chosen(
        senses={"school": [["An institution or building.", "A place or building."]]},
        links=[
            link("school#1", "institution", 0.9, joint=True),
            link("school#1", "building", 0.8, joint=joint, definition=definition),
        ],
    )
    assert len(links) == len(chosen.project.chain("school")) == parents


def test_a_cluster_votes_and_its_vote_is_visible(chosen):
    links = chosen(
        links=[
            link("gin", "drink"),
            link("rum", "drink"),
            link("rum", "drink", 0.5, "pattern"),
            link("port", "harbour", 0.6),
            link("port", "drink", 0.5),
            link("ale", "drink", 0.29, "inheritance"),
            link("rum", "sugar", 0.1),
        ],
        clusters=[("ngram", ["gin", "rum", "port", "ale", "mead", "drink"])],
    )
    bases = {sense: one["basis"] for (sense, hypernym), one in links.items() if hypernym == "drink#1"}
    assert bases == {
        "gin#1": "own",
        "rum#1": "own",
        "port#1": "cluster",
        "mead#1": "cluster",
        "ale#1": "cluster",
    }
    votes = [
        (vote.hypernym, vote.votes, vote.share, vote.winner) for vote in chosen.project.explain("mead").votes
    ]
    assert votes == [("drink", 4, 4 / 6, True), ("harbour", 1, 1 / 6, False)]


def test_one_vote_wins_nothing(chosen):
    links = chosen(links=[link("gin", "drink")], clusters=[("ngram", ["gin", "rum"])])
    assert set(links) == {("gin#1", "drink#1")}


def test_cycles_lose_their_weakest_link_in_rounds(chosen):
    links = chosen(
        links=[
            link("thing", "object", 0.9),
            link("object", "item", 0.8),
            link("item", "thing", 0.7),
            link("item", "object", 0.6),
            link("item", "entity", 0.5),
            link("act", "deed", 0.4, "thesaurus"),
            link("deed", "act", 0.99),
        ]
    )
    assert set(links) == {
        ("thing#1", "object#1"),
        ("object#1", "item#1"),
        ("item#1", "entity#1"),
        ("act#1", "deed#1"),
    }
    assert chosen.project.check() == []


def test_an_objection_passes_a_link_over_and_the_reading_is_the_last_resort(chosen):
    draft = make_draft(
        senses={"block": ["A hawk's perch."], "perch": ["A fish.", "A pole."], "odd": ["A thing."]},
        links=[
            link("block#1", "bird", 0.9, "ranker", objection="it leads to another kind of thing"),
            link("block#1", "bird", 0.9),
            link("block#1", "perch#2", 0.6, "ranker"),
            link("odd#1", "bird", 0.99, "thesaurus", objection="it leads to another kind of thing"),
        ],
    )
    readings = pl.DataFrame([(0, "Artifact", 0.9, 0.4), (3, "Device", 0.8, 0.3)], READINGS, orient="row")
    project = chosen.project
    project.load_draft(replace(draft, readings=readings))
    assert set(links_of(project)) == {("block#1", "perch#2"), ("odd#1", "Device")}
    project.reject("block", "perch#2")
    assert links_of(project)["block#1", "Artifact"] == {
        "basis": "reading",
        "confidence": 0.4,
        "algorithms": [],
    }


def test_only_a_cluster_gives_the_basis_cluster(chosen):
    links = chosen(
        links=[link("elm", "tree", 0.4), link("elm", "park", 0.45, "pattern"), link("oak", "tree", 0.35)]
    )
    assert {one["basis"] for one in links.values()} == {"own"}
    assert (
        chosen(links=[link("ale", "drink", 0.6, "inheritance")])["ale#1", "drink#1"]["basis"] == "inherited"
    )


def test_synonyms_share_a_synset_node(chosen):
    draft = make_draft(senses={"sofa": ["A long seat."], "couch": ["A long seat."]})
    rows = [(sense, "net.xml", "s1", "i1", "a long seat") for sense in (0, 1)]
    query = "MATCH (s:Sense)-[:IN_SYNSET]->(y:Synset) RETURN y.source_id, y.ili, count(s)"
    for members in (rows, rows[:1], []):
        chosen.project.load_draft(replace(draft, synsets=pl.DataFrame(members, SYNSETS, orient="row")))
        assert [tuple(row) for row in chosen.project.query(query).rows] == [("s1", "i1", len(members))][
            : len(members)
        ]
    assert chosen.project.query("MATCH (y:Synset) RETURN y").rows == []
