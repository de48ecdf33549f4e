import csv
import io
import logging

import pytest
import rdflib
import skosify
import wn
import wn.validate
from hypothesis import given, settings
from hypothesis import strategies as st
from rdflib import OWL, RDF, RDFS, SKOS, Literal, URIRef
from showcase import AWKWARD, AWKWARD_GLOSS, publish, run

from genus.errors import GenusError
from genus.exports import rdf
from genus.exports.export import export
from genus.exports.selection import Selection
from genus.loader.read import read_table

GENUS = rdflib.Namespace("urn:genus:vocabulary#")


@pytest.fixture(scope="module")
def project(module_project_dir):
    with publish(module_project_dir, ("en", "es", "ko")) as project:
        project.accept("brandy", "wine", lang="en")
        project.accept("brandy", "liquor", also=True, lang="en")  # a parent above the other parent
        project.accept("gadget", type="Machine", lang="en")
        yield project


def table(project, folder, **selection):
    export(project, "tsv", folder / "out.tsv", Selection(**selection))
    with (folder / "out.tsv").open(encoding="utf-8", newline="") as file:
        return {(row["sense"], row["hypernym"]): row for row in csv.DictReader(file, delimiter="\t")}


def contents(graph):
    """What is said of each subject. Blank nodes have no name to compare."""
    return {
        (isinstance(subject, URIRef) and subject, frozenset(graph.predicate_objects(subject)))
        for subject in graph.subjects(unique=True)
    }


def test_a_row_gives_the_link_and_its_chain(project, tmp_path):
    rows = table(project, tmp_path)
    assert rows["crane#1", "wader"] == {
        "word": "crane",
        "lang": "en",
        "sense": "crane#1",
        "gloss": "A tall wading bird.",
        "hypernym": "wader",
        "hypernym_sense": "wader#1",
        "confidence": "0.9",
        "algorithms": "definition_classifier",
        "basis": "own",
        "semantic_type": "Bird",
        "chain": "wader|bird",
    }
    assert rows["crane#3", "tube"]["semantic_type"] == ""
    assert rows["=sum(a1)#1", "wine"]["gloss"] == AWKWARD_GLOSS
    assert {row["lang"] for row in rows.values()} == {"en", "es", "ko"}
    assert {("houseboat#1", "vehicle"), ("houseboat#1", "building")} <= rows.keys()


def test_a_link_to_a_type_names_an_anchoring_noun(project, tmp_path):
    rows = table(project, tmp_path, lang="en")
    assert (rows["bird#1", "animal"]["semantic_type"], rows["bird#1", "animal"]["chain"]) == ("Bird", "")
    assert rows["liquor#1", "beverage"]["basis"] == "anchor"
    assert rows["gadget#1", "machine"]["basis"] == "decision"


@pytest.mark.parametrize(
    ("selection", "senses"),
    [
        ({"under": "wader"}, "crane#1 heron#1"),
        ({"under": "animal"}, "bird#1 crane#1 heron#1 wader#1"),
        ({"under": "Bird"}, "bird#1 crane#1 heron#1 wader#1"),
        ({"under": "bird", "min_confidence": 0.6}, "crane#1 wader#1"),
        ({"under": "car", "new_only": True}, "coupé#1 sedan#1"),
        ({"under": "tube"}, "crane#3"),
        ({"under": "tube", "marked": False}, ""),
    ],
)
def test_filters(project, tmp_path, selection, senses):
    assert [sense for sense, _ in table(project, tmp_path, lang="en", **selection)] == senses.split()


def test_a_workbook_keeps_formulas_as_text(project, tmp_path, capsys):
    run(project, capsys, "export", "--format", "xlsx", "--output", tmp_path / "out.xlsx")
    assert set(AWKWARD) <= set(read_table(tmp_path / "out.xlsx", {"word": [], "gloss": []})["word"])


