import random

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array
from tagged_text import LISTED, count

from genus.errors import GenusError
from genus.extractors import asymmetric, distributional, ngram, pattern
from genus.extractors.counting import cache, corpus, noun_vectors, nouns
from genus.extractors.counting.hashing import Phrasebook, hash_words
from genus.extractors.counting.sparse import top_per_row
from genus.extractors.results import CLUSTERS, PAIRS
from genus.loader.language import Language

NO_LINKS = pl.DataFrame(schema={"lemma": pl.String, "hypernym": pl.String})
DRINKS, CARS = ["brandy", "gin", "rum"], ["sedan", "coupe", "sports car"]
CLASSES = [
    *(f"We drink cold/ADJ {drink} with ice ." for drink in DRINKS),
    *(f"They pour/VERB {drink} from a bottle ." for drink in DRINKS),
    *(f"We drive a fast/ADJ {car} on the road ." for car in CARS),
    *(f"They park/VERB the {car} in a garage ." for car in CARS),
]


def frequencies(counts):
    return dict(counts.nouns.iter_rows())


def everything(counts):
    lemmas, vectors = noun_vectors(counts)
    frames = (
        distributional.cluster(counts),
        ngram.cluster(counts),
        asymmetric.pairs(counts),
        pattern.pairs(counts, NO_LINKS),
    )
    assert [frame.schema for frame in frames] == [CLUSTERS, CLUSTERS, PAIRS, PAIRS]
    assert vectors.dtype == np.float32
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(np.ones(len(lemmas)), abs=1e-4)
    return [counts.nouns.rows(), lemmas, vectors.tolist(), *(frame.rows() for frame in frames)]


def babble(seed, sentences):
    chance = random.Random(seed)
    words = [*" ".join(LISTED.values()).split(), *["such as", "is a", "and other"] * 5]
    words += ["cat", "dogs", "animals", "sea lions", "tree", "oaks", "Paris/PROPN", "instrument"] * 8
    return [" ".join(chance.choices(words, k=chance.randint(1, 12))) for _ in range(sentences)]


def test_known_terms_are_found_in_their_inflected_forms(tmp_path):
    known = ["sports car", "bird of prey", "mother-in-law", "scissors", "ox", "unicorn", "the bird"]
    sentences = ["We saw sports cars , the birds of prey , a mother - in - law , scissors and an ox ."]
    found = frequencies(count(tmp_path, sentences, known=known))
    assert {noun: found.get(noun) for noun in known} == dict(
        zip(known, [1, 1, 1, 1, 1, None, None], strict=True)
    )
    assert "scissor" not in found


def test_a_lemma_that_the_corpus_never_writes_is_mended(tmp_path):
    sentences = (
        ["We saw a wild species ."] * 5 + ["The species left ."] * 50 + ["A vase and the vases/NOUN/vas ."]
    )
    for known in ([], ["specie", "species", "vas"]):
        assert frequencies(count(tmp_path, sentences, known=known)) == {"species": 55, "vase": 2}


def test_a_plural_that_the_tagger_left_alone_joins_its_singular(tmp_path):
    sentences = ["We saw marine/ADJ mammals/NOUN/mammals ."] * 9 + ["We saw a mammal ."]
    assert frequencies(count(tmp_path, sentences)) == {"mammal": 10, "marine mammal": 9}
    sentences = (
        ["We saw a loss/NOUN/loss ."] * 10
        + ["We saw the taxes/NOUN/taxis ."]
        + ["We saw a tax in los/NOUN/los ."] * 2
    )
    assert frequencies(count(tmp_path, sentences)) == {"tax": 3, "loss": 10, "los": 2}


def test_spanish_terms_read_as_dictionary_forms(tmp_path):
    sentences = [
        "Las bebidas alcohólicas/ADJ/alcohólico y las máquinas de vapor .",
        "El síndrome de Down/PROPN y la ciudad de Lima/PROPN .",
    ] * 3 + ["Las aves rapaces/ADJ/rapaz y las notas musicales/ADJ/musical ."]
    found = frequencies(count(tmp_path, sentences, known=["ave rapaz", "nota musical"], language="es"))
    assert {noun: times for noun, times in found.items() if " " in noun} == {
        "bebida alcohólica": 3,
        "máquina de vapor": 3,
        "síndrome de down": 3,
        "ave rapaz": 1,
        "nota musical": 1,
    }


def test_names_junk_and_free_phrases_are_not_nouns(tmp_path):
    sentences = [
        "We play musical instruments in other countries/NOUN/country like France/PROPN .",
        "We saw a tall/ADJ tree , x2 and a musical instrument .",
        "The tree is very tall/ADJ .",
    ] * 3
    assert set(frequencies(count(tmp_path, sentences))) == {
        "musical instrument",
        "instrument",
        "country",
        "tree",
    }


@pytest.mark.parametrize("extractor", [distributional, ngram])
def test_nouns_used_alike_share_a_cluster(tmp_path, extractor):
    clusters = extractor.cluster(count(tmp_path, CLASSES, known=["sports car"]))
    members = [
        set(lemmas) - {"sport", "car"} for lemmas in clusters.group_by("cluster").agg("lemma")["lemma"]
    ]
    assert set(DRINKS) in members
    assert set(CARS) in members


