"""Senses, their types and their hypernyms, as the shipped models find them. The entries are model-written."""

import csv
from dataclasses import replace
from pathlib import Path

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from genus.build.senses.merging import merge
from genus.build.sources import Sources
from genus.build.stages import build_draft
from genus.build.types.glosses import shipped_glosses
from genus.loader.language import load_language
from genus.loader.read import read_ontology

CASES = Path(__file__).parent / "cases"
ENTRIES = [
    ("government", "The group of people who officially control a country and make its laws."),
    ("group", "A number of people or things that are together."),
    ("part", "One of the portions into which a whole is divided."),
    ("stalk", "The part of a plant that bears the leaves."),
    ("wing", "The part of a bird's body with which it flies."),
    ("gaggle", "A group of geese on the ground."),
    ("bird", "An animal with feathers and wings that lays eggs."),
    ("hawk", "A bird that hunts small animals."),
    ("perch", "A freshwater fish with spiny fins."),
    ("perch", "A pole or bar on which a bird sits."),
    ("fish", "An animal with gills that lives in water."),
    ("block", "A wooden perch on which a hawk is kept."),
    ("equipment", "The tools and devices that are needed for a purpose."),
    ("camera", "A piece of equipment for taking photographs."),
    ("digital camera", "A camera that stores its pictures as data."),
    ("seat", "A piece of furniture to sit on."),
    ("sofa", "A long upholstered seat for several people."),
    ("davenport", "Synonym of sofa."),
    ("house", "A building in which a single household lives."),
    ("theater", "A building in which plays are performed."),
    ("table", "A piece of furniture with a flat top on legs."),
    ("table", "A set of figures arranged in rows and columns."),
]
OTHER_ENTRIES = [
    ("table", "Facts or numbers that are shown in columns and rows."),
    ("table", "An item of furniture that has a flat surface, supported by legs."),
    ("hawk", "(slang) A person who favours war."),
]
WORDNET = """<LexicalResource><Lexicon id="t" language="en">{}{}</Lexicon></LexicalResource>"""
SYNSETS = {  # id: words, ILI, gloss, parent
    "furniture": (["furniture"], "i54111", "the movable articles that make a room ready for use", "artifact"),
    "artifact": (["artifact", "artefact"], "i35572", "an object made by people", None),
    "array": (["array"], "", "an orderly arrangement of data", "group"),
    "group": (["grouping"], "i35589", "any number of things considered as a unit", None),
    "chart": (["table"], "", "a set of data arranged in rows and columns", "array"),
    "table": (["table"], "", "a piece of furniture with a smooth flat top, supported by legs", "furniture"),
    "mesa": (["table", "mesa"], "", "flat high land with steep edges", "land"),
    "land": (["tableland", "plateau"], "", "", None),
}


def dictionary(path, entries):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("headword", "definition"), *entries])
    return path