@pytest.mark.parametrize(
    ("format", "label", "parent", "source"),
    [
        ("owl", RDFS.label, RDFS.subClassOf, OWL.annotatedSource),
        ("skos", SKOS.prefLabel, SKOS.broader, RDF.subject),
    ],
)
def test_rdflib_reads_both_syntaxes_alike(project, tmp_path, format, label, parent, source):
    for name in "out.ttl", "out.owl":
        export(project, format, tmp_path / name)
    graph = rdflib.Graph().parse(tmp_path / "out.ttl")
    assert contents(graph) == contents(rdflib.Graph().parse(tmp_path / "out.owl"))
    labels = set(graph.objects(None, label))
    assert {Literal("두루미", lang="ko"), *(Literal(word, lang="en") for word in AWKWARD)} <= labels
    assert Literal(AWKWARD_GLOSS, lang="en") in graph.objects(None, SKOS.definition)
    heron = graph.value(None, label, Literal("heron", lang="en"))
    assert graph.value(graph.value(heron, parent), label) == Literal("wader", lang="en")
    provenance = graph.value(None, source, heron)
    assert float(graph.value(provenance, GENUS.confidence)) == 0.55
    assert str(graph.value(provenance, GENUS.algorithm)) == "definition_classifier"


@pytest.mark.parametrize("selection", [Selection(), Selection("en", "wine"), Selection(new_only=True)])
def test_skosify_finds_nothing_to_mend(project, tmp_path, caplog, selection):
    export(project, "skos", tmp_path / "out.ttl", selection)
    with caplog.at_level(logging.INFO):
        mended = skosify.skosify(str(tmp_path / "out.ttl"), eliminate_redundancy=True, break_cycles=True)
    assert [record.getMessage() for record in caplog.records if record.levelno > logging.INFO] == []
    assert contents(mended) == contents(rdflib.Graph().parse(tmp_path / "out.ttl"))


def test_wn_validates_and_imports_the_wordnet(project, tmp_path, monkeypatch):
    export(project, "lmf", tmp_path / "out.xml")
    for lexicon in wn.lmf.load(tmp_path / "out.xml", progress_handler=None)["lexicons"]:
        report = wn.validate.validate(lexicon, progress_handler=None)
        assert {code: check["items"] for code, check in report.items() if check["items"]} == {}
    monkeypatch.setattr(wn.config, "data_directory", tmp_path)
    wn.add(tmp_path / "out.xml", progress_handler=None)
    english = wn.Wordnet("genus-en", expand="")
    (path,) = english.synsets("crane")[0].hypernym_paths()
    assert [synset.lemmas() for synset in path] == [["wader"], ["bird"], ["animal"]]
    assert set(AWKWARD) <= {word.lemma() for word in english.words()}
    assert wn.Wordnet("genus-ko", expand="").synsets("두루미")[0].definition() == "목이 긴 새."


def test_a_failed_export_keeps_the_older_file(project, tmp_path):
    (tmp_path / "out.tsv").write_text("older")
    with pytest.raises(GenusError, match="Did you mean wader"):
        export(project, "tsv", tmp_path / "out.tsv", Selection("en", "wadr"))
    with pytest.raises(GenusError, match="Cannot write"):
        export(project, "tsv", tmp_path / "absent" / "out.tsv")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["older"]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text(st.characters(exclude_categories=["Cs", "Cc", "Cn"]) | st.sampled_from("\"'\\<>&\r\n\t")))
def test_any_text_survives_in_rdf(text):
    for write, format in (rdf.write_turtle, "turtle"), (rdf.write_xml, "xml"):
        stream = io.StringIO()
        write([rdf.Resource("urn:x", "owl:Class", [("rdfs:label", rdf.Text(text))])], stream)
        graph = rdflib.Graph().parse(data=stream.getvalue(), format=format)
        assert str(graph.value(URIRef("urn:x"), RDFS.label)) == text
