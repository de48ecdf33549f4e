"""Entries in Wiktextract, TEI, TBX, LIFT, Toolbox and OntoLex. The inputs are model-written."""

import json

import pytest
from readers import CASES, definitions, links, marked, read, save

from genus.errors import GenusError

TWEED = "A rough cloth woven from wool."


def relations(reading):
    return reading.dictionary.relations.rows()


@pytest.mark.parametrize(
    ("code", "openings"),
    [
        ("en", ["A small building", "A large spoon", "A narrow boat"]),
        (
            "es",
            [
                "Vasija de barro",
                "Bolsa doble que",
                "Instrumento de cuerda",
                "Técnica de criar",
                "Asiento sin brazos",
            ],
        ),
    ],
)
def test_an_etymology_is_no_definition(code, openings):
    found = definitions(read(CASES / f"etymology-first-{code}.csv", code=code))
    assert [" ".join(text.split()[:3]) for _, text in found] == openings


def test_an_etymology_alone_is_skipped(tmp_path):
    rows = "Wort;Bedeutung\nFenster;Von lat. fenestra. Öffnung in der Wand\nMauer;Aus dem Lateinischen.\n"
    reading = read(save(tmp_path, "a.csv", rows), code="de")
    assert definitions(reading) == [("Fenster", "Öffnung in der Wand")]
    assert reading.skips.values == {"only an etymology": {"Mauer": 1}}


@pytest.mark.parametrize("kind", ["dictionary", "thesaurus"])
def test_wiktextract_relations(kind):
    assert relations(read(CASES / "wiktextract-relations.jsonl", kind)) == [
        ("merlin", 1, "hypernym", "falcon"),
        ("mouse", 1, "hyponym", "harvest mouse"),
        ("mouse", 2, "hypernym", "peripheral"),
    ]


def test_a_relation_of_a_whole_entry_finds_its_sense(tmp_path):
    senses = [
        {"glosses": ["plural of cran"]},
        {"glosses": ["A wading bird."], "id": "c1"},
        {"glosses": ["A hoist."]},
    ]
    hypernyms = [
        {"word": "wader", "sense": "bird"},
        {"word": "machine", "sense_index": "3"},
        {"word": "thing"},
    ]
    reading = read(
        save(tmp_path, "a.jsonl", json.dumps({"word": "crane", "senses": senses, "hypernyms": hypernyms}))
    )
    assert [row[1::2] for row in relations(reading)] == [(1, "wader"), (2, "machine"), (None, "thing")]
    assert reading.dictionary.entries["sense_id"].to_list() == ["c1", ""]


def test_wiktextract_glosses():
    assert definitions(read(CASES / "wiktextract-glosses.jsonl")) == [
        ("hoist", "A machine that lifts loads. In particular, one mounted on a lorry."),
        ("bakehouse", "A building in which bread is baked."),
    ]


def test_english_tags_mark_a_sense_in_any_language():
    spanish = read(CASES / "wiktextract-es.jsonl", code="es")
    assert marked(spanish, "es") == [True, True, True, True, False, True, False]
    assert definitions(spanish)[-1][0] == "oso hormiguero"
    assert marked(read(CASES / "wiktextract-fr.jsonl", code="fr"), "fr") == [True] * 7


def test_tei_senses_and_forms():
    reading = read(CASES / "tei-senses.xml")
    words = ["kid", "kid", "kid", "keeper", "lighthouse keeper", "ferryman", "oarsman"]
    assert [word for word, _ in definitions(reading)] == words
    assert [text for _, text in definitions(reading)[:2]] == ["A young goat.", "A child."]
    assert reading.dictionary.variants.is_empty()
    assert definitions(read(CASES / "tei-headword.xml")) == [("dog", "a domestic animal")]
    reading = read(CASES / "tei-norm.xml", code="es")
    assert definitions(reading, "labels") == [("perro", "moneda de cobre", ["obsoleto"])]
    assert marked(reading, "es") == [True]


def test_a_bilingual_tei_is_refused(tmp_path):
    header = '<teiHeader><language ident="fi" role="objectLanguage"/></teiHeader><text'
    by_header = (CASES / "bilingual.tei").read_text().replace(' xml:lang="fi"', "").replace("<text", header)
    for path in CASES / "bilingual.tei", save(tmp_path, "a.tei", by_header):
        with pytest.raises(GenusError, match=r"in another language: 2 \('fi' 2\)"):
            read(path)
        with pytest.raises(GenusError, match=r"defined in another language: 2 \('en' 2\)"):
            read(path, code="fi")


P5 = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body>
<superEntry><form><orth>bank</orth></form>
  <entry xml:id="b1"><gramGrp><pos>n.</pos></gramGrp>
    <sense xml:id="b1a"><def>a slope</def><usg type="hyper">incline</usg></sense>
    <sense xml:id="b1b"><def>a firm</def><xr type="synonymy"><lbl>Syn.</lbl><ref>lender</ref></xr></sense>
    <re type="compound"><form><orth>~ note</orth></form><def>a bill</def></re>
    <re><form><orth extent="suffix">-er</orth></form><pos>n.</pos><def>a person</def></re>
    <sense><form type="phrase"><orth>break the <oRef/></orth></form><def>win it all</def></sense>
  </entry>
  <entry xml:id="b2"><gramGrp><pos>v.</pos></gramGrp><def>tilt</def></entry>
