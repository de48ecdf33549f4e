"""Finding the genus in a definition, and the extractors that build on it."""

import random
from dataclasses import replace

import polars as pl
import pytest

from genus.build.inputs import texts_to_tag
from genus.errors import GenusError
from genus.extractors import analogy, definition_vote
from genus.extractors.definition_classifier import score_mentions
from genus.extractors.mentions import find_mentions, token_table
from genus.loader.corpus.tagger import open_tagger
from genus.loader.language import load_language
from genus.loader.workers import Workers


@pytest.fixture(scope="module")
def mentions_of(tmp_path_factory):
    cache = tmp_path_factory.mktemp("cache")

    def find(entries, lang="en", known=()):
        language, texts = load_language(lang), [text for _, text in entries]
        with Workers() as workers:
            tagged = open_tagger(language, cache / lang, [], texts, workers).tag(texts)
        headwords = pl.Series([headword for headword, _ in entries])
        nouns = {noun: noun for noun in [*known, *headwords]}
        return find_mentions(token_table(tagged), headwords, nouns, language.data("definitions"))

    return find


@pytest.mark.parametrize(
    ("lang", "headword", "text", "genus"),
    [
        ("en", "heron", "A large water bird with long legs.", "bird"),
        ("en", "kale", "A kind of cabbage with curled leaves.", "cabbage"),
        ("en", "sparrow", "Any of several species of small birds.", "bird"),
        ("en", "baker", "One who bakes bread.", "person"),
        ("en", "oboe", "A wooden musical instrument with a reed.", "musical instrument"),
        ("en", "corner", "In football, a kick from the flag.", "kick"),
        ("en", "cliff", "A cliff is a steep slope of rock.", "slope"),
        ("en", "lock", "Something that fastens a door.", None),
        ("en", "ruin", "The complete ruin of a building.", None),
        ("es", "merlot", "Tipo de uva de color oscuro.", "uva"),
        ("es", "ron", "Bebida alcohólica que se obtiene de la caña.", "bebida alcohólica"),
        ("es", "acantilado", "Un acantilado es una pendiente muy abrupta.", "pendiente"),
        ("fr", "truite", "Sorte de poisson des rivières.", "poisson"),
        ("ko", "참새", "마을 근처에 사는 작은 동물.", "동물"),
        ("ko", "송년", "한 해를 보낸다.", None),
        ("ko", "산소", "공기를 이루는 원소의 하나.", "원소"),
    ],
)
def test_the_rule_finds_the_head_of_the_defining_phrase(mentions_of, lang, headword, text, genus):
    found = mentions_of(
        [(headword, text)], lang, ["musical instrument", "bebida alcohólica", "pendiente", "원소"]
    )
    assert found.filter("by_rule")["hypernym"].to_list() == ([genus] if genus else [])


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("The state of being thin.", "The quality or state of being thin."),
        ("State or quality of being frosty.", "quality or State of being frosty."),
        ("The state of being married.", "The state of being married."),
        ("The state of being a father.", "The state of being a father."),
    ],
)
def test_the_state_of_an_adjective_is_read_as_a_quality(text, read):
    assert texts_to_tag(pl.Series([text]), load_language("en")).item() == read


def test_a_broken_formula_is_named_with_its_file(tmp_path):
    (tmp_path / "definitions.toml").write_text("[formulas]\n'(state' = 'quality'\n")
    with pytest.raises(GenusError, match=r"definitions\.toml: '\(state' is no regular expression"):
        texts_to_tag(pl.Series(["A state."]), replace(load_language("en"), folder=tmp_path))


def test_two_parents_named_together_are_alternatives(mentions_of):
    found = mentions_of([("school", "An institution or building for the teaching of children.")])
    assert found.filter(pl.col("by_rule") | pl.col("alternative"))["hypernym"].to_list() == [
        "institution",
        "building",
    ]


def test_the_vote_goes_to_the_noun_in_most_definitions(mentions_of):
    texts = "A drink of grapes, a strong liquor.", "A liquor made from wine.", "The liquor of a still."
    best = definition_vote.pairs(mentions_of([("brandy", text) for text in texts]))
    assert best.select("lemma", "hypernym", "evidence").rows() == [
        ("brandy", "liquor", "in 3 of 3 definitions")
    ]


def test_the_classifier_learns_a_frame_that_the_rule_gets_wrong(mentions_of):
    nouns = [
        "bird",
        "fish",
        "tool",
        "tree",
        "drink",
        "game",
        "ship",
        "dance",
        "song",
        "hat",
        "stone",
        "cloth",
    ]
    choose = random.Random(1).choice
    genera = {f"word{number}": choose(nouns) for number in range(330)}
    found = mentions_of([(word, f"The popular label of a certain {noun}.") for word, noun in genera.items()])
    right = found["hypernym"] == found["lemma"].replace_strict(genera)
    unseen = found["lemma"].str.ends_with("7")
    scores = score_mentions(found, right.set(unseen, None))
    assert not found.filter(right)["by_rule"].any()
    assert (scores > 0.5).filter(unseen).equals(right.filter(unseen), check_names=False)


def analogies(terms, links, nouns=(), head=""):
    table = pl.DataFrame(links, {"lemma": str, "hypernym": str}, orient="row")
    return set(
        analogy.pairs(pl.Series(terms), table, pl.Series(nouns, dtype=str), head)
        .select("lemma", "hypernym")
        .rows()
    )


def test_analogy_carries_a_suffix_to_an_unseen_word():
    links = [(word, "inflammation") for word in ("hepatitis", "arthritis", "gastritis", "otitis")]
    assert analogies(["colitis", "lettuce"], links) == {("colitis", "inflammation")}


def test_analogy_learns_which_word_of_a_term_is_its_head():
    links = [
        (f"{head} de {tail}", head) for head in ("vino", "pan", "sopa", "tarta") for tail in ("mesa", "casa")
    ]
    assert analogies(
        ["síndrome de casa"], links, ["síndrome", "casa", "mesa", "vino", "pan", "sopa", "tarta"]
    ) == {("síndrome de casa", "síndrome")}


def test_no_word_is_its_own_witness_in_analogy():
    assert (
        analogies(["hepatitis", "arthritis"], [("hepatitis", "disease"), ("arthritis", "disease")]) == set()
    )


def test_sure_links_alone_say_what_goes_with_a_suffix():
    words = [f"{stem}ness" for stem in ("dark", "cold", "soft", "wild", "calm", "rich")]
    guessed, sure = (pl.DataFrame({"lemma": words, "hypernym": noun}) for noun in ("state", "quality"))
    found = analogy.pairs(pl.Series(["aptness"]), pl.concat([guessed, sure]), pl.Series(["state"]), sure=sure)
    assert found["hypernym"].to_list() == ["quality"]
