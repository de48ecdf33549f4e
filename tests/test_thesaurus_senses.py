"""Definitions and anchors find their places in a thesaurus. The words are model-written or made up."""

import random
from types import SimpleNamespace

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from genus.build.alignment import match_synsets
from genus.build.anchors import read_anchors, with_cue_hits
from genus.build.branches import synset_types
from genus.build.coherence import genus_coherence
from genus.build.kin import neighbours_in_thesaurus
from genus.build.placement import anchor_synsets
from genus.build.precedents import precedents
from genus.build.thesaurus import index_thesauri
from genus.extractors.algebra import Matrix, bags, unit_dense
from genus.extractors.classes import DOUBT, Classes
from genus.extractors.meanings import definition_vectors
from genus.loader.language import load_language
from genus.loader.read import read_ontology
from genus.loader.records import LINKS, MEMBERS, Thesaurus

ONTOLOGY = read_ontology(None, "utf-8")
ANCHORS = read_anchors(load_language("en"), ONTOLOGY)


def hierarchy_of(children):
    """A synset is named by its word; "crane/2" is another synset of crane, and "?" has no word."""
    links = [(child, parent) for parent, below in children.items() for child in below]
    names = sorted({name for link in links for name in link})
    members = [(name, name.partition("/")[0]) for name in names if not name.startswith("?")]
    tables = pl.DataFrame(members, MEMBERS, orient="row"), pl.DataFrame(links, LINKS, orient="row")
    return index_thesauri({"t": Thesaurus(*tables)}), {name: number for number, name in enumerate(names)}


def made_up(stem, count):
    return [f"{stem}{number}" for number in range(count)]


def types_of(children, defined_as):
    hierarchy, numbers = hierarchy_of(children)
    inputs = SimpleNamespace(anchors=ANCHORS, hierarchy=hierarchy, ontology=ONTOLOGY, compound_head="last")
    genera = [(word, genus, 0.9) for genus, words in defined_as.items() for word in words]
    anchored = anchor_synsets(
        inputs, pl.DataFrame(genera, {"lemma": str, "hypernym": str, "genus": float}, orient="row")
    )
    reached = dict(synset_types(anchored, hierarchy, ONTOLOGY).rows())
    return {name: ONTOLOGY.types[reached[number]] for name, number in numbers.items() if number in reached}


def test_an_anchor_that_the_thesaurus_lacks_fills_the_gap_above_its_compounds():
    substances = ["waxy substance", "body substance", "toxic substance", "resin"]
    types = types_of({"matter": ["?"], "?": substances, "entity": ["matter", "whim"]}, {})
    assert (types["resin"], types["whim"]) == ("Stuff", "Entity")


def test_a_branch_under_a_vague_type_takes_the_type_of_its_definitions():
    drinks, tunes, others = made_up("drink", 12), made_up("tune", 12), made_up("other", 12)
    people = made_up("folk", 100)
    types = types_of(
        {
            "person": people,
            "entity": ["tipple", "ditty", "sundry"],
            "tipple": drinks,
            "ditty": tunes,
            "sundry": others,
        },
        {"wine": drinks[:5], "beverage": drinks[5:11], "song": tunes, "bird": others[:1], "person": people},
    )
    assert [types[name] for name in ("drink11", "tune0", "other5")] == ["Beverage", "Music Part", "Entity"]


def test_a_second_parent_with_a_telling_type_beats_a_nearer_vague_one():
    children = {"entity": ["bird", "oddity"], "bird": ["wader"], "wader": ["snipe"], "abstraction": ["snipe"]}
    assert types_of(children, {})["snipe"] == "Bird"


def test_a_cue_with_a_minus_counts_against_a_sense():
    options = pl.DataFrame({"anchor": 0, "sense": [0, 1], "lemma": "glass", "cues": [["clear", "-cup"]] * 2})
    words = pl.DataFrame({"sense": [0, 1, 1], "cue": ["clear", "clear", "cup"]})
    assert with_cue_hits(options, words, "sense").sort("sense")["hits"].to_list() == [1, -1]


@pytest.fixture(scope="module")
def dictionary():
    """2,400 definitions in three subjects. The last three are crane's."""
    choice, subjects = random.Random(0), [made_up(stem, 60) for stem in ("feather", "gear", "coin")]
    entries = [(f"w{number}", choice.sample(subjects[number % 3], 5)) for number in range(2400)]
    entries += [("crane", choice.sample(subjects[subject], 5)) for subject in (2, 1, 0)]
    words = pl.DataFrame(
        [(row, word, 1.0) for row, (_, text) in enumerate(entries) for word in text],
        {"row": pl.UInt32, "word": pl.String, "weight": pl.Float64},
        orient="row",
    )
    headwords = pl.Series("lemma", [headword for headword, _ in entries])
    return headwords, bags(words, len(entries)), definition_vectors(words, headwords)


def test_definitions_of_one_subject_are_close_without_a_word_in_common(dictionary):
    _, sparse, dense = dictionary
    cosines, apart = dense[:300] @ dense[:300].T, (sparse[:300] @ sparse[:300].T).toarray() == 0
    same = np.equal.outer(np.arange(300) % 3, np.arange(300) % 3)
    assert cosines[apart & same].min() > cosines[apart & ~same].max()


