"""From files to a draft, without a database."""

import itertools
import random
from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from genus.build import draft as schemas
from genus.build.sources import Sources
from genus.build.stages import build_draft
from genus.build.thesaurus import LARGE_THESAURUS, index_thesauri
from genus.cli.demo import EXAMPLE
from genus.extractors.algebra import Matrix, paired_dot
from genus.extractors.registry import EXTRACTORS
from genus.loader.language import load_language
from genus.loader.records import LINKS, MEMBERS, Thesaurus

SOURCES = Sources(
    load_language("en"),
    corpora=[EXAMPLE / "corpus.txt"],
    dictionaries=[EXAMPLE / "concise.tsv", EXAMPLE / "learners.csv"],
    thesauri=[EXAMPLE / "thesaurus.tsv"],
)
TABLES = ["words", "senses", "definitions", "candidates", "memberships", "anchors", "synsets", "readings"]


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    cache = tmp_path_factory.mktemp("cache")
    return lambda **changes: build_draft(replace(SOURCES, **changes), cache)


@pytest.fixture(scope="module")
def draft(build):
    return build()


def glosses(draft, lemma):
    return draft.senses.filter(lemma=lemma).sort("rank")["gloss"].to_list()


def meant_by(draft, lemma, hypernym):
    targets = draft.candidates.filter(lemma=lemma, hypernym=hypernym, algorithm="ranker")["target_sense"]
    return draft.senses.filter(pl.col("sense").is_in(targets.implode()))["gloss"].item()


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"method": "paper"},
        {"corpora": []},
        {"thesauri": []},
        {"dictionaries": [], "thesauri": []},
        {"corpora": [], "thesauri": []},
        {"corpora": [], "dictionaries": []},
    ],
)
def test_any_mix_of_sources_gives_a_sound_draft(build, changes):
    draft = build(**changes)
    for name in TABLES:
        assert getattr(draft, name).schema == getattr(schemas, name.upper())
    candidates, lemmas = draft.candidates, dict(draft.senses.select("sense", "lemma").iter_rows())
    assert len(candidates) and candidates["score"].is_between(0, 1).all() and "" not in candidates["evidence"]
    assert not candidates.select("lemma", "hypernym", "algorithm", "sense").is_duplicated().any()
    assert {*candidates["lemma"], *candidates["hypernym"], *draft.memberships["lemma"]} <= set(
        draft.words["lemma"]
    )
    assert set(lemmas.values()) == set(draft.words["lemma"])
    for word, sense in ("lemma", "sense"), ("hypernym", "target_sense"):
        assert all(
            lemmas[number] == lemma for lemma, number in candidates.select(word, sense).drop_nulls().rows()
        )


def test_the_order_of_sources_and_rows_changes_nothing(build, draft):
    again = build(dictionaries=SOURCES.dictionaries[::-1])
    assert all(getattr(again, name).equals(getattr(draft, name)) for name in TABLES)
    assert again.weights == draft.weights


@pytest.mark.parametrize("seed", range(2))
def test_a_kept_cache_gives_the_draft_that_an_empty_one_does(tmp_path, seed):
    choice, files = random.Random(seed), {}
    for name in ("corpus.txt", "concise.tsv", "thesaurus.tsv"):
        files[tmp_path / name] = (EXAMPLE / name).read_text(encoding="utf-8").splitlines(keepends=True)
        (tmp_path / name).write_text("".join(files[tmp_path / name]), encoding="utf-8")
    sources = Sources(SOURCES.language, *([file] for file in files))
    build_draft(sources, tmp_path / "kept")
    for step, (file, lines) in enumerate(choice.sample(list(files.items()), 3)):
        fewer = lines[:5] + [line for line in lines[5:] if choice.random() < 0.8]
        file.write_text("".join(fewer), encoding="utf-8")
        kept, fresh = (build_draft(sources, tmp_path / cache) for cache in ("kept", f"empty{step}"))
        assert all(getattr(kept, name).equals(getattr(fresh, name)) for name in TABLES)


