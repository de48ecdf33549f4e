"""Thesauri and ontologies, and what XML may and may not do."""

import pytest
from rdflib import Graph

from genus.errors import GenusError
from genus.loader.language import load_language
from genus.loader.read import describe, read_dictionary, read_ontology, read_thesaurus

ENGLISH = load_language("en")
LMF = """<LexicalResource>
<Lexicon id="a" language="en-GB">
<LexicalEntry id="1"><Lemma writtenForm="goose" partOfSpeech="n"/><Form writtenForm="geese"/>
  <Sense id="1a" synset="goose"/></LexicalEntry>
<LexicalEntry id="2"><Lemma writtenForm="water bird" partOfSpeech="n"/><Sense id="2a" synset="bird"/>
</LexicalEntry><LexicalEntry id="3"><Lemma writtenForm="honk" partOfSpeech="v"/></LexicalEntry>
<Synset id="goose" partOfSpeech="n"><Definition>a café bird</Definition><Example>a fat goose</Example>
  <SynsetRelation relType="hypernym" target="gap"/><SynsetRelation relType="also" target="bird"/></Synset>
<Synset id="gap" partOfSpeech="n"><SynsetRelation relType="hyponym" target="goose"/></Synset>
<Synset id="bird" partOfSpeech="n"><SynsetRelation relType="hyponym" target="gap"/></Synset>
<Synset id="honk" partOfSpeech="v"><SynsetRelation relType="hypernym" target="call"/></Synset>
</Lexicon>
<Lexicon id="b" language="es">
<LexicalEntry id="4"><Lemma writtenForm="ganso" partOfSpeech="n"/><Sense id="4a" synset="g"/></LexicalEntry>
</Lexicon>
</LexicalResource>"""
PREFIXES = """@prefix : <urn:x#> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xl: <http://www.w3.org/2008/05/skos-xl#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
"""
SKOS = f"""{PREFIXES}
:a skos:prefLabel "car"@en, "coche"@es ; skos:altLabel "auto"@en-US ; skos:broader :b ; skos:related :c .
:b skos:prefLabel "vehicle"@en ; skos:narrower :a, :c .
:c xl:prefLabel [ xl:literalForm "van"@en ] .
:d skos:prefLabel "cart"@en ; skos:broader :b ; owl:deprecated true .
"""
OWL = f"""{PREFIXES}
:PhysicalObject rdfs:subClassOf owl:Thing, :PhysicalObject .
:c1 rdfs:label "Bebida"@es, "Drink"@en ; rdfs:subClassOf :PhysicalObject, [ a owl:Restriction ] .
:Wine owl:equivalentClass [ owl:intersectionOf ( :c1 [ a owl:Restriction ] ) ] .
"""
OWL_XML = """<Ontology xmlns="http://www.w3.org/2002/07/owl#" ontologyIRI="urn:x">
<Prefix name="rdfs" IRI="http://www.w3.org/2000/01/rdf-schema#"/>
<SubClassOf><Class IRI="#c1"/><Class IRI="#PhysicalObject"/></SubClassOf>
<EquivalentClasses><Class IRI="#Wine"/>
  <ObjectIntersectionOf><Class IRI="#c1"/><ObjectSomeValuesFrom/></ObjectIntersectionOf></EquivalentClasses>
<AnnotationAssertion><AnnotationProperty abbreviatedIRI="rdfs:label"/><IRI>#c1</IRI>
  <Literal xml:lang="en">Drink</Literal></AnnotationAssertion>
</Ontology>"""


@pytest.fixture
def save(tmp_path):
    def write(name, content, encoding="utf-8"):
        (tmp_path / name).write_text(content, encoding=encoding)
        return tmp_path / name

    return write


def in_syntax(turtle, syntax):
    return Graph().parse(data=turtle).serialize(format=syntax)


def test_lmf_as_a_thesaurus(save):
    thesaurus = read_thesaurus(save("a.xml", LMF), ENGLISH)
    assert thesaurus.members.rows() == [("goose", "goose"), ("bird", "water bird")]
    assert thesaurus.links.rows() == [("goose", "gap"), ("gap", "bird")]
    assert thesaurus.skipped == {"not a noun": 1, "in another language (es)": 1}


def test_lmf_as_a_dictionary(save):
    dictionary = read_dictionary(save("a.xml", LMF), ENGLISH)
    assert dictionary.entries.rows() == [("goose", 1, "a café bird", [], "1", "1a", "goose")]
    assert dictionary.variants.rows() == [("geese", "goose", True)]


def test_a_thesaurus_of_another_language_is_refused(save):
    with pytest.raises(GenusError, match=r"no hypernym links.*another language \(en-GB\): 3"):
        read_thesaurus(save("a.xml", LMF), load_language("fr"))


@pytest.mark.parametrize(
    "content",
    [
        "cat\tpet\npet\tanimal\n",
        "0\tcat\tpet\n1\tpet\tanimal\n",
        "Hypernym;Word\npet;cat\nanimal;pet\npet;cat\npet;pet\n;animal\n",
    ],
)
def test_a_table_as_a_thesaurus(save, content):
    thesaurus = read_thesaurus(save("a.txt", content), ENGLISH)
    assert thesaurus.links.rows() == [("cat", "pet"), ("pet", "animal")]
    assert thesaurus.members.rows() == [(word, word) for word in ("cat", "pet", "animal")]