</superEntry>
<entry xml:id="d"><dictScrap><orth>dune</orth>, <pos>n.</pos> <def>a hill of sand</def></dictScrap>
  <xr type="hypernymy"><ptr target="#b1a"/></xr></entry>
<entryFree><form>ford</form> <gramGrp>n.</gramGrp> <def>a crossing</def> <def>a stream</def></entryFree>
</body></text></TEI>"""


def test_tei_p5(tmp_path):
    reading = read(save(tmp_path, "a.xml", P5))
    assert definitions(reading, "labels", "entry_id", "sense_id") == [
        ("bank", "a slope", [], "b1", "b1a"),
        ("bank", "a firm", [], "b1", "b1b"),
        ("bank note", "a bill", [], "b1", ""),
        ("dune", "a hill of sand", [], "d", ""),
        ("ford", "a crossing", [], "", ""),
        ("ford", "a stream", [], "", ""),
    ]
    assert relations(reading) == [
        ("bank", 1, "hypernym", "incline"),
        ("bank", 2, "synonym", "lender"),
        ("dune", 1, "hypernym", "bank"),
    ]


@pytest.mark.parametrize(
    ("name", "entry_id"), [("termbase.tbx", "c1"), ("flex.lift", "e1"), ("toolbox.txt", "")]
)
def test_the_smallest_files(name, entry_id):
    headword, text, found = definitions(read(CASES / name), "entry_id")[0]
    assert (headword, text.replace(",", ""), found) == ("tweed", TWEED, entry_id)


MARTIF = """<martif type="TBX" xml:lang="en"><text><body>
<termEntry id="c1"><descrip type="subjectField">Weaving</descrip>
  <descripGrp><descrip type="definition">A rough <hi>cloth</hi>.</descrip>
    <admin type="source">X</admin></descripGrp>
  <descrip type="superordinateConceptGeneric" target="c2"/>
  <langSet xml:lang="en-GB">
    <tig id="t1"><term>tweel</term>
      <termNote type="administrativeStatus">deprecatedTerm-admn-sts</termNote></tig>
    <ntig id="t2"><termGrp><term>tweed</term><termNote type="partOfSpeech">noun</termNote></termGrp></ntig>
  </langSet>
  <langSet xml:lang="fr"><tig><term>étoffe</term>
    <descrip type="definition">Un tissu.</descrip></tig></langSet>
</termEntry>
<termEntry id="c2"><langSet xml:lang="en"><tig><term>cloth</term></tig>
  <tig><term>weave</term><termNote type="partOfSpeech">verb</termNote></tig></langSet></termEntry>
</body></text></martif>"""
TBX_3 = """<tbx style="dct" xml:lang="en" xmlns="urn:iso:std:iso:30042:ed-2" xmlns:b="urn:b"><text><body>
<conceptEntry id="c1"><b:subjectField>Weaving</b:subjectField>
  <langSec xml:lang="en"><descripGrp><b:definition>A rough cloth.</b:definition></descripGrp>
    <termSec id="t1"><term>tweel</term>
      <b:administrativeStatus>supersededTerm-admn-sts</b:administrativeStatus></termSec>
    <termSec id="t2"><term>tweed</term></termSec></langSec>
  <langSec xml:lang="fr"><b:definition>Un tissu.</b:definition>
    <termSec><term>étoffe</term></termSec></langSec>
</conceptEntry>
<conceptEntry id="c2"><descrip type="subordinateConceptGeneric">tweed</descrip>
  <langSec xml:lang="en"><termSec><term>cloth</term></termSec></langSec></conceptEntry>
</body></text></tbx>"""


@pytest.mark.parametrize("content", [MARTIF, TBX_3], ids=["2008", "2019"])
def test_tbx(tmp_path, content):
    reading = read(path := save(tmp_path, "a.xml", content))
    assert definitions(reading, "labels", "entry_id", "sense_id") == [
        ("tweel", "A rough cloth.", ["weaving", "deprecated"], "c1", "t1"),
        ("tweed", "A rough cloth.", ["weaving"], "c1", "t2"),
    ]
    assert links(reading) == {("tweed", "cloth")}
    assert definitions(read(path, code="fr")) == [("étoffe", "Un tissu.")]


def form(text, code="en"):
    return f'<form lang="{code}"><text>{text}</text></form>'


LIFT = f"""<lift version="0.13"><header/>
<entry id="e1"><lexical-unit>{form("twid", "en-fonipa")}{form("tweed")}</lexical-unit>
  <variant>{form("tweel")}</variant>
  <sense id="s2" order="2"><grammatical-info value="Verb"/><definition>{form("Weave.")}</definition></sense>
  <sense id="s1" order="1"><grammatical-info value="Noun"/><relation type="Generic" ref="s3"/>
    <definition>{form("Un tissu.", "fr")}{form("A rough <span>cloth</span>.")}</definition>
    <subsense id="s1a"><trait name="usage-type" value="dated"/>
      <definition>{form("A suit.")}</definition></subsense>
  </sense></entry>