def test_another_corpus_repeats_no_work_on_the_definitions(tmp_path):
    def kept_files(**changes):
        build_draft(replace(SOURCES, **changes), tmp_path)
        return {
            file: file.stat().st_mtime_ns
            for step in ("tokens", "mentions")
            for file in tmp_path.glob(f"steps/{step}/*/*")
        }

    before = kept_files()
    assert before and kept_files(corpora=[]) == before
    assert kept_files(dictionaries=SOURCES.dictionaries[:1]).keys().isdisjoint(before)


def test_two_dictionaries_share_senses_and_homonyms_stay_apart(draft):
    counts = draft.definitions.join(draft.senses.filter(lemma="crane"), on="sense")["sense"].value_counts()
    assert counts["count"].to_list() == [2, 2]


def test_marked_senses_rank_last(draft):
    assert "automobile" in glosses(draft, "sedan")[0] and "chair" in glosses(draft, "sedan")[-1]


def test_a_hypernym_is_taken_in_the_sense_that_fits(draft):
    assert "swollen" in meant_by(draft, "hepatitis", "inflammation")
    assert "photosynthesis" in meant_by(draft, "lettuce", "plant")


def test_variants_are_not_definitions(draft):
    assert not {"cranes", "whiskey"} & set(draft.words["lemma"])


def test_the_published_method_has_five_algorithms_and_one_sense_a_word(build):
    paper = build(method="paper")
    used = {*paper.candidates["algorithm"], *paper.memberships["algorithm"]}
    assert used == {"distributional", "asymmetric", "definition_vote", "ngram", "analogy"}
    assert len(paper.senses) == len(paper.words)


@pytest.mark.parametrize("method", ["genus", "paper"])
def test_a_term_list_is_linked_within_itself(build, tmp_path, method):
    (tmp_path / "terms.txt").write_text("Drink\nbrandy\ncognac\napple brandy\ncrane\nbird\n")
    draft = build(terms=tmp_path / "terms.txt", method=method)
    best = draft.candidates.sort("score", descending=True).unique("lemma", keep="first")
    assert set(draft.senses["lemma"]) == {"drink", "brandy", "cognac", "apple brandy", "crane", "bird"}
    assert {("cognac", "brandy"), ("apple brandy", "brandy"), ("crane", "bird")} <= set(
        best.select("lemma", "hypernym").rows()
    )
    assert len(glosses(draft, "crane")) == 1 and "bird" in glosses(draft, "crane")[0]


def dictionary_of(folder, **definitions):
    rows = "".join(f"{word.replace('_', ' ')}\t{text}\n" for word, text in definitions.items())
    (folder / "more.tsv").write_text(f"headword\tdefinition\n{rows}", encoding="utf-8")
    return [*SOURCES.dictionaries, folder / "more.tsv"]


def test_a_term_listed_in_the_plural_gets_the_links_of_its_singular(build, tmp_path):
    (tmp_path / "terms.txt").write_text("wading birds\nstilt\nbird\n")
    more = dictionary_of(tmp_path, stilt="A wading bird with red legs.", wading_bird="A bird of the shore.")
    draft = build(terms=tmp_path / "terms.txt", dictionaries=more)
    assert set(draft.candidates.select("lemma", "hypernym").rows()) == {
        ("stilt", "wading birds"),
        ("wading birds", "bird"),
    }


