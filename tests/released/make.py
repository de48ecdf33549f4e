"""Write a project and a backup with the installed Genus, for tests/test_released.py: make.py OUTPUT

The folder 0.1.0 was written by commit 7e5fdb1. Its sources are that commit's example and the model-written
dictionaries in additions/. Its files must never be edited, or made again with a later Genus.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from dataclasses import asdict
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import genus
from genus.cypher import statement

KEPT = "genus.toml", "decisions.jsonl", "senses/*", "sources/*", ".genus/cache/format"
KEPT_CACHE = ".genus/cache/en/drafts/*/*", ".genus/cache/en/written/*/*"
SENSES = """
MATCH (sense:Sense)
RETURN sense.lemma + '#' + sense.number, sense.gloss,
       [(sense)-[:IS_A]->(parent) | coalesce(parent.lemma + '#' + parent.number, parent.name)]
ORDER BY sense.id
"""


def load(project):
    sources = project.path / "sources"
    shutil.copytree(Path(genus.__file__).parent / "example", sources)
    shutil.copytree(Path(__file__).parent / "additions", sources, dirs_exist_ok=True)
    dictionaries = "concise.tsv", "learners.csv", "pocket.tsv", "singers.tsv", "retired.tsv"
    project.load(
        "en",
        corpus=sources / "corpus.txt",
        dictionary=[sources / name for name in dictionaries],
        thesaurus=sources / "thesaurus.tsv",
    )


def decide(project):
    def sense(word, words_of_gloss):
        [found] = [one.name for one in project.senses(word) if words_of_gloss in one.gloss]
        return found

    ana = {"by": "Ana"}
    hoist, wine, town = sense("crane", "machine"), sense("port", "wine"), sense("port", "town")
    project.accept(sense("crane", "tube"), sense("device", "mechanical"), **ana)
    project.remove_sources(project.path / "sources" / "retired.tsv")
    project.refresh()

    project.accept(hoist, sense("tool", "hand"), **ana)
    project.accept(hoist, sense("device", "mechanical"), note="the hoist, not its load", **ana)
    project.accept(wine, sense("drink", "liquid"), **ana)
    project.accept(wine, sense("liquor", "strong"), also=True, **ana)
    project.accept(sense("bass", "instrument"), sense("device", "mechanical"), **ana)
    project.accept(town, type="Location", **ana)
    project.accept("mallet", sense("tool", "hand"), **ana)  # only the thesaurus has it
    project.accept("tequila", sense("drink", "liquid"), **ana)  # only the corpus has it
    project.reject("kale", "cabbage", **ana)
    project.reject("café", "building", any_sense=True, **ana)
    project.reject(sense("mole", "spy"), type="Animal", **ana)
    project.accept_cluster("vodka", sense("liquor", "strong"), algorithm="distributional", **ana)
    project.set_meaning(hoist, **ana)
    project.set_main_sense(sense("mole", "spot"), **ana)
    project.add_sense("crane", "A paper figure folded in the shape of a bird.", **ana)
    project.merge_senses(sense("jack", "car"), sense("jack", "portable"), **ana)
    project.split_sense("robin", definitions=[2], **ana)
    project.add_type("Hoist", "Device", **ana)
    project.move_type("Hoist", "Machine", **ana)
    project.anchor("Hoist", "derrick", **ana)
    project.accept("heron", "stork", **ana)
    project.undo(**ana)
    decide_in_cypher(project, "oboe#1", "flute#1")
    project.refresh()


def decide_in_cypher(project, sense, hypernym):
    values = {"lang": "en", "verdict": "accept", "by": "Ben", "note": ""}
    with project.graph.session(write=True) as session:
        answer = session.run(statement("decide"), values, sense=sense, hypernym=hypernym)
        assert answer.value() == ["recorded"]


def save(project, output):
    output.mkdir()
    command = [sys.executable, "-m", "genus", "--project", project.path]
    subprocess.run([*command, "db", "backup", output / "backup.zip"], check=True)
    with ZipFile(output / "project.zip", "w", ZIP_DEFLATED) as archive:
        for file in sorted(file for pattern in KEPT + KEPT_CACHE for file in project.path.glob(pattern)):
            archive.write(file, file.relative_to(project.path))
    shown = {"decisions": [asdict(one) for one in project.decisions(undone=True)]}
    shown["senses"] = project.query(SENSES).rows
    lines = json.dumps(shown, ensure_ascii=False).replace("]], ", "]],\n").replace("}, ", "},\n")
    (output / "shown.json").write_text(lines + "\n", encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, genus.Project(folder) as project:
        try:
            load(project)
            decide(project)
            save(project, Path(sys.argv[1]).resolve())
        finally:
            genus.server.private_server(project.path).stop()
