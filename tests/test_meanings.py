"""A verdict stays on the meaning that was judged: through new sources, spreadsheets, branches and Cypher."""

import csv
import random
import shutil
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import polars as pl
import pytest
from drafts import link, links_of, make_draft

import genus
from genus import GenusError
from genus.cli import main
from genus.decisions import registry
from genus.decisions.likeness import same_meaning
from genus.decisions.meanings import function_words
from genus.decisions.sense_file import SenseFile
from genus.workbench.review import queue, read_review

BIRD, HOIST, FLY = "A tall wading bird.", "A machine for lifting weights.", "An insect with long legs."
INSTRUMENT, SINGER = "an instrument", "a singer"
PERSON, MACHINE = "a person who washes", "a machine that washes"
HYPERNYMS = {word: [[]] for word in ("bird", "machine", "insect", "instrument", "person")}


@pytest.fixture
def project(project_dir):
    with genus.Project(project_dir) as project:
        yield project


def load(project, links=(), **senses):
    return project.load_draft(make_draft(HYPERNYMS | senses, links))


def decided(project):
    """The links that people made, each with its sense's gloss."""
    made = [pair for pair, properties in links_of(project).items() if properties["basis"] == "decision"]
    return {(project.sense(sense).gloss, hypernym) for sense, hypernym in made}


def statuses(project):
    return [decision.status.partition(":")[0] for decision in project.decisions()]


def exit_code(project, *arguments):
    with pytest.raises(SystemExit) as ended:
        main(["--project", str(project.path), *arguments])
    return ended.value.code


@pytest.mark.parametrize(
    ("lang", "one", "other", "same"),
    [
        ("en", HOIST, "Machine used to lift heavy weights", True),
        ("en", BIRD, "Any wading birds of the marshes.", True),
        ("en", "A person who washes clothes by hand", "A machine that washes clothes by hand", False),
        ("en", "A man who herds the sheep", "A dog that herds the sheep", False),
        ("en", "A person employed to wash dishes", "A machine employed to wash dishes", False),
        ("en", "A washing machine", "A washing machine operator", False),
        ("es", "Máquina para levantar pesos", "Una máquina que sirve para levantar pesos", True),
        ("es", "Persona que lava la ropa", "Máquina que lava la ropa", False),
        ("ko", "짐을 들어 올리는 기계.", "무거운 짐을 들어서 올리는 기계.", True),
        ("ko", "짐을 들어 올리는 기계.", "짐을 들어 올리는 사람.", False),
    ],
)
def test_a_rewording_keeps_its_genus(tmp_path, lang, one, other, same):
    ignored = function_words(lang, tmp_path)
    assert same_meaning(one, other, ignored) == same_meaning(other, one, ignored) == same


@pytest.mark.parametrize(
    "states",
    [
        [[INSTRUMENT], [[INSTRUMENT, SINGER]], [SINGER]],
        [[[INSTRUMENT, SINGER]], [SINGER]],
        [[INSTRUMENT], [INSTRUMENT, SINGER], [SINGER]],
        [[PERSON], [MACHINE]],
        [[f"{PERSON} dirty clothes", BIRD], [f"{MACHINE} dirty clothes", BIRD]],
    ],
)
def test_a_decision_waits_when_its_meaning_changes_until_it_is_confirmed(project, states):
    load(project, bass=states[0])
    judged, now = project.sense("bass#1").gloss, states[-1][0]
    [made] = project.accept("bass#1", "instrument", by="Ana").decisions
    record = (project.path / "decisions.jsonl").read_text()
    for senses in states[1:]:
        load(project, bass=senses)
    assert decided(project) == set()
    [warning] = project.check()
    assert judged in warning.message and now in warning.message and f"confirm {made.id}" in warning.message
    [listed] = queue(project)
    assert (listed["gloss"], listed["hypernym"], listed["decision"]) == (now, "instrument#1", made.id)

    project.confirm(made.id, by="Ben")
    assert decided(project) == {(now, "instrument#1")}
    assert (statuses(project), project.check(), queue(project)) == (["superseded", "in effect"], [], [])
    assert (project.path / "decisions.jsonl").read_text().startswith(record)