def test_vectors_are_closest_within_a_class(tmp_path):
    lemmas, vectors = noun_vectors(count(tmp_path, CLASSES, known=["sports car"]))
    vector = dict(zip(lemmas, vectors, strict=True))
    assert vector["gin"] @ vector["rum"] > 0.8 > 0.3 > vector["gin"] @ vector["sports car"]


def test_arrows_point_at_the_noun_that_does_not_return_them(tmp_path):
    sentences = [
        *["We saw cortisol with a steroid hormone in the hormone ."] * 3,
        *["We saw prednisone with a steroid hormone in the hormone ."] * 3,
        *["We saw insulin in the hormone ."] * 4,
    ]
    pairs = asymmetric.pairs(count(tmp_path, sentences))
    assert pairs.filter(lemma="cortisol")["hypernym"].to_list() == ["hormone", "steroid hormone"]
    assert pairs.filter(lemma="steroid hormone")["hypernym"].to_list() == ["hormone"]
    assert pairs.filter(lemma="hormone").is_empty()


def test_other_nouns_links_teach_the_arrows_to_tell_a_hypernym_from_a_topic(tmp_path, monkeypatch):
    monkeypatch.setattr(asymmetric, "LEAST_EXAMPLES", 3)
    names = [f"{first}{second}in" for first in "bcdfgh" for second in "aeiou"]
    sentences = [f"We saw {name}/NOUN in the hormone of the garage ." for name in names for _ in range(3)]
    links = pl.DataFrame({"lemma": names[1:], "hypernym": "hormone"})
    scores = dict(
        asymmetric.pairs(count(tmp_path, sentences), links).filter(lemma=names[0])["hypernym", "score"].rows()
    )
    assert scores["hormone"] > 0.8 > 0.2 > scores.get("garage", 0)


@pytest.mark.parametrize("shards", [[], [["."]], [["cat"]]])
def test_a_corpus_with_nothing_to_learn_gives_empty_results(tmp_path, shards):
    assert not any(everything(count(tmp_path, *shards, known=["dog", "", "-"]))[1:])


@pytest.mark.parametrize("language", ["en", "es", "ko", None])
def test_order_and_cache_do_not_change_the_result(tmp_path, language):
    language = language or Language("xx", "Test", "", tmp_path)
    first, second, third = (babble(seed, 300) for seed in range(3))
    count(tmp_path / "used", first, second, language=language)
    refreshed = count(tmp_path / "used", first, second, third, known=["sea lion"], language=language)
    fresh = count(tmp_path / "new", third, second, first, known=["sea lion"], language=language)
    assert everything(refreshed) == everything(fresh)
    assert frequencies(fresh)["sea lion"] > 200


def test_only_new_and_damaged_surveys_are_redone(tmp_path, monkeypatch):
    count(tmp_path, ["cats"])
    surveyed, survey = [], cache.survey_shard
    monkeypatch.setattr(
        cache, "survey_shard", lambda file, grammar: surveyed.append(file.tokens) or survey(file, grammar)
    )
    expected = frequencies(count(tmp_path, ["cats"], ["the dogs"], known=["dog"]))
    assert surveyed == [2]
    for path in (tmp_path / "counts").iterdir():
        path.write_bytes(path.read_bytes()[:100])
    assert frequencies(count(tmp_path, ["cats"], ["the dogs"])) == expected == {"cat": 1, "dog": 1}


def test_tables_stay_within_their_bounds_and_frequencies_stay_exact(tmp_path, monkeypatch):
    monkeypatch.setattr(corpus, "MOST_SAMPLED", 200)
    monkeypatch.setattr(nouns, "MOST_WORDS", 2)
    counts = count(tmp_path, ["We saw a cat ."] * 5000 + ["We saw dogs ."] * 3 + ["We saw eels ."])
    assert frequencies(counts) == {"cat": 5000, "dog": 3}
    assert 100 < counts.sentences[0] < 250
    assert counts.sentences[1] == 3


@pytest.mark.parametrize(
    "text", ["head_frist = true", 'terms = "ADJ NOUN"', 'terms = ["NOUN"]', "[examples]\nlike = 7"]
)
def test_a_mistake_in_the_language_data_is_named(tmp_path, text):
    (tmp_path / "patterns.toml").write_text(text)
    with pytest.raises(GenusError, match=r"patterns\.toml: (head_frist|terms|examples) "):
        count(tmp_path, ["cats"], language=Language("xx", "Test", "", tmp_path))


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.sets(st.text("abc", min_size=1, max_size=4)), st.text("abc", max_size=30))
def test_the_phrasebook_finds_what_a_plain_search_does(phrases, text):
    phrases = sorted(phrases)
    book = Phrasebook({tuple(phrase): number for number, phrase in enumerate(phrases)})
    assert set(zip(*book.find(hash_words([*text, ""])), strict=True)) == {
        (start, start + len(phrase), number)
        for number, phrase in enumerate(phrases)
        for start in range(len(text))
        if text.startswith(phrase, start)
    }


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.lists(st.lists(st.integers(0, 9), min_size=6, max_size=6), min_size=1), st.integers(1, 7))
def test_pruning_keeps_the_greatest_of_each_row(rows, most):
    pruned = top_per_row(csr_array(np.array(rows, np.float32)), most).toarray()
    for row, kept in zip(rows, pruned, strict=True):
        assert sorted(filter(None, kept)) == sorted(filter(None, row))[-most:]