def test_a_synset_takes_the_definition_that_is_like_its_relatives(dictionary):
    headwords, sparse, dense = dictionary
    birds, machines = ([f"w{number}" for number in range(first, 90, 3)] for first in (0, 1))
    hierarchy, numbers = hierarchy_of(
        {
            "animal": ["bird"],
            "device": ["machine"],
            "bird": [*birds, "crane/1"],
            "machine": [*machines, "crane/2"],
        }
    )
    defined = headwords.to_frame().with_row_index("sense")
    defined = defined.with_columns(
        position=pl.int_range(1, pl.len() + 1).over("lemma"), marked=False, capital=False
    )
    mentions = pl.DataFrame(schema={"sense": pl.UInt32, "hypernym": str, "genus": float, "head": bool})
    anchored = pl.DataFrame(schema={"lemma": str, "sense": pl.UInt32, "synset": pl.UInt32})
    matched = match_synsets(defined, sparse, dense, mentions, hierarchy, anchored).filter(
        pl.col("sense") >= 2400
    )
    assert dict(matched["sense", "synset"].rows()) == {2401: numbers["crane/2"], 2402: numbers["crane/1"]}


def test_neighbours_in_the_thesaurus_are_its_own_senses_of_other_words(dictionary):
    headwords, sparse, dense = dictionary
    senses = headwords.to_frame().with_row_index("sense")
    senses = senses.with_columns(defined=True, synset=pl.when(pl.col("sense") % 8 == 0).then("sense"))
    found = neighbours_in_thesaurus(SimpleNamespace(senses=senses, vectors=sparse, meanings=dense))
    for kind in ("worded", "meant"):
        sense, other = found[kind][:2400, :2400].nonzero()
        assert len(set(sense)) == 2400 and (sense != other).all()
        assert (other % 8 == 0).all() and (sense % 3 == other % 3).all()


def ending_precedents(children, asked):
    """For each word and hypernym: the share of the thesaurus's words with its ending that lie below it."""
    hierarchy, _ = hierarchy_of(children)
    lemmas = sorted({*hierarchy.members["lemma"], *(word for pair in asked for word in pair)})
    nothing = Matrix((len(lemmas), len(lemmas)), dtype=np.float32)
    inventory = SimpleNamespace(
        senses=pl.DataFrame({"lemma": lemmas}).with_row_index("sense"),
        hierarchy=hierarchy,
        vectors=nothing,
        sense_of_definition=pl.Series([], dtype=pl.UInt32),
    )
    pool = pl.DataFrame(
        [[*map(lemmas.index, pair), 0] for pair in asked],
        ["sense", "target_sense", "thesaurus_size"],
        orient="row",
    )
    tokens = pl.DataFrame(schema={"definition": pl.UInt32, "at": int, "lemma": str})
    stated = pl.DataFrame(schema={"sense": pl.UInt32, "hypernym": str, "genus": float})
    return precedents(pool, inventory, tokens, stated, nothing)["thesaurus_ending_mean"].to_list()


def test_words_with_the_same_ending_are_precedents():
    children = {"illness": [f"{stem}itis" for stem in made_up("a", 40)], "doctrine": ["realism", "cubism"]}
    asked = [("otitis", "illness"), ("otitis", "doctrine"), ("table", "illness")]
    illness, doctrine, unlike = ending_precedents(children, asked)
    assert illness > 0.95 and doctrine == 0 and np.isnan(unlike)


@settings(derandomize=True, max_examples=10, deadline=None)
@given(st.lists(st.booleans(), min_size=20, max_size=20))
def test_a_words_own_place_is_no_precedent_for_it(ill):
    words = [f"{stem}itis" for stem in made_up("a", 20)]

    def share(own):
        children = {"illness": ["fever"], "doctrine": ["realism"]}
        for word, is_ill in zip(words, [own, *ill[1:]], strict=True):
            children["illness" if is_ill else "doctrine"].append(word)
        return ending_precedents(children, [(words[0], "illness")])

    assert share(True) == share(False)


def test_a_genus_whose_words_share_a_branch_is_coherent():
    birds, tools = made_up("bird", 60), made_up("tool", 60)
    hierarchy, _ = hierarchy_of({"?1": birds, "?2": tools, "?3": made_up("coin", 60)})
    users = [(word, "fowl") for word in birds] + [(word, "sort") for word in birds[:30] + tools[:30]]
    stated = pl.DataFrame(users, ["lemma", "hypernym"], orient="row").with_columns(genus=0.9)
    links = pl.DataFrame({"lemma": "new", "hypernym": ["fowl", "sort", "unused"]})
    fowl, sort, unused = genus_coherence(links, stated, hierarchy)["coherence"]
    assert fowl > 0.9 and sort < 0.6 and unused is None


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.integers(0, 1000))
def test_no_sense_counts_towards_its_own_likeness_to_a_class(seed):
    rng = np.random.default_rng(seed)
    members = rng.random((7, 3)) * (rng.random((7, 3)) < 0.6)
    vectors = unit_dense(rng.normal(size=(7, 4)) * (rng.random((7, 1)) < 0.8))
    sense, concept = rng.integers(7), rng.integers(3)
    others = np.delete(members[:, concept], sense) @ np.delete(vectors, sense, axis=0)
    found = Classes(Matrix(members), vectors).likeness([sense], [concept])
    assert found[0] == pytest.approx(others @ vectors[sense] / (np.linalg.norm(others) + DOUBT), abs=1e-3)
