import polars as pl
import pytest
from tagged_text import count

from genus.extractors import pattern
from genus.extractors.results import PAIRS
from genus.loader.language import Language

KNOWN = ["brandy", "musical instrument", "bird of prey", "sea lion", "máquina de vapor"]


def links(*pairs):
    return pl.DataFrame(pairs, {"lemma": pl.String, "hypernym": pl.String}, orient="row")


def found(counts, *accepted):
    pairs = pattern.pairs(counts, links(*accepted))
    assert pairs.schema == PAIRS
    return {f"{lemma}>{hypernym}" for lemma, hypernym in pairs.select("lemma", "hypernym").iter_rows()}


@pytest.mark.parametrize(
    ("language", "sentence", "expected"),
    [
        ("en", "We keep animals such as cats , dogs and goats .", "cat>animal,dog>animal,goat>animal"),
        ("en", "We keep animals ( such as the cat ) .", "cat>animal"),
        ("en", "We keep cats , dogs , and other wild animals .", "cat>animal,dog>animal"),
        ("en", "In summer , cats and other animals left .", "cat>animal"),
        ("en", "With animals such as cats , farmers left .", "cat>animal"),
        ("en", "Animals other than dogs such as cats left .", "cat>animal,dog>animal"),
        (
            "en",
            "Animals other than dogs and goats , such as cats , left .",
            "cat>animal,dog>animal,goat>animal",
        ),
        ("en", "We saw symptoms in children/NOUN/child such as fever .", ""),
        ("en", "We saw symptoms in very young children/NOUN/child , such as fever .", ""),
        ("en", "We saw symptoms in children/NOUN/child and adults such as fever .", ""),
        ("en", "We eat fruits and vegetables such as apples .", ""),
        ("en", "We keep a variety of animals such as cats .", "cat>animal"),
        ("en", "We play musical instruments such as violins .", "violin>musical instrument"),
        ("en", "We saw birds of prey such as hawks .", "hawk>bird of prey"),
        ("en", "We saw mammals such as sea lions and fur seals .", "sea lion>mammal"),
        ("en", "We saw symptoms such as loss/NOUN/loss of appetite .", ""),
        ("en", "A sedan is a kind of car .", "sedan>car"),
        ("en", "A hawk is a large species of bird .", "hawk>bird"),
        ("en", "Brandy/PROPN ( from the word brandewijn ) is a drink/NOUN .", "brandy>drink"),
        ("en", "A wren , also called a jenny , is a very large insect - eating/VERB bird .", "wren>bird"),
        ("en", "A pony is a farmer 's horse .", "pony>horse"),
        ("en", "The owner of the dog is a teacher .", ""),
        ("en", "A whale is not a fish .", ""),
        ("en", "No whale is a fish .", ""),
        ("en", "A wheel is a part of a car .", ""),
        ("es", "Hay/AUX bebidas tales como el vino y la sidra .", "vino>bebida,sidra>bebida"),
        ("es", "El lobo es un tipo de mamífero salvaje/ADJ .", "lobo>mamífero"),
        ("es", "Hay/AUX inventos como las máquinas de vapor .", "máquina de vapor>invento"),
        ("es", "Hay/AUX síntomas en niños tales como la fiebre .", ""),
        ("fr", "Les fruits tels que les pommes et les poires .", "pomme>fruit,poire>fruit"),
        ("ko", "사과 와/ADP 같/ADJ 은/PART 과일 을/ADP 먹/VERB 다/PART .", "사과>과일"),
    ],
)
def test_a_sentence_gives_these_pairs_and_no_others(tmp_path, language, sentence, expected):
    counts = count(tmp_path, [sentence], known=KNOWN, language=language)
    assert found(counts) == set(filter(None, expected.split(",")))


def test_repeating_an_ambiguous_sentence_does_not_settle_it_but_a_clear_one_does(tmp_path):
    ambiguous = ["We saw symptoms in children/NOUN/child such as fever ."] * 20
    assert found(count(tmp_path, ambiguous)) == set()
    assert found(count(tmp_path, [*ambiguous, "Fever is a symptom ."])) == {"fever>symptom"}


def test_evidence_quotes_a_sentence_and_more_of_it_scores_higher(tmp_path):
    sentences = ["We keep animals such as cats and dogs .", "A cat is an animal ."]
    pairs = pattern.pairs(count(tmp_path, sentences), links())
    cat, dog = pairs.iter_rows(named=True)
    assert dog["evidence"] == '"We keep animals such as cats and dogs." (matches: 1, phrases: 1, reversed: 0)'
    assert 0 < dog["score"] < cat["score"] < 1


@pytest.mark.parametrize("with_data", [True, False])
def test_links_teach_a_new_phrase_and_not_a_chance_one(tmp_path, with_data):
    taught = [("cat", "animal"), ("oak", "tree"), ("gin", "spirit"), ("sedan", "car")]
    sentences = [f"We saw {above}s , above/ADP all/PRON {noun}s ." for noun, above in taught]
    sentences += [
        "We saw tools , above/ADP all/PRON hammers and drills .",
        "Cats eat animals .",
        "Cows eat hay .",
    ]
    counts = count(tmp_path, sentences, language="en" if with_data else Language("xx", "Test", "", tmp_path))
    assert found(counts) == set()
    assert found(counts, *taught) == {"hammer>tool", "drill>tool", *map(">".join, taught)}