@pytest.mark.parametrize("syntax", ["turtle", "nt", "xml", "pretty-xml"])
def test_skos(save, syntax):
    path = save("scheme", in_syntax(SKOS, syntax))
    thesaurus = read_thesaurus(path, ENGLISH)
    assert thesaurus.members["lemma"].to_list() == ["car", "auto", "vehicle", "van"]
    assert thesaurus.links.rows() == [("urn:x#a", "urn:x#b"), ("urn:x#c", "urn:x#b")]
    assert thesaurus.skipped == {"deprecated": 1}
    assert describe(path, "ontology", ENGLISH)["samples"] == [
        "car is a kind of vehicle",
        "van is a kind of vehicle",
    ]


@pytest.mark.parametrize(
    "content", [OWL, in_syntax(OWL, "xml"), OWL_XML], ids=["Turtle", "RDF/XML", "OWL/XML"]
)
def test_owl(save, content):
    ontology = read_ontology(save("types.owl", content))
    assert sorted(ontology.types) == ["Drink", "Physical Object", "Wine"]
    assert sorted(ontology.links.rows()) == [("Drink", "Physical Object"), ("Wine", "Drink")]


def test_the_shipped_ontology_has_one_top():
    ontology = read_ontology(None)
    assert set(ontology.types) - set(ontology.links["child"]) == {"Anything"}


def test_a_cycle_is_reported_with_its_members(save):
    with pytest.raises(
        GenusError, match=r"cycle: (?=.*cat → pet)(?=.*pet → beast)(?=.*beast → cat)(?!.*tom)"
    ):
        read_thesaurus(save("a.csv", "tom,cat\ncat,pet\npet,beast\nbeast,cat\n"), ENGLISH)
    with pytest.raises(GenusError, match=r"cycle: .*vehicle \(urn:x#b\) → car"):
        read_thesaurus(save("a.ttl", SKOS + ":b skos:broader :a ."), ENGLISH)
    with pytest.raises(GenusError, match="cycle: Food → Food"):
        read_ontology(save("a.csv", "type,parent\nFood,Food\n"))


def test_faulty_turtle_names_its_line(save):
    with pytest.raises(GenusError, match=r"a\.ttl: .*line 4"):
        read_ontology(save("a.ttl", PREFIXES + ":a :b :c :d ."))
    with pytest.raises(GenusError, match="nested too deep"):
        read_ontology(save("a.ttl", PREFIXES + ":a :b " + "[ :c " * 5000))


def test_xml_reads_no_outside_entity_or_dtd(save):
    secret = save("secret.txt", "hidden").as_uri()
    definitions = save("entities.dtd", '<!ENTITY x "hidden">').as_uri()
    for doctype in (
        f'[<!ENTITY x SYSTEM "{secret}">]',
        f'SYSTEM "{definitions}"',
        f'[<!ENTITY % outside SYSTEM "{definitions}"> %outside;]',
    ):
        for body in (
            LMF.replace("café", "&x;"),
            in_syntax(SKOS, "xml").partition("?>")[2].replace("van", "&x;"),
        ):
            with pytest.raises(GenusError, match="no outside DTD or entity") as refusal:
                read_thesaurus(save("a.xml", f"<!DOCTYPE a {doctype}>{body}"), ENGLISH)
            assert "hidden" not in str(refusal.value)


def test_xml_may_name_a_dtd_and_define_its_own_entities(save):
    doctype = f'<!DOCTYPE a SYSTEM "{save("broken.dtd", "<!").as_uri()}" [<!ENTITY x "wild">]>'
    dictionary = read_dictionary(save("a.xml", doctype + LMF.replace("café", "&x;")), ENGLISH)
    assert dictionary.entries["text"].to_list() == ["a wild bird"]


def test_limits_on_xml(save):
    growing = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(9))
    for content, message in (
        (
            f'<!DOCTYPE a [<!ENTITY e0 "ha">{growing}]>' + LMF.replace("café", "&e9;"),
            "limits their expansion",
        ),
        (LMF.replace("café", "<a>" * 300 + "</a>" * 300), "nested 256 deep"),
        (LMF.replace("café", f"<a>{'word ' * 200_000}</a>" * 18), "line 6: the next entry is longer"),
        (LMF[:400], r"line \d: cannot read this XML"),
        ("<?xml version='1.0'?><notes/>", "XML with the root <notes>"),
    ):
        with pytest.raises(GenusError, match=message):
            read_thesaurus(save("a.xml", content), ENGLISH)


def test_the_encoding_of_xml(save):
    def gloss(path, encoding="utf-8"):
        return read_dictionary(path, ENGLISH, encoding).entries["text"][0]

    assert (
        gloss(save("a.xml", '<?xml version="1.0" encoding="ISO-8859-1"?>' + LMF, "latin-1")) == "a café bird"
    )
    assert gloss(save("a.xml", LMF, "utf-16")) == "a café bird"
    assert gloss(save("a.xml", LMF, "cp1252"), "cp1252") == "a café bird"
    with pytest.raises(GenusError, match=r"line 7: .*--encoding"):
        gloss(save("a.xml", LMF, "cp1252"))
