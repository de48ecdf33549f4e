"""Headers and parts of speech as people word them, and the options that name columns and encodings."""

import json

import pytest
from readers import CASES, definitions, language, links, read, save
from typer.testing import CliRunner

from genus import inventory
from genus.cli import build_app
from genus.config import Config
from genus.errors import GenusError
from genus.loader.formats.vocabulary import is_noun, same_language
from genus.loader.read import describe, read_terms
from genus.project import Project

TWEED = "A rough cloth woven from wool."


@pytest.mark.parametrize(
    "header",
    [
        "Preferred term,FINAL DEFINITION,Definition source",
        "STICHWORT,bedeutung,Genus",
        "Hasło,Definicja,Uwagi",
        "Term (English),Definition (en-GB),Definition (French)",
        "term_en,definition_en,term_fr",
        "prefLabel,skos:definition,Related term",
        "Plant name,Short description,Name source",
        "Glossary term,Final definition,Draft definition",
        "Term name,Term definition,Description",
        "English,Definition,French",
        "Label,Def.,Notes",
    ],
)
def test_a_header_that_says_what_it_is(tmp_path, header):
    reading = read(save(tmp_path, "a.csv", f"My glossary,,\n{header}\ntweed,{TWEED},x\nfelt,A cloth.,y\n"))
    assert definitions(reading) == [("tweed", TWEED), ("felt", "A cloth.")]
    assert reading.table.unused == [header.split(",")[2]]


def test_real_headers():
    assert definitions(read(CASES / "header-near-miss.csv"), "entry_id") == [("tweed", TWEED, "1")]
    facts = describe(CASES / "header-near-miss.csv", "dictionary", language("en"))
    assert facts["unused_columns"] == ["SOURCE"]
    reading = read(CASES / "header-name-defn.tsv")
    assert definitions(reading, "entry_id") == [("taproot", "A root that grows straight down.", "X:1")]
    assert links(reading) == {("taproot", "root")}


def test_a_row_of_data_is_no_header(tmp_path):
    rows = [("technical term", "A precise definition"), ("cat", "A pet"), ("pet name", "a loose description")]
    assert definitions(read(save(tmp_path, "a.tsv", "\n".join(map("\t".join, rows))))) == rows
    assert read_terms(save(tmp_path, "a.txt", "technical term\nname\n")) == ["technical term", "name"]


@pytest.mark.parametrize("name", ["terms-sep-line.csv", "terms-comment-header.csv"])
def test_what_stands_above_a_header_is_no_term(name):
    assert read_terms(CASES / name) == ["sedan", "trout"]


def test_markdown(tmp_path):
    expected = [("Tweed", TWEED), ("Felt", "A thick cloth pressed from wool.")]
    assert definitions(read(CASES / "markdown-table.md")) == expected
    table = "Term | Definition\n--- | ---\n"
    text = "Key | Value\n--|--\na | b\n\n## B\n\n"
    text += f"{table}bar | A sign, \\|.\n\nProse.\n\n{table}__cat__ | A _pet_.\n"
    assert definitions(read(save(tmp_path, "a.md", text))) == [("bar", "A sign, |."), ("cat", "A pet.")]


def test_a_doubtful_header_is_listed_and_may_be_named(tmp_path):
    path = save(tmp_path, "a.csv", "Term,Short definition,Long definition\ncat,A pet.,A small pet.\n")
    with pytest.raises(
        GenusError, match=r"'Term', 'Short definition', 'Long definition'.*--column definition="
    ):
        read(path)
    assert definitions(read(path, definition="long DEFINITION")) == [("cat", "A small pet.")]
    assert definitions(read(path, definition="2")) == [("cat", "A pet.")]
    with pytest.raises(GenusError, match=r"which column is the pos.*'Term'"):
        read(path, definition="2", pos="Class")
    bare = save(tmp_path, "b.tsv", "A pet.\tn.\tcat\nGo.\tv.\trun\n")
    assert definitions(read(bare, headword="3", definition="1", pos="2")) == [("cat", "A pet.")]


def test_translations_are_refused(tmp_path):
    for path in (
        CASES / "bilingual-table.csv",
        save(tmp_path, "a.tsv", "English\tFrançais\nboiler\tchaudière\n"),
    ):
        for kind in "dictionary", "thesaurus":
            with pytest.raises(GenusError, match="hold translations"):
                read(path, kind)
    nouns = "perro gato casa árbol libro mesa silla puerta ventana coche calle ciudad agua fuego tierra"
    rows = [f"{noun}\tthing" for noun in f"{nouns} cielo noche queso leche huevo manzana caballo".split()]
    path = save(tmp_path, "b.tsv", "\n".join(rows))
    with pytest.raises(GenusError, match=r"'perro'.* are not English"):
        read(path)
    with pytest.raises(GenusError, match=r"not in English.*'es'"):
        read(path, "thesaurus")