def test_every_kind_of_decision_waits_and_holds_again_when_the_meaning_returns(project):
    def washer(gloss):
        load(project, [link("dhobi", "washer")], washer=[BIRD, f"{gloss} dirty clothes", FLY], tub=[[]])

    washer(PERSON)
    project.accept("tub", "washer#2")
    project.reject("washer#2", "machine", any_sense=True)
    project.accept("washer#2", type="Human")
    project.set_meaning("washer#2")
    project.set_main_sense("washer#2")
    project.merge_senses("washer#2", "washer#3")
    before = links_of(project)
    washer(MACHINE)
    assert statuses(project) == ["it waits to be confirmed"] * 6
    assert set(links_of(project)) == {("dhobi#1", "washer#1")}
    washer(PERSON)
    assert (statuses(project), links_of(project)) == (["in effect"] * 6, before)
    washer(MACHINE)
    for decision in project.decisions():
        project.confirm(decision.id)
    assert (links_of(project), project.check()) == (before, [])
    with pytest.raises(GenusError, match="No decision"):
        project.confirm(decision.id)


def test_a_decision_goes_with_the_judged_definition_when_a_sense_is_parted(project):
    load(project, bass=[[INSTRUMENT, SINGER]])
    project.accept("bass", "instrument")
    project.split_sense("bass", definitions=[1])
    project.accept("bass#1", "person")
    both = {(INSTRUMENT, "instrument#1"), (SINGER, "person#1")}
    assert decided(project) == both
    project.undo(project.decisions()[1].id)
    load(project, bass=[[SINGER, "a low voice"], ["a large viol", INSTRUMENT]])
    assert decided(project) == {("a large viol", "instrument#1"), (SINGER, "person#1")}


def test_a_split_makes_no_second_sense_when_the_sources_part_the_definitions_too(project):
    load(project, bass=[[INSTRUMENT, SINGER]])
    project.split_sense("bass", definitions=[2])
    project.accept("bass#2", "person")
    for senses in [INSTRUMENT, SINGER], [[INSTRUMENT, SINGER]]:
        load(project, bass=senses)
        defined = [(one.sense.name, one.definitions[0].text) for one in project.explain("bass").senses]
        assert defined == [("bass#1", INSTRUMENT), ("bass#2", SINGER)]
        assert decided(project) == {(SINGER, "person#1")}


def test_a_decision_on_an_undefined_sense_follows_its_synset_or_its_type(project):
    def keyed(senses, keys, anchors):
        draft = make_draft(HYPERNYMS | {"part": senses}, anchors=anchors)
        column = draft.senses["keys"].to_list()[: -len(keys)] + keys
        project.load_draft(replace(draft, senses=draft.senses.with_columns(keys=pl.Series(column))))

    keyed(["part, role", []], [["synset:7:part"], ["anchor:part:Body_Part"]], {"part#2": "Body Part"})
    project.accept("part#1", "person")
    project.accept("part#2", "instrument")
    keyed(["A limb.", "An actor's lines."], [["a1"], ["synset:7:part"]], {"part#1": "Body Part"})
    assert decided(project) == {("An actor's lines.", "person#1"), ("A limb.", "instrument#1")}