def wordnet(path, rows=SYNSETS):
    words = {word: None for words, *_ in rows.values() for word in words}
    entries = (
        f'<LexicalEntry id="{word}"><Lemma writtenForm="{word}" partOfSpeech="n"/>'
        + "".join(f'<Sense id="{word}-{id}" synset="{id}"/>' for id, row in rows.items() if word in row[0])
        + "</LexicalEntry>"
        for word in words
    )
    synsets = (
        f'<Synset id="{id}" ili="{ili}" partOfSpeech="n"><Definition>{gloss}</Definition>'
        + (f'<SynsetRelation relType="hypernym" target="{parent}"/>' if parent else "")
        + "</Synset>"
        for id, (_, ili, gloss, parent) in rows.items()
    )
    path.write_text(WORDNET.format("".join(entries), "".join(synsets)), encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("senses")


@pytest.fixture(scope="module")
def sources(folder):
    files = [dictionary(folder / "one.csv", ENTRIES), dictionary(folder / "two.csv", OTHER_ENTRIES)]
    return Sources(load_language("en"), dictionaries=files)


@pytest.fixture(scope="module")
def draft(sources, folder):
    return build_draft(sources, folder / "cache")


def sense_of(draft, lemma, cue=""):
    found = draft.senses.filter(pl.col("gloss").str.contains(cue), lemma=lemma).sort("rank")
    return found["sense"][0]


def hypernym_of(draft, lemma, cue=""):
    """The lemma and gloss of the ranker's best link that has no objection."""
    links = draft.candidates.filter(
        pl.col("objection").is_null(), algorithm="ranker", sense=sense_of(draft, lemma, cue)
    )
    target = links.sort("score")["target_sense"][-1]
    return draft.senses.filter(sense=target)["lemma", "gloss"].row(0)


def reading_of(draft, lemma, cue=""):
    return draft.readings.filter(sense=sense_of(draft, lemma, cue))["type"].item()


def anchors_of(draft):
    return set(draft.anchors.join(draft.senses, on="sense")["lemma", "type"].rows())


def test_every_shipped_type_has_a_gloss_and_no_ili_has_two_types():
    glosses = shipped_glosses()
    assert set(glosses["name"]) == {name.lower() for name in read_ontology(None).types} - {"anything"}
    ilis = pl.concat([glosses["ilis"], glosses["branches"]]).explode().drop_nulls()
    assert ilis.is_unique().all() and (glosses["gloss"].str.len_chars() > 10).all()


@pytest.mark.parametrize(
    ("word", "semantic_type"),
    [
        ("government", "Institution"),
        ("stalk", "Plant Part"),
        ("wing", "Body Part"),
        ("gaggle", "Animal Group"),
    ],
)
def test_a_type_is_as_narrow_as_is_true(draft, word, semantic_type):
    assert reading_of(draft, word) == semantic_type
    general = draft.candidates.filter(
        pl.col("hypernym").is_in(["part", "group"]), algorithm="ranker", sense=sense_of(draft, word)
    )
    assert general["objection"].is_not_null().all()


def test_a_chain_agrees_in_kind_with_its_definition(draft):
    assert hypernym_of(draft, "block") == ("perch", "A pole or bar on which a bird sits.")


def test_the_nearest_hypernym_wins(draft):
    assert hypernym_of(draft, "digital camera")[0] == "camera"


def test_a_synonym_shares_the_parent(draft):
    assert hypernym_of(draft, "davenport") == hypernym_of(draft, "sofa")
    assert draft.candidates.filter(lemma="davenport", hypernym="sofa", algorithm="ranker").is_empty()


def test_a_type_is_anchored_by_its_own_noun(draft):
    assert {("bird", "Bird"), ("theater", "Theater"), ("fish", "Fish")} <= anchors_of(draft)
    assert "house" not in dict(anchors_of(draft))


def test_dictionaries_share_senses_and_labels_stay_with_their_definitions(draft):
    tables = draft.definitions.join(draft.senses.filter(lemma="table"), on="sense")
    furniture = pl.col("text").str.contains("furniture").sum()
    assert sorted(tables.group_by("sense").agg(pl.len(), furniture)["len", "text"].rows()) == [(2, 0), (2, 2)]
    hawks = draft.senses.filter(lemma="hawk").sort("rank")
    assert hawks["labels", "marked"].rows() == [([], False), (["slang"], True)]
    assert draft.definitions.filter(sense=hawks["sense"][1])["labels"].to_list() == [["slang"]]


def test_a_thesaurus_gives_its_synsets_glosses_order_and_types(sources, folder):
    draft = build_draft(replace(sources, thesauri=[wordnet(folder / "net.xml")]), folder / "cache")
    tables = draft.senses.filter(lemma="table").join(draft.synsets, on="sense", how="left").sort("rank")
    assert tables["source_id"].to_list() == ["chart", "table", "mesa"]
    assert [len(keys) for keys in tables["keys"]] == [3, 3, 1]
    assert tables["gloss"][2] == "flat high land with steep edges"
    assert draft.senses.filter(lemma="plateau")["gloss"].item() == "plateau, tableland"
    assert {("artifact", "Artifact"), ("artefact", "Artifact"), ("grouping", "Group")} <= anchors_of(draft)


def test_evidence_about_a_word_does_not_override_a_definition(folder):
    sources = Sources(load_language("en"), [CASES / "wood-sense.txt"], [CASES / "wood-sense.csv"])
    draft = build_draft(sources, folder / "cache")
    assert (hypernym_of(draft, "larch", "wood")[0], hypernym_of(draft, "larch", "needles")[0]) == (
        "wood",
        "tree",
    )


def test_the_users_anchors_rule(sources, folder, tmp_path):
    (tmp_path / "languages/en").mkdir(parents=True)
    (tmp_path / "languages/en/anchors.tsv").write_text("type\tnouns\tcues\nFurniture\tperch\tpole -fish\n")
    draft = build_draft(replace(sources, language=load_language("en", tmp_path)), folder / "cache")
    assert draft.anchors.filter(type="Furniture")["sense"].to_list() == [sense_of(draft, "perch", "pole")]


def test_the_users_own_types_are_read_by_their_names(sources, folder):
    types = "type,parent\nCreature,Thing\nHousehold furnishing,Thing\nOrganisation,Thing\nDwelling,Thing\n"
    (folder / "types.csv").write_text(types)
    draft = build_draft(replace(sources, ontology=folder / "types.csv"), folder / "cache")
    read = [reading_of(draft, word) for word in ("fish", "seat", "government", "house")]
    assert read == ["Creature", "Household furnishing", "Organisation", "Dwelling"]


def test_another_language_needs_no_anchors(folder):
    entries = [
        ("puerta", "Pieza de madera que se abre y se cierra para entrar en una casa o habitación."),
        ("disnea", "Trastorno que consiste en una dificultad para respirar."),
        ("enfermedad", "Alteración de la salud del cuerpo."),
        ("gripe", "Enfermedad contagiosa que causa fiebre y tos."),
        ("carpintero", "Persona que trabaja la madera."),
        ("persona", "Ser humano, hombre o mujer."),
    ]
    sources = Sources(load_language("es"), dictionaries=[dictionary(folder / "es.csv", entries)])
    draft = build_draft(sources, folder / "cache-es")
    assert {("enfermedad", "Illness"), ("persona", "Human")} <= anchors_of(draft)
    assert [reading_of(draft, word) for word in ("disnea", "carpintero")] == ["Illness", "Human"]
    assert hypernym_of(draft, "gripe")[0] == "enfermedad"


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.integers(0, 2), min_size=2, max_size=8), st.randoms(use_true_random=False))
def test_no_sense_holds_two_definitions_of_one_dictionary(dictionaries, random):
    rows = [
        (one, other, random.random(), 0.3)
        for other in range(len(dictionaries))
        for one in range(other)
        if dictionaries[one] != dictionaries[other]
    ]
    schema = {"one": int, "other": int, "chance": float, "needed": float}
    groups = merge(len(dictionaries), pl.DataFrame(rows, schema, orient="row"))
    assert len(set(zip(groups, dictionaries, strict=True))) == len(dictionaries)
    assert groups.equals(merge(len(dictionaries), pl.DataFrame(rows[::-1], schema, orient="row")))


def test_a_types_second_noun_does_not_take_the_place_of_its_first_synset(folder):
    synsets = {
        "part": (["body part"], "i64399", "any part of an organism", None),
        "inner": (["viscus"], "i64800", "a structure of the body with its own function", "part"),
        "tissue": (["tissue"], "", "a mass of like cells", "part"),
    }
    entries = [
        ("organ", "A part of the body that has its own function."),
        ("liver", "An organ of the belly."),
    ]
    files = [dictionary(folder / "body.csv", entries)], [wordnet(folder / "body.xml", synsets)]
    draft = build_draft(Sources(load_language("en"), [], *files), folder / "cache")
    assert ("organ", "Body Part") in anchors_of(draft)
    assert draft.candidates.filter(lemma="tissue", algorithm="thesaurus")["hypernym"].item() == "body part"