@pytest.mark.parametrize(
    "header", ["entry_id,sense_id", "Entry ID,Sense ID", "lemmaId,senseKey", "ID,Definition ID"]
)
def test_ids_stay_text(tmp_path, header):
    reading = read(
        save(tmp_path, "a.csv", f"{header},word,gloss,synonyms\n007,1.10,Haus,A house.,Heim; Bau\n")
    )
    assert definitions(reading, "entry_id", "sense_id") == [("Haus", "A house.", "007", "1.10")]
    assert reading.dictionary.relations.rows() == [("Haus", 1, "synonym", word) for word in ("Heim", "Bau")]


NOUNS = (
    "n. m. inv.|n. m. ou f.|adj. et n.|loc. nom.|commonNoun|m. o f.|com.|amb.|loc. sust.|n.s.|NOUN|"
    "Noun [C]|adj., n.|"
    "SUBSTANTIV|Substantiv, Neutrum|Rzeczownik, rodzaj męski|s.m.|nf|m. pl.|sostantivo femminile|"
    "zelfstandig naamwoord|имя существительное|名詞|의존 명사|verbal noun|noun phrase|NCFS000|"
    "http://www.lexinfo.net/ontology/3.0/lexinfo#noun"
)
OTHERS = "v. n.|adj. m. y f.|n. pr.|properNoun|nom propre|loc. adv.|Verb|"
OTHERS += "Adjektiv|czasownik|pron.|고유 명사|num.|s|?|tr."


@pytest.mark.parametrize("name", [*NOUNS.split("|"), *OTHERS.split("|")])
def test_parts_of_speech(name):
    assert is_noun(name, language("en")) is (name in NOUNS.split("|"))


def test_names_of_languages():
    assert all(same_language(tag, language("de")) for tag in ("DE", "de-AT", "deu", "Deutsch", "German"))
    assert not same_language("nl", language("de"))


def dry_run(folder, *options):
    arguments = ["--project", str(folder), "load", "--lang", "en", "--dry-run", *map(str, options)]
    result = CliRunner().invoke(build_app(arguments), arguments)
    if result.exception:
        raise result.exception
    return result.output


def test_a_dry_run_shows_unused_columns_and_the_values_skipped(tmp_path):
    path = save(
        tmp_path,
        "a.csv",
        "Item,Sense,POS,By\ncat,A pet.,n.,me\ngo,Move.,vb,me\nbe,Exist.,vb,me\nup,High.,adv,\n",
    )
    shown = dry_run(
        tmp_path, "--dictionary", path, "--column", "headword=Item", "--column", "definition=Sense"
    )
    assert "unused columns:\n    By" in shown and "not a noun: 3 ('vb' 2, 'adv' 1)" in shown
    for option, message in (
        ("Item", "write the column and then its header"),
        ("colour=Item", "no such column"),
    ):
        with pytest.raises(GenusError, match=message):
            dry_run(tmp_path, "--dictionary", path, "--column", option)


@pytest.fixture
def mixed(tmp_path):
    """A folder with a table in UTF-8, and one in cp1252 whose headword must be named."""
    (folder := tmp_path / "words").mkdir()
    save(folder, "new.csv", "word,gloss\ncafé,A shop.\n")
    (folder / "old.csv").write_text("Item,gloss\nélan,A style.\n", encoding="cp1252")
    return folder


@pytest.mark.parametrize("encoding", ["cp1252", "old.csv=cp1252", "{}/old.csv=cp1252"])
def test_an_encoding_garbles_no_other_file(mixed, encoding):
    options = "--encoding", encoding.format(mixed), "--column", "headword=Item", "--json"
    for named in [mixed], sorted(mixed.iterdir()):
        shown = dry_run(mixed.parent, *(part for path in named for part in ("--dictionary", path)), *options)
        assert [facts["samples"] for facts in json.loads(shown)] == [["café: A shop."], ["élan: A style."]]


def test_an_encoding_for_no_source(mixed):
    with pytest.raises(GenusError, match="no source has this name"):
        dry_run(mixed.parent, "--dictionary", mixed, "--encoding", "other.csv=cp1252")


def test_the_choices_are_kept_until_their_source_is_removed(mixed):
    folder = mixed.parent
    config, _ = Project(folder)._with_sources(
        "en", {"dictionary": mixed}, "cp1252", None, {"headword": "Item"}
    )
    config.save()
    assert '"words/old.csv" = {headword = "Item"}' in (folder / "genus.toml").read_text()
    assert [facts["samples"] for facts in Project(folder).preview("en")] == [
        ["café: A shop."],
        ["élan: A style."],
    ]
    config = Config.read(folder)
    keys = {inventory.origin_of(inventory.gather(config, "en"), "", folder / "cache").draft}
    config.set_columns("en", mixed / "old.csv", {"definition": "2"})
    assert inventory.origin_of(inventory.gather(config, "en"), "", folder / "cache").draft not in keys
    config.remove(mixed, "en")
    assert not config.per_file("en", "columns") and not config.per_file("en", "encodings")


@pytest.mark.parametrize("header", ["Field,Description", "source,target", "Item,Sense"])
def test_an_unclear_header_is_no_entry(tmp_path, header):
    with pytest.raises(GenusError, match="--column headword=HEADER"):
        read(save(tmp_path, "a.csv", f"{header}\ncat,A pet.\n"))