def test_a_stale_sheet_follows_its_meanings_or_is_refused(project, tmp_path):
    def review(*row):
        with (file := tmp_path / "sheet.csv").open("w", newline="") as stream:
            csv.writer(stream).writerows([("sense", "gloss", "hypernym", "hypernym_gloss", "verdict"), row])
        return [decision.summary for decision in read_review(project, file, dry_run=True).decisions]

    load(project, crane=[BIRD, HOIST], derrick=[[]], washer=[MACHINE])
    assert review("crane#1", HOIST, "machine#1", "", "yes") == ["accept crane#2 → machine#1"]
    assert review("derrick#1", "", "crane#7", HOIST, "no") == ["reject derrick#1 → crane#2"]
    assert review("crane#2", "Machine to lift weights", "Machine", "", "yes") == ["accept crane#2 → Machine"]
    for row in ("washer#1", PERSON, "person#1", ""), ("derrick#1", "", "crane#2", FLY):
        with pytest.raises(GenusError, match=r"sheet.csv, line 2: \w+#\d was judged as"):
            review(*row, "yes")


@pytest.fixture
def git(project):
    if not shutil.which("git"):
        pytest.skip("git is not installed")

    def git(*arguments):
        person = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
        subprocess.run(["git", *person, *arguments], cwd=project.path, check=True, capture_output=True)

    load(project, crane=[BIRD])
    (project.path / ".gitattributes").write_text("decisions.jsonl merge=union\nsenses/*.tsv merge=union\n")
    git("init", "-b", "main")
    git("add", ".")
    git("commit", "-m", "Start")
    return git


def test_two_people_decide_on_their_own_second_sense_and_merge(project, git):
    for branch, gloss, hypernym in ("ana", HOIST, "machine"), ("ben", FLY, "insect"):
        git("checkout", "-b", branch, "main")
        load(project, crane=[BIRD, gloss])
        project.accept("crane#2", hypernym)
        assert decided(project) == {(gloss, f"{hypernym}#1")}
        git("commit", "-am", "Decide")
    git("merge", "ana", "-m", "Merge")
    load(project, crane=[BIRD, HOIST, FLY])
    assert decided(project) == {(HOIST, "machine#1"), (FLY, "insect#1")}
    listed = [(decision.summary, decision.status) for decision in project.decisions()]
    assert listed == [("accept crane#2 → machine#1", "in effect"), ("accept crane#3 → insect#1", "in effect")]


def in_cypher(project, verdict, sense, hypernym, lang="en"):
    values = {"lang": lang, "verdict": verdict, "sense": sense, "hypernym": hypernym, "by": "Ana", "note": ""}
    [answer] = project.graph.write("decide", **values)
    return answer["outcome"]


def test_decisions_stay_on_their_branch(project, git):
    git("checkout", "-b", "trial")
    project.accept("crane", "machine")
    in_cypher(project, "accept", "insect#1", "bird#1")
    assert len(project.decisions()) == 2
    git("commit", "-am", "Decide")
    git("checkout", "main")
    assert project.decisions() == []
    notices = load(project, crane=[BIRD]).notices
    assert links_of(project) == {} and all("decisions.jsonl lacks it" in notice for notice in notices)
    assert len(notices) == 2
    git("checkout", "trial")
    load(project, crane=[BIRD])
    assert len(decided(project)) == 2


def test_projects_on_one_server_share_their_decisions_on_types(project, tmp_path):
    load(project)
    project.add_type("Hoist", "Machine")
    with genus.Project(tmp_path / "other") as other:
        other.load_draft(make_draft({"grúa": [[]]}, lang="es"))
    assert project.semantic_type("Hoist", "en").parents == ["Machine"]


def test_a_decision_in_cypher_supersedes_at_once_and_is_recorded_once(project):
    load(project, crane=[HOIST])
    project.accept("crane", "bird", by="Ana")
    outcomes = [in_cypher(project, "accept", "crane#1", "machine#1") for _ in range(2)]
    assert outcomes == ["recorded", "already recorded"]
    assert [one.status for one in project.explain("crane").senses[0].decisions] == ["superseded", "in effect"]
    assert in_cypher(project, "reject", "crane#1", "machine#1") == "recorded"
    load(project, crane=[HOIST])
    assert (statuses(project), links_of(project)) == (["superseded", "superseded", "in effect"], {})