def test_a_mere_ending_is_no_head_in_a_term_list(build, tmp_path):
    (tmp_path / "terms.txt").write_text("apple\npineapple\ncooking apple\nfruit\npet\ncarpet\n")
    more = dictionary_of(
        tmp_path,
        apple="A round fruit with firm white flesh.",
        pineapple="A large tropical fruit with a spiny skin.",
        fruit="The part of a plant that holds its seeds.",
        pet="An animal that is kept for company.",
        carpet="A thick fabric that covers a floor.",
    )
    found = build(terms=tmp_path / "terms.txt", dictionaries=more).candidates
    links = set(found.filter(pl.col("score") >= 0.3)["lemma", "hypernym"].rows())
    assert {("pineapple", "fruit"), ("cooking apple", "apple")} <= links
    assert not {("pineapple", "apple"), ("carpet", "pet")} & links


def test_each_algorithm_carries_its_own_score(draft):
    scores = dict(draft.candidates.filter(lemma="cognac", hypernym="brandy")["algorithm", "score"].rows())
    assert scores["definition_classifier"] == 0.85  # the rule's, since the example is too small to teach it
    assert scores["ranker"] != scores["definition_classifier"]


def test_a_new_extractor_needs_only_its_line(build, monkeypatch):
    def rhymes(materials):
        return pl.DataFrame({"lemma": "barn", "hypernym": "shelter", "score": 0.9, "evidence": "a test's"})

    monkeypatch.setitem(EXTRACTORS, "rhymes", rhymes)
    draft = build()
    assert draft.candidates.filter(algorithm="rhymes")["lemma", "hypernym"].rows() == [("barn", "shelter")]
    assert draft.weights.slope["rhymes"] > 0


def test_a_large_thesaurus_that_teaches_nothing_leaves_the_definitions_to_speak(build, tmp_path):
    words = ["".join(letters) for letters in itertools.product("bdkmnprstv", "aeiou", repeat=3)]
    rows = "".join(f"{word}\t{word[-2:]}x\n" for word in words[:LARGE_THESAURUS])
    (tmp_path / "large.tsv").write_text(f"word\thypernym\n{rows}")
    draft = build(thesauri=[tmp_path / "large.tsv"])
    assert "photosynthesis" in meant_by(draft, "lettuce", "plant")


def test_a_thesaurus_passes_over_wordless_synsets_and_leaves_unknown_nouns_unjudged():
    members = pl.DataFrame([("1", "oak"), ("3", "plant"), ("4", "rock")], MEMBERS, orient="row")
    hierarchy = index_thesauri(
        {"t": Thesaurus(members, pl.DataFrame([("1", "2"), ("2", "3")], LINKS, orient="row"))}
    )
    pairs = pl.DataFrame({"lemma": "oak", "hypernym": ["plant", "rock", "tree", "timber"]})
    assert hierarchy.parents(hierarchy.members["synset"]).filter(synset=0).rows() == [(0, 2, 2)]
    assert hierarchy.judge(pairs, pl.lit(False)).to_list() == [True, False, None, None]


def test_two_thesauri_share_the_synsets_of_their_words_even_when_they_disagree():
    def pairs(*links):
        words = sorted({word for link in links for word in link})
        members = pl.DataFrame({"synset": words, "lemma": words})
        return Thesaurus(members, pl.DataFrame(links, LINKS, orient="row"))

    first, second = (
        pairs(("heron", "bird"), ("bird", "animal")),
        pairs(("egret", "heron"), ("animal", "bird")),
    )
    hierarchy = index_thesauri({"first": first, "second": second})
    assert sorted(hierarchy.members["lemma"]) == ["animal", "bird", "egret", "heron"]
    assert set(hierarchy.word_ancestors.filter(lemma="egret")["hypernym"]) == {"heron", "bird", "animal"}


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.integers(0, 1000))
def test_paired_dot_equals_the_dense_product(seed):
    rng = np.random.default_rng(seed)
    left, right = (rng.random((6, 9)) * (rng.random((6, 9)) < 0.4) for _ in range(2))
    rows, others = (random.Random(seed + side).choices(range(6), k=12) for side in range(2))
    assert np.allclose(
        paired_dot(Matrix(left), Matrix(right), rows, others), (left[rows] * right[others]).sum(axis=1)
    )
