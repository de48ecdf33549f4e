"""The encoder, the arithmetic under the models, and their training."""

import itertools
import random
from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from test_senses import dictionary

from genus.build.inputs import read_inputs
from genus.build.ranker.chains import Chains
from genus.build.sources import Sources
from genus.build.stages import gather_evidence, weigh_evidence
from genus.build.thesaurus import index_thesauri
from genus.errors import GenusError
from genus.extractors.algebra import Matrix
from genus.extractors.classes import DOUBT, Classes
from genus.loader.language import load_language
from genus.loader.workers import Workers
from genus.models import pretrained
from genus.models.encoder import DEFINITION, Encoder
from genus.models.shipped import Models
from genus.models.trees import Trees
from genus.models.vectors import dots, nearest, pack, unit, unpack
from training.answers import Answers
from training.learner import Learner
from training.scenarios import TO_LINK, lot
from training.trees import fit_trees

WORDS = pl.Series(["sofa", "couch", "trout", "sofa"])
TEXTS = pl.Series(["A long soft seat.", "A long upholstered seat.", "A freshwater fish.", ""])


def test_vectors_are_kept_by_text_and_do_not_depend_on_their_batch(tmp_path, monkeypatch):
    together = Encoder("english", tmp_path / "a").encode(WORDS, TEXTS)
    meanings = unit(together[:, DEFINITION])
    assert meanings[0] @ meanings[1] > 0.7 > meanings[0] @ meanings[2]
    assert np.array_equal(Encoder("english", tmp_path / "b").encode(WORDS[2:3], TEXTS[2:3]), together[2:3])

    for file in (tmp_path / "b").rglob("*.arrow"):
        file.write_bytes(b"damaged")
    assert np.array_equal(Encoder("english", tmp_path / "b").encode(WORDS, TEXTS), together)
    monkeypatch.delattr(Encoder, "_run")
    assert np.array_equal(Encoder("english", tmp_path / "a").encode(WORDS[::-1], TEXTS[::-1]), together[::-1])


def test_a_models_folder_that_lacks_the_encoder_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("GENUS_CACHE", str(tmp_path))
    monkeypatch.setenv("GENUS_MODELS", str(tmp_path / "mine"))
    with pytest.raises(GenusError, match=r"all-MiniLM-L6-v2 lacks config\.json.*unset GENUS_MODELS"):
        pretrained.encoder_folder("english")


@settings(derandomize=True, max_examples=15, deadline=None)
@given(st.integers(0, 1000))
def test_the_compiled_loops_agree_with_numpy(seed):
    rng = np.random.default_rng(seed)
    left, right = (pack(unit(rng.normal(size=(rows, 16)))) for rows in (5, 9))
    products = unpack(left) @ unpack(right).T
    rows, others = rng.integers(5, size=20), rng.integers(9, size=20)
    assert np.allclose(dots(left, right, rows, others), products[rows, others], atol=1e-5)
    assert np.allclose(nearest(left, right, 3)[1], -np.sort(-products)[:, :3], atol=1e-5)


@settings(derandomize=True, max_examples=15, deadline=None)
@given(st.integers(0, 1000))
def test_no_sense_counts_towards_its_own_likeness_to_a_class(seed):
    rng = np.random.default_rng(seed)
    vectors, members = unit(rng.normal(size=(6, 4))), rng.random((6, 3)) < 0.5
    others = (members[1:, 0] @ vectors[1:]).astype(np.float32)
    expected = vectors[0] @ others / (np.linalg.norm(others) + DOUBT)
    assert Classes(Matrix(members, dtype=np.float32), vectors).likeness([0], [0]) == pytest.approx(
        expected, abs=1e-3
    )


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.integers(0, 7), min_size=8, max_size=8), st.permutations(range(8)))
def test_a_provisional_chain_ends_and_loses_only_the_weakest_link_of_a_cycle(parents, scores):
    links = pl.DataFrame({"sense": range(8), "target_sense": parents, "score": np.array(scores) / 10})
    chains = Chains(links, np.arange(8))
    for sense in range(8):
        above = list(itertools.accumulate(range(8), lambda at, _: parents[at], initial=sense))[1:]
        weakest = sense in above and sense == min(above, key=scores.__getitem__)
        assert chains.parent[sense] == (sense if weakest else parents[sense])
        assert chains.parent[chains.top[sense]] == chains.top[sense] == chains.type[sense]


def test_trees_learn_calibrated_chances_and_survive_their_file(tmp_path):
    rng = np.random.default_rng(0)
    genus, missing = rng.random(8000), rng.random(8000) < 0.3
    chance = np.where(missing, 0.9, genus**2)
    examples = pl.DataFrame(
        {"genus": np.where(missing, np.nan, genus), "label": 1.0 * (rng.random(8000) < chance)}
    )
    fit_trees(examples, trees=60, depth=3).save(tmp_path / "trees.npz")
    assert np.abs(Trees.load(tmp_path / "trees.npz").chances(examples) - chance).mean() < 0.04


def test_the_ranker_is_trained_by_a_real_load_and_then_follows_its_teacher(tmp_path):
    """This thesaurus files each noun under the second one of its definition, as no shipped model would."""
    chance, genera = random.Random(0), ["bird", "fish", "tool", "drink", "hat"]
    places = ["island", "valley", "harbour", "desert", "forest", "village"]
    syllables = ["ba", "ko", "mi", "tu", "ze", "ra", "lo", "vi", "nu", "sha", "pe"]
    places_of = {"".join(parts): chance.choice(places) for parts in itertools.product(syllables, repeat=3)}
    entries = [
        (word, f"A {chance.choice(genera)} from a remote {place}.") for word, place in places_of.items()
    ]
    withheld = set(pl.Series(list(places_of)).filter(lot(pl.Series(list(places_of))).is_in(TO_LINK)))

    rows = [*places_of.items(), *((noun, "thing") for noun in genera + places)]
    (tmp_path / "links.tsv").write_text(
        "word\thypernym\n" + "".join(f"{low}\t{high}\n" for low, high in rows)
    )
    sources = Sources(
        load_language("en"), [], [dictionary(tmp_path / "d.csv", entries)], [tmp_path / "links.tsv"]
    )
    with Workers(None) as workers:
        full = read_inputs(sources, tmp_path, workers)
    matches = full.definitions.join(full.hierarchy.members, on="lemma").select("key", "synset", same=True)
    inputs = replace(full, hierarchy=index_thesauri({}))

    def share_under_places(draft):
        best = draft.candidates.filter(pl.col("lemma").is_in(withheld), algorithm="ranker").sort("score")
        return np.mean(
            [hypernym == places_of[word] for word, hypernym in dict(best["lemma", "hypernym"].rows()).items()]
        )

    shipped = Models("english")
    learner = Learner("english", shipped.folder, inputs, Answers(full, matches), tmp_path)
    learner.evidence = gather_evidence(inputs, Encoder("english", tmp_path), shipped)
    assert share_under_places(weigh_evidence(learner.evidence, shipped)) < 0.1
    assert share_under_places(weigh_evidence(learner.evidence, learner)) > 0.9
    assert set(learner.examples) == {"shortlist", "choice", "confidence", "type_link"}