@pytest.mark.parametrize(
    ("parameter", "reason"),
    [("lang=xx", "no language xx"), ("verdict:=null", "accept or reject"), ("sense:=null", "no sense null")],
)
def test_a_bad_decision_in_cypher_is_refused_with_a_failing_exit(project, capsys, parameter, reason):
    load(project, crane=[HOIST])
    given = ["verdict=accept", "sense=crane#1", "hypernym=machine#1", "by=Ana", parameter]
    assert exit_code(project, "query", "--write", "decide", *(f"--param={one}" for one in given)) == 1
    assert reason in capsys.readouterr().out
    assert project.decisions() == []


def test_a_headword_with_a_number_sign_is_found_before_a_sense(project):
    load(project, **{"f": ["A letter."], "f#1": ["A low note."]})
    assert project.sense("F#1").gloss == project.chain("F#1")[0].sense.gloss == "A low note."
    assert (project.sense("f #1").gloss, project.sense("F#1#1").gloss) == ("A letter.", "A low note.")


def test_the_chains_of_a_lattice_are_counted_and_the_best_shown(project, capsys):
    load(project, **{f"n{level}{side}": [[]] for level in range(25) for side in "abc"})
    project.query(
        "UNWIND range(0, 23) AS level MATCH (low:Sense), (high:Sense) "
        "WHERE low.lemma =~ ('n' + level + '[abc]') AND high.lemma =~ ('n' + (level + 1) + '[abc]') "
        "CREATE (low)-[:IS_A {confidence: CASE right(high.lemma, 1) WHEN 'b' THEN 0.9 ELSE 0.5 END}]->(high)",
        write=True,
    )
    chains = project.chain("n0a")
    assert [step.lemma for step in chains[0].steps] == [f"n{level}b" for level in range(1, 25)]
    assert len({tuple(chain.steps) for chain in chains}) + chains[0].omitted == 3**24
    assert [(len(chain.steps), chain.omitted) for chain in project.chain("n22a")] == [(2, 0)] * 9
    for name, rows in ("chain", 20), ("chain_drawn", 20), ("hyponyms", 50), ("lowest_common_hypernym", 1):
        words = {"word": "n24a" if name == "hyponyms" else "n0a", "other": "n0b"}
        assert len(project.query(name, words).rows) == rows
    assert project.query("loose_ends").rows[0][1] == 72
    assert exit_code(project, "chain", "n0a") == 0
    assert f"and {3**24 - 20:,} more chains" in capsys.readouterr().out


def test_a_write_that_loses_a_deadlock_is_tried_again(project):
    project.query("UNWIND range(0, 50) AS id CREATE (:Genus {id: toString(id)})", write=True)
    waiting = "SHOW TRANSACTIONS YIELD status WHERE status STARTS WITH 'Blocked' RETURN status"
    with ThreadPoolExecutor() as threads:
        with project.graph.transaction() as rival:  # it holds more locks, so Neo4j lets it win
            rival.inner.run("MATCH (node:Genus) WHERE node.id <> '0' SET node.held = true").consume()
            removal = threads.submit(project.graph.write, "stage/remove_nodes", id=["0", "1"])
            while not (project.query(waiting).rows or removal.done()):
                time.sleep(0.02)
            rival.inner.run("MATCH (node:Genus {id: '0'}) SET node.held = true").consume()
        removal.result()
    assert project.query("MATCH (node:Genus) RETURN count(node)").rows == [[49]]


def test_a_word_is_looked_up_in_the_file_as_the_whole_file_reads(tmp_path):
    chance = random.Random(0)
    words = {
        "".join(chance.choices('ab"é한 #', k=chance.randint(1, 4))): [BIRD, 'Say "a".'] for _ in range(300)
    }
    _, known = registry.name_senses(make_draft(words), registry.REGISTRY.to_frame(), [])
    senses = SenseFile(tmp_path, "en")
    senses.text = registry.render(known)
    for word in [*words, "", "zz", "힣"]:
        assert [sense.gloss for sense in senses.live_senses(word)] == words.get(word, [])
