"""The command line, from files to chains."""

import csv
import json
import re
import subprocess
import sys

import pytest

from genus.build import stages
from genus.cli import main

DICTIONARY = """headword\tdefinition
crane\tA large bird with long legs.
crane\tA machine for lifting weights.
crane\t(obsolete) A pipe for drawing wine.
heron\tA bird with a long neck.
egret\tA heron with white feathers.
bird\tAn animal with feathers and wings.
animal\tA living organism that can move.
machine\tA device with moving parts that uses power.
pipe\tA tube that carries water.
café\tA restaurant that sells coffee.
"""
THESAURUS = "hyponym\thypernym\nheron\tbird\negret\theron\n=sum\tformula\n"


@pytest.fixture(scope="module")
def folder(module_project_dir):
    (module_project_dir / "words.tsv").write_text(DICTIONARY, encoding="utf-8")
    (module_project_dir / "links.tsv").write_text(THESAURUS, encoding="utf-8")
    files = [
        "--dictionary",
        module_project_dir / "words.tsv",
        "--thesaurus",
        module_project_dir / "links.tsv",
    ]
    assert exit_code(module_project_dir, "load", "--lang", "en", *files) == 0
    return module_project_dir


def exit_code(folder, *arguments):
    with pytest.raises(SystemExit) as ended:
        main(["--project", str(folder), *map(str, arguments)])
    return ended.value.code


@pytest.fixture
def genus(folder, capsys):
    """Runs a command, and gives its output, or its error if it should fail."""

    def run(*arguments, fails=False):
        capsys.readouterr()
        code = exit_code(folder, *arguments)
        out, error = capsys.readouterr()
        assert code == fails, error
        return error if fails else json.loads(out) if "--json" in arguments else out

    return run


def test_reading_commands(genus):
    assert "→ heron#1 → bird#1 → [Bird] →" in genus("chain", "Egret")
    assert genus("chain", "egret#1", "--json")[0]["semantic_type"] == "Bird"
    assert "(obsolete)" in genus("chain", "crane")
    assert "(obsolete)" not in genus("chain", "crane", "--unmarked") + genus("senses", "crane", "--unmarked")
    assert "café#1" in genus("senses", "cafe\u0301")
    below = genus("hyponyms", "Bird", "--depth", 3, "--json")
    assert ("egret#1", "heron#1", 3) in [(one["name"], one["parent"], one["depth"]) for one in below]
    assert "heron#1 (+1)" in genus("hyponyms", "bird")
    assert "basis thesaurus" in (explanation := genus("explain", "heron"))
    assert "A bird with a long neck." in explanation
    assert genus("stats", "--json")["en"]["links"]["thesaurus"] == 3
    assert "0 fault(s)" in genus("check")
    assert genus("examples", "heron", "--json") == []


def test_unknown_words_get_suggestions(genus):
    assert "Did you mean crane" in genus("chain", "carne", fails=True)
    assert "Did you mean café" in genus("explain", "cafe", fails=True)
    assert "crane#2" in genus("chain", "crane#9", fails=True)
    assert "It has en" in genus("chain", "crane", "--lang", "es", fails=True)
    assert "Unknown word" in genus("hyponyms", "x'}) DETACH DELETE n //", fails=True)


def test_queries_take_parameters_and_are_read_only(genus):
    assert genus("query", "chain", "--param", "word=egret", "--json")[0]["chain"][:2] == ["heron", "bird"]
    typed = genus("query", "RETURN $a AS a, $b AS b", "--param", "a=7", "--param", "b:=7", "--json")
    assert typed == [{"a": "7", "b": 7}]
    table = genus(
        "query", "MATCH (w:Word {lemma: '=sum'}) RETURN w.lemma AS word, -1 AS n", "--format", "csv"
    )
    assert list(csv.reader(table.splitlines())) == [["word", "n"], ["'=sum", "-1"]]
    assert "\x1b" not in genus("query", "RETURN $text", "--param", "text=\x1b[2J[bold]")
    assert "--write" in genus("query", "MATCH (n) DETACH DELETE n", fails=True)
    assert "--param" in genus("query", "chain", fails=True)
    assert "Invalid input" in genus("query", "MATCH (n RETURN n", fails=True)
    assert "co_hyponyms" in genus("query", "nonesuch", fails=True)


