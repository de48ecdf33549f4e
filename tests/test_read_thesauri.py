"""Thesauri's labels, concepts and ids, in tables, SKOS, OWL, OBO and WN-LMF. The inputs are model-written."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from readers import CASES, definitions, language, links, marked, read, save

from genus.build.sources import Sources, read_lexical_sources
from genus.errors import GenusError
from genus.loader.formats.concept_labels import nouns_of
from genus.loader.read import read_ontology
from genus.loader.records import ENTRIES, MEMBERS, RELATIONS, SENSES, SYNSETS

PREFIXES = """@prefix : <urn:x#> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix obo: <http://purl.obolibrary.org/obo/> . @prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .
"""


def thesaurus(path, code="en", **options):
    return read(path, "thesaurus", code, **options)


def test_a_capital_cuts_no_chain(tmp_path):
    reading = thesaurus(CASES / "capitalised-column.csv")
    assert links(reading) == {("sedan", "car"), ("car", "vehicle"), ("sloop", "yacht"), ("yacht", "boat")}
    assert reading.thesaurus.members["lemma"].is_unique().all()
    assert reading.thesaurus.skipped_values == {"its own hypernym": {"punt": 1}}
    ontology = read_ontology(save(tmp_path, "a.csv", "type,parent\nCar,vehicle\nVehicle,Thing\n"))
    assert ontology.types == ["Car", "Vehicle", "Thing"]


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([str, str.upper, str.title]), min_size=6, max_size=6))
def test_a_chain_is_whole_in_any_case(tmp_path_factory, cases):
    cells = [
        case(word)
        for case, word in zip(cases, ["sedan", "car", "car", "vehicle", "vehicle", "machine"], strict=True)
    ]
    path = save(tmp_path_factory.getbasetemp(), "a.csv", "{},{}\n{},{}\n{},{}\n".format(*cells))
    found = thesaurus(path).thesaurus
    assert (found.members.height, found.links.height) == (4, 3)


def test_a_name_is_not_its_common_noun(tmp_path):
    reading = thesaurus(save(tmp_path, "a.csv", "Turkey,country\nturkey,bird\ntom,turkey\nHTTP,protocol\n"))
    assert links(reading) == {
        ("Turkey", "country"),
        ("turkey", "bird"),
        ("tom", "turkey"),
        ("HTTP", "protocol"),
    }


@pytest.mark.parametrize(
    ("code", "labels", "nouns"),
    [
        ("en", "Herons|Birds of prey|Leaves|Mice|Boxes|Houses|Berries|Labradoodles|DVDs",
         "heron|bird of prey|leaf|mouse|box|house|berry|labradoodle|DVD"),
        ("en", "Larvae|Fishermen|Cookies|Buses|Tomatoes", "larva|fisherman|cookie|bus|tomato"),
        ("en", "Dogs|Cats|Paris|HTTP|Physics|Glasses|Species|Fishing|Arts and crafts|Grass",
         "dog|cat|Paris|HTTP|physics|glasses|species|fishing|arts and crafts|grass"),
        ("en", "Water birds|Song birds|United States", "water bird|song bird|United States"),
        ("en", "Water Birds|Sports Cars", "water bird|sports car"),
        ("en", "WATER BIRDS|HERONS|DNA", "water bird|heron|DNA"),
        ("en", "dog|cat|oak|elm|ash|Paris|chips", "dog|cat|oak|elm|ash|Paris|chips"),
        ("es", "Aves rapaces|Camiones|Peces de río|Crisis|Gatas|Obras públicas|Árboles",
         "ave rapaz|camión|pez de río|crisis|gata|obra pública|árbol"),
        ("fr", "Oiseaux d'eau|Chevaux|Sciences sociales|Souris",
         "oiseau d'eau|cheval|science sociale|souris"),
        ("de", "Vögel|Häuser|Reiher|Wilde Tiere", "Vogel|Haus|Reiher|Wilde Tiere"),
        ("pl", "Ptaki|Psy|Woda", "ptak|pies|woda"),
    ],
)  # fmt: skip
def test_labels_become_nouns(code, labels, nouns):
    assert [noun.lemma for noun in nouns_of(labels.split("|"), language(code)).values()] == nouns.split("|")


def test_plural_and_qualified_labels():
    reading = thesaurus(CASES / "plural-labels.ttl", beside=[(CASES / "plural-labels.tsv", "dictionary")])
    assert links(reading) == {("heron", "bird"), ("bird", "animal"), ("crane", "bird")}
    assert reading.thesaurus.senses.row(-1) == (
        "http://x/d",
        "crane",
        "Cranes (Birds)",
        "bird",
        1,
        "http://x/d",
        "",
    )
    senses = thesaurus(CASES / "qualifier-labels.ttl").thesaurus.senses
    assert senses.select("lemma", "qualifier").rows() == [("felt", "cloth"), ("textile", ""), ("baize", "")]


def test_a_dictionary_settles_a_doubtful_plural(tmp_path):
    rows = "bellows\tA pump.\ndog\tA pet.\ndogs\t(slang) Feet.\nfelt (cloth)\tA fabric.\n"
    dictionary = save(tmp_path, "d.tsv", rows)
    reading = thesaurus(
        save(tmp_path, "t.csv", "Bellows,Tools\nDogs,Pets\n"), beside=[(dictionary, "dictionary")]
    )
    assert links(reading) == {("bellows", "tool"), ("dog", "pet")}
    assert definitions(read(dictionary), "labels")[-1] == ("felt", "A fabric.", ["cloth"])


def test_qualifiers_tell_the_concepts_of_a_table(tmp_path):
    rows = "Cranes (Birds),Birds\nCranes (Machines),Machines\n"
    rows += "Derricks,Cranes (machines)\nLocal area networks (LAN),Networks"
    found = thesaurus(save(tmp_path, "a.csv", rows)).thesaurus
    assert ("Derricks", "Cranes (Machines)") in found.links.rows()
    assert found.members.filter(lemma="crane").height == 2
    assert found.members.filter(synset="Local area networks (LAN)")["lemma"].to_list() == [
        "local area network",
        "LAN",
    ]


@pytest.mark.parametrize("header", ["parent", "Parent ID"])
def test_parents_given_by_id(tmp_path, header):
    reading = thesaurus(
        save(tmp_path, "a.csv", f"id,name,{header}\n1,bird,\n2,crane,1\n3,machine,\n4,crane,3;9\n")
    )
    assert reading.thesaurus.links.rows() == [("2", "1"), ("4", "3")]
    assert links(reading) == {("crane", "bird"), ("crane", "machine")}
    assert reading.skips.values["a hypernym's id that no row has"] == {"9": 1}


@pytest.mark.parametrize("kind", ["dictionary", "thesaurus"])
def test_definitions_and_links_come_together_under_either_option(tmp_path, kind):
    table = save(tmp_path, "a.csv", "word,definition,hypernym\ncrane,A wader.,bird\ncrane,A hoist.,machine\n")
    reading = read(table, kind)
    assert definitions(reading, "synset") == [
        ("crane", "A wader.", "crane"),
        ("crane", "A hoist.", "crane#2"),
    ]
    assert reading.thesaurus.links.rows() == [("crane", "bird"), ("crane#2", "machine")]
    for name, word, hypernym in ("skos-definitions.ttl", "tweed", "cloth"), ("plants.obo", "taproot", "root"):
        reading = read(CASES / name, kind)
        dictionary, found = reading.dictionary, reading.thesaurus
        assert links(reading) == {(word, hypernym)}
        assert dictionary.entries.select("synset", "text").row(0) in found.synsets.drop("ili").rows()
        tables = dictionary.entries, dictionary.relations, found.members, found.senses, found.synsets
        assert [table.schema for table in tables] == [ENTRIES, RELATIONS, MEMBERS, SENSES, SYNSETS]


def test_a_cycle_does_not_cost_a_dictionary_its_definitions(tmp_path):
    reading = read(
        save(tmp_path, "a.csv", "word,gloss,hypernym\ncar,An auto.,auto\nauto,A car.,car\nvan,A car.,car\n")
    )
    assert len(definitions(reading)) == 3 and links(reading) == {("van", "car")}
    assert reading.skips.counts == {"a link in a cycle": 2}


def test_sources_by_name(capsys):
    both, obo = CASES / "skos-definitions.ttl", CASES / "plants.obo"
    found = read_lexical_sources(Sources(language("en"), dictionaries=[both], thesauri=[both, obo]))
    assert list(found.dictionaries) == list(found.thesauri) == ["plants.obo", "skos-definitions.ttl"]
    assert "plants.obo: skipped no definition: 1 ('root' 1)" in capsys.readouterr().err
    found = read_lexical_sources(Sources(language("en"), dictionaries=[both], thesauri=[obo], method="paper"))
    assert (list(found.dictionaries), found.thesauri) == (["skos-definitions.ttl"], {})


def test_an_id_is_no_word(tmp_path):
    reading = thesaurus(CASES / "unlabelled-parent.ttl")
    assert links(reading) == {("tweed", None), (None, "cloth")}
    assert reading.skips.counts == {"no name in this language": 2}
    path = save(tmp_path, "a.ttl", PREFIXES + ":Tweed rdfs:subClassOf obo:BFO_0000040, :C12, :WoolCloth .")
    assert thesaurus(path).thesaurus.members["lemma"].to_list() == ["tweed", "wool cloth"]


@pytest.mark.parametrize("name", ["unlabelled-parent.ttl", "skos-definitions.ttl", "owl-foreign-labels.ttl"])
def test_a_thesaurus_with_no_label_in_the_language_is_refused(name):
    with pytest.raises(GenusError, match=r"no hypernym links between French nouns.*no name in this language"):
        thesaurus(CASES / name, "fr")


def test_the_names_of_classes(tmp_path):
    path = CASES / "owl-foreign-labels.ttl"
    assert links(thesaurus(path)) == {("rye bread", "bread"), ("bagel", "bread"), ("bread", "food")}
    assert links(thesaurus(path, "de")) == {("Roggenbrot", None), ("Beugel", None), (None, None)}
    spanish = save(tmp_path, "a.ttl", PREFIXES + ":PanDeCenteno rdfs:subClassOf :Alimento .")
    assert links(thesaurus(spanish, "es")) == {("pan de centeno", "alimento")}


def test_equivalent_classes_are_synonyms(tmp_path):
    stated = save(tmp_path, "a.ttl", PREFIXES + ":Car owl:equivalentClass :Auto ; rdfs:subClassOf :Vehicle .")
    for path in CASES / "owl-equivalent.ttl", stated:
        reading = thesaurus(path)
        auto, car, _ = reading.thesaurus.senses.rows(named=True)
        assert auto["synset"] == car["synset"] and car["entry_id"].endswith("Car")
        assert links(reading) == {("auto", "vehicle")}
        assert read_ontology(path).links.rows() == [("Auto", "Vehicle")]


def test_the_definitions_of_skos_and_owl(tmp_path):
    turtle = """:a a owl:Class ; rdfs:label "root" ; obo:IAO_0000115 "An organ." ; rdfs:comment "Check." .
    :b a owl:Class ; rdfs:label "stem" ; rdfs:comment "A stalk."@en, "Une tige."@fr .
    :c a skos:Concept ; skos:prefLabel "leaf"@en ; skos:altLabel "blade"@en ;
       skos:definition [ rdf:value "A part." ] .
    :p a owl:ObjectProperty ; rdfs:label "has part" ; rdfs:comment "A relation." .
    :s a skos:ConceptScheme ; skos:prefLabel "Plants" ; skos:definition "A list." ."""
    path = save(tmp_path, "a.ttl", PREFIXES + turtle)
    assert definitions(read(path), "synset") == [
        ("root", "An organ.", "urn:x#a"),
        ("stem", "A stalk.", "urn:x#b"),
        ("leaf", "A part.", "urn:x#c"),
        ("blade", "A part.", "urn:x#c"),
    ]
    with pytest.raises(GenusError, match="Give it with --dictionary"):
        thesaurus(path)


OBO = r"""format-version: 1.4
[Term]
id: X:1
name: plant_organ ! a comment
[Term]
id: X:2
name: root {source="a book"}
def: "An organ, \"below\" ground! It drinks." [ISBN:1]
synonym: "radix" EXACT []
synonym: "tuber" RELATED []
intersection_of: X:1 ! plant organ
intersection_of: part_of X:9
relationship: part_of X:9
[Term]
id: X:3
name: rootlet
is_a: X:2
is_obsolete: true
[Typedef]
id: part_of
name: part of
is_a: overlaps
"""


def test_obo(tmp_path):
    reading = read(save(tmp_path, "plants.txt", OBO))
    text = 'An organ, "below" ground! It drinks.'
    assert definitions(reading, "entry_id") == [("root", text, "X:2"), ("radix", text, "X:2")]
    assert links(reading) == {("root", "plant organ")}
    assert read_ontology(tmp_path / "plants.txt").links.rows() == [("root", "plant organ")]


def lexicon(name, code, body, tag="Lexicon"):
    return (
        f'<LexicalResource><{tag} id="{name}" language="{code}" version="1">{body}</{tag}></LexicalResource>'
    )


def entry(word, synset):
    return (
        f'<LexicalEntry id="e-{word}"><Lemma writtenForm="{word}" partOfSpeech="n"/>'
        f'<Sense id="s-{word}" synset="{synset}"/></LexicalEntry>'
    )


def synset(name, ili, parent=None):
    link = f'<SynsetRelation relType="hypernym" target="{parent}"/>' if parent else ""
    return f'<Synset id="{name}" ili="{ili}" partOfSpeech="n">{link}</Synset>'


ENGLISH = entry("dog", "en1") + synset("en1", "i1", "en2") + synset("en2", "i2", "en3") + synset("en3", "i3")
SPANISH = entry("perro", "es1") + entry("animal", "es3") + synset("es1", "i1") + synset("es3", "i3")


def test_links_come_through_ilis(tmp_path):
    assert links(thesaurus(CASES / "lmf-links-by-ili.xml", "es")) == {("perro", "animal")}
    english = save(tmp_path, "en.xml", lexicon("omw-en", "en", ENGLISH))
    spanish = save(
        tmp_path, "es.xml", lexicon("omw-es", "es", '<Requires id="omw-en" version="1"/>' + SPANISH)
    )
    found = thesaurus(spanish, "es", beside=[(english, "thesaurus")]).thesaurus
    assert set(found.links.rows()) == {("es1", "en2"), ("en2", "es3")}
    assert (
        found.members["lemma"].to_list() == ["perro", "animal"] and ("en2", "i2", "") in found.synsets.rows()
    )
    assert (
        thesaurus(english, "es", beside=[(spanish, "thesaurus")]).role
        == "lends its links to omw-es:1 in es.xml"
    )
    with pytest.raises(GenusError, match="the lexicon omw-en:1, which it requires"):
        thesaurus(spanish, "es")


def test_an_extension_joins_its_base(tmp_path):
    extension = CASES / "lmf-extension.xml"
    base = save(
        tmp_path, "en.xml", lexicon("omw-en", "en", ENGLISH + entry("hound", "en1").replace("e-hound", "e1b"))
    )
    found = thesaurus(base, beside=[(extension, "thesaurus")]).thesaurus
    assert found.senses.select("lemma", "synset", "sense_id").rows()[1:] == [
        ("hound", "en1", "s-hound"),
        ("hound", "x-2", "xs"),
        ("labradoodle", "x-1", "x1-x-1"),
    ]
    assert {("x-1", "en1"), ("x-2", "en1")} < set(found.links.rows())
    assert found.lexicons.rows() == [("omw-en", "1"), ("x", "1")]
    with pytest.raises(GenusError, match="extends the lexicon omw-en:1"):
        thesaurus(extension)


def test_usage_and_order_in_a_wordnet():
    reading = read(CASES / "lmf-usage.xml")
    assert [row[::2] for row in definitions(reading, "labels")] == [("bread", ["slang"]), ("slang", [])]
    reading = read(CASES / "lmf-members.xml")
    rows = definitions(reading, "labels", "sense_id")
    assert [row[::2] for row, is_marked in zip(rows, marked(reading, "en"), strict=True) if is_marked] == [
        ("bread", ["slang"]),
        ("wain", ["archaism"]),
        ("zap", ["archaism", "slang"]),
    ]
    assert [row[3] for row in rows if row[0] == "zap"] == ["z1", "z2"]


def test_members_give_the_order_of_synonyms(tmp_path):
    body = entry("cur", "en1") + ENGLISH.replace('id="en1"', 'id="en1" members="s-dog s-cur"')
    senses = thesaurus(save(tmp_path, "a.xml", lexicon("a", "en", body))).thesaurus.senses
    assert senses.select("lemma", "place", "entry_id").rows() == [("cur", 2, "e-cur"), ("dog", 1, "e-dog")]


def test_the_ids_of_a_table_are_no_words(tmp_path):
    rows = "Class ID,Preferred Label,Parents\nhttp://x/1,root,http://x/2\nhttp://x/2,organ,http://x/top\n"
    assert links(thesaurus(save(tmp_path, "a.csv", rows))) == {("root", "organ")}
    with pytest.raises(GenusError, match="ids such as 'Q1' for words"):
        thesaurus(save(tmp_path, "b.csv", "child,parent\nQ1,Q2\nQ2,Q3\n"))


def test_a_phrase_is_one_concept_in_any_case(tmp_path):
    found = thesaurus(save(tmp_path, "a.csv", "Cars,Motor vehicles\nMotor Vehicles,Machines\n")).thesaurus
    assert found.links.rows() == [("Cars", "Motor Vehicles"), ("Motor Vehicles", "Machines")]