<entry id="e2"><lexical-unit>{form("cloth")}</lexical-unit>
  <sense id="s3"><gloss lang="fr"><text>tissu</text></gloss></sense></entry>
<entry id="e3" dateDeleted="2020-02-02"><lexical-unit>{form("felt")}</lexical-unit></entry>
<entry id="e4"><lexical-unit>{form("kangas", "fi")}</lexical-unit>
  <sense><definition>{form("cloth")}</definition></sense></entry>
</lift>"""


def test_lift(tmp_path):
    reading = read(save(tmp_path, "a.lift", LIFT))
    assert definitions(reading, "labels", "sense_id") == [
        ("tweed", "A rough cloth.", [], "s1"),
        ("tweed", "A suit.", ["dated"], "s1a"),
    ]
    assert relations(reading) == [("tweed", 1, "hypernym", "cloth")]
    assert reading.dictionary.variants.rows() == [("tweel", "tweed", False)]
    reasons = "not a noun", "defined in another language", "deleted", "in another language"
    assert reading.skips.counts == dict.fromkeys(reasons, 1)


MDF = r"""\_sh v3.0  400  MDF 4.0

\lx bank
\hm 1
\ps n
\sn 1
\de A slope beside
a |fv{river}.
\lf Gen = slope
\sn 2
\de A firm.
\ue dated
\lf Spec
\lv lender
\ps v
\de Tilt.
\se bank note
\ps n
\de A bill.
\pl bank notes

\lx fly
\sn 1
\ps v
\de Move.
\sn 2
\ps n
\de An insect.

\lx ford
\ps n
\ge gué
"""


def test_toolbox(tmp_path):
    reading = read(save(tmp_path, "a.db", MDF))
    assert definitions(reading, "labels") == [
        ("bank", "A slope beside a river.", []),
        ("bank", "A firm.", ["dated"]),
        ("bank note", "A bill.", []),
        ("fly", "An insect.", []),
    ]
    assert relations(reading) == [("bank", 1, "hypernym", "slope"), ("bank", 2, "hyponym", "lender")]
    assert reading.skips.counts == {"not a noun": 2, "only a gloss, which is a translation": 1}
    vernacular = save(tmp_path, "b.txt", "\\lx perro\n\\ps s\n\\de A dog.\n\\dv Un mamífero.\n")
    assert definitions(read(vernacular, code="es")) == [("perro", "Un mamífero.")]
    foreign = "".join(f"\\lx kaa{a}{b}\n\\de A kind of tall tree.\n" for a in "ptkrv" for b in "aeiou")
    with pytest.raises(GenusError, match="are not English"):
        read(save(tmp_path, "c.txt", foreign))


ONTOLEX = """@prefix : <urn:x#> . @prefix o: <http://www.w3.org/ns/lemon/ontolex#> .
@prefix li: <http://www.lexinfo.net/ontology/3.0/lexinfo#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix vt: <http://www.w3.org/ns/lemon/vartrans#> .
@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .
:goose a o:Word ; li:partOfSpeech li:commonNoun ; o:canonicalForm [ o:writtenRep "goose"@en ] ;
  o:otherForm [ o:writtenRep "geese"@en ] ; o:sense :g1, :g2 .
:g1 o:isLexicalizedSenseOf :c1 .
:g2 skos:definition [ rdf:value "A fool."@en ] ; li:register li:slangRegister .
[] vt:source :g2 ; vt:target :b1 ; vt:category li:hypernym .
:c1 skos:definition "A water bird."@en ; skos:broader :c2 .
:bird a o:LexicalEntry ; o:canonicalForm [ o:writtenRep "bird"@en ] .
:b1 o:isSenseOf :bird ; o:reference :c2 .
:honk a o:Word ; li:partOfSpeech li:verb ; o:canonicalForm [ o:writtenRep "honk"@en ] .
:oie a o:Word ; o:canonicalForm [ o:writtenRep "oie"@fr ] ; o:evokes :c1 .
"""


def test_ontolex(tmp_path):
    reading = read(save(tmp_path, "a.ttl", ONTOLEX))
    assert definitions(reading, "labels", "entry_id", "sense_id", "synset") == [
        ("goose", "A water bird.", [], "urn:x#goose", "urn:x#g1", "urn:x#c1"),
        ("goose", "A fool.", ["slang"], "urn:x#goose", "urn:x#g2", ""),
    ]
    assert relations(reading) == [("goose", 2, "hypernym", "bird")]
    assert links(reading) == {("goose", "bird")}
    assert reading.dictionary.variants.rows() == [("geese", "goose", True)]
    assert reading.skips.counts == {"not a noun": 1, "in another language": 1, "no definition": 1}


def test_german_labels_before_a_colon(tmp_path):
    reading = read(save(tmp_path, "a.tsv", "Trunk\tveraltet, ohne Plural: ein Getränk\n"), code="de")
    assert definitions(reading, "labels") == [("Trunk", "ein Getränk", ["veraltet", "ohne plural"])]
    assert marked(reading, "de") == [True]