def test_deciding_commands(genus):
    assert "1 noun(s) would move" in genus("accept", "egret", "bird", "--dry-run")
    genus("accept", "egret", "--type", "Bird", "--by", "Ana", "--note", "a test")
    genus("senses", "main", "crane#2")
    genus("ontology", "add", "Wader", "--parent", "Bird")
    summaries = [decision["summary"] for decision in genus("decisions", "--json")]
    assert summaries == ["accept egret#1 → Bird", "main crane#2", "type Wader → Bird"]
    assert "nothing changed" in genus("refresh")
    for _ in summaries[1:]:
        assert "Undid" in genus("undo")
    assert "no decision to undo" in genus("undo", fails=True)
    assert "Undid" in genus("undo", "--by", "Ana")
    assert "Wader" not in genus("ontology", "list")


def test_a_refresh_after_a_verdict_builds_nothing_and_moves_nothing(genus, monkeypatch):
    genus("reject", "café", "restaurant", "--any-sense")
    monkeypatch.delattr(stages, "build_draft")
    [changes] = genus("refresh", "--json")
    assert (changes["added"], changes["moved"], changes["removed"]) == (0, 0, 0)
    genus("undo")


def test_refresh_follows_the_contents_of_sources(genus, folder):
    extra = folder / "more.tsv"
    extra.write_text("hyponym\thypernym\nibis\tbird\n")
    genus("load", "--lang", "en", "--thesaurus", extra)
    extra.write_text("hyponym\thypernym\nibis\theron\n")
    report = genus("refresh")
    assert f"Changed thesaurus {extra}" in report
    assert re.search(r"ibis#1 → heron#\d \(was bird#\d\)", report)
    extra.touch()
    assert "nothing changed" in genus("refresh")
    extra.unlink()
    assert "more.tsv" in genus("refresh", fails=True)
    assert "heron" in genus("chain", "ibis")
    assert "(missing)" in genus("sources", "list")
    genus("sources", "remove", "more.tsv")
    assert "Removed thesaurus" in genus("refresh")
    assert "Unknown word" in genus("chain", "ibis", fails=True)


def test_a_failed_or_dry_load_changes_nothing(genus, folder):
    before = (folder / "genus.toml").read_text(), genus("stats")
    (folder / "empty.tsv").touch()
    (folder / "latin.tsv").write_text("headword\tdefinition\nélan\tA style.\n", encoding="cp1252")
    for name, message in ("absent.tsv", "absent.tsv"), ("empty.tsv", "empty"), ("latin.tsv", "--encoding"):
        assert message in genus("load", "--lang", "en", "--dictionary", folder / name, fails=True)
    latin = "load", "--lang", "en", "--dictionary", folder / "latin.tsv", "--dry-run", "--encoding"
    assert "élan" in genus(*latin, "cp1252")
    assert "Unknown encoding" in genus(*latin, "klingon", fails=True)
    assert "Unknown language" in genus("load", "--lang", "xx", fails=True)
    assert ((folder / "genus.toml").read_text(), genus("stats")) == before


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[languages.en]\ncorpora = []", "corpora is not a setting"),
        ("[languages.en]\ncorpus = 'a'", "a list"),
        ("[", "line 1"),
    ],
)
def test_faulty_settings_are_named(tmp_path, capsys, text, message):
    (tmp_path / "genus.toml").write_text(text)
    assert exit_code(tmp_path, "refresh") == 1
    assert message in capsys.readouterr().err


def test_no_project_or_a_wrong_password_gets_one_message(genus, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("NEO4J_PASSWORD", "wrong")
    assert "NEO4J_PASSWORD" in genus("stats", fails=True)
    monkeypatch.setenv("NEO4J_URI", "nonsense")
    assert "NEO4J_URI" in genus("stats", fails=True)
    monkeypatch.delenv("NEO4J_URI")
    assert exit_code(tmp_path, "chain", "crane") == 1
    assert "no Genus project" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


def test_chain_imports_nothing_slow(folder):
    command = [sys.executable, "-X", "importtime", "-m", "genus", "--project", folder, "chain", "egret"]
    run = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    imported = {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}
    assert "heron#1" in run.stdout
    assert imported.isdisjoint({"polars", "spacy", "scipy", "rich"})
