"""Kills Genus or Neo4j at random moments, and checks that the taxonomy stays whole and the next run recovers.

    python benchmarks/kills.py NEW_PROJECT [--kills 50] [--full-disks 0]

The project has a private server. For --full-disks it must lie on a small disk of its own, which gets filled:

    mount -t tmpfs -o size=400m tmpfs /mnt/small
"""

import argparse
import os
import random
import shutil
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

import psutil
from commands import command, seconds

import genus
from genus.server import private_server

NOUNS = 1_500
LARGEST_DISK = 2**30
TAXONOMY = """
MATCH (word:Word)-[:HAS_SENSE]->(sense:Sense)
OPTIONAL MATCH (sense)-[link:IS_A]->(parent)
RETURN sense, link, parent.id ORDER BY sense.id, parent.id
"""
EVIDENCE = """
MATCH (from:Genus&!Decision)-[edge]->(to)
RETURN from.id, type(edge), edge, to.id ORDER BY from.id, type(edge), to.id, edge.algorithm, edge.sense
"""


def write_sources(folder: Path, version: int) -> None:
    """Made-up nouns. The two versions differ in half of their senses and links."""
    names = random.Random(0)
    nouns = ["animal", "plant", "tool", "vehicle"]
    nouns += [
        "".join(names.choice("bdfglmnprstv") + names.choice("aeiou") for _ in range(4)) for _ in range(NOUNS)
    ]
    definitions, links = ["headword\tdefinition"], ["hyponym\thypernym"]
    for place, noun in enumerate(nouns[4:], 4):
        choice = random.Random(f"{place} {version if place % 2 else ''}")
        for _ in range(choice.randint(1, 2)):
            definitions.append(f"{noun}\tA {choice.choice(nouns[:place])} found in {choice.choice(nouns)}.")
        if choice.random() < 0.3:
            links.append(f"{noun}\t{choice.choice(nouns[:place])}")
    (folder / "words.tsv").write_text("\n".join(definitions), encoding="utf-8")
    (folder / "links.tsv").write_text("\n".join([*links, "spade\ttool", "cart\tvehicle"]), encoding="utf-8")


def look(folder: Path, query: str) -> list[list[object]]:
    with genus.Project(folder) as project:
        return project.query(query).rows


class Trials:
    """Goes back and forth between two versions of the sources, with a decision in force throughout."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.version, self.choice = folder, 0, random.Random(1)
        self.refresh = command(folder, "refresh")
        self.decide = command(folder, "accept", "cart", "--type", "Machine")
        write_sources(folder, 0)
        files = "--dictionary", folder / "words.tsv", "--thesaurus", folder / "links.tsv"
        seconds(command(folder, "load", "--lang", "en", *files))
        seconds(command(folder, "accept", "spade", "--type", "Device"))
        self.expected = {}
        for _ in range(3):
            self.switch()
            self.refresh_time = seconds(self.refresh)
            self.expected[self.version] = look(folder, TAXONOMY), look(folder, EVIDENCE)
        self.decide_time = seconds([*self.decide, "--dry-run"])

    def switch(self) -> None:
        self.version = 1 - self.version
        write_sources(self.folder, self.version)

    def kill_refresh(self, victim: str) -> str:
        self.switch()
        self.kill(self.refresh, self.refresh_time, victim)
        return self.verify()

    def kill_decision(self, victim: str) -> str:
        confirmed = self.kill(self.decide, self.decide_time, victim)
        seconds(self.refresh)
        with genus.Project(self.folder) as project:
            kept = len(project.decisions()) == 2
            assert kept == (project.chain("cart")[0].steps[0].name == "Machine"), "file and graph disagree"
            assert kept or not confirmed, "a confirmed decision was lost"
            if kept:
                project.undo()
        self.verify()
        return "decision kept" if kept else "decision not made"

    def fill_disk(self) -> str:
        self.switch()
        ballast = self.folder / "ballast"
        room = shutil.disk_usage(self.folder).free
        ballast.write_bytes(bytes(max(room - int(2 ** self.choice.uniform(12, 22)), 0)))
        run = subprocess.run(self.refresh, capture_output=True, encoding="utf-8")
        ballast.unlink()
        assert "Traceback" not in run.stderr, run.stderr
        print(f"  {run.stderr.strip().splitlines()[-1][:150]}")
        return self.verify()

    def kill(self, line: list[str], usual_time: float, victim: str) -> bool:
        """Whether the command succeeded all the same. The first third of its time goes on starting Python."""
        server = private_server(self.folder).status()
        assert server is not None
        with subprocess.Popen(
            line, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, encoding="utf-8"
        ) as run:
            time.sleep(self.choice.uniform(usual_time / 3, usual_time))
            (run if victim == "Genus" else psutil.Process(server.pid)).kill()
            errors = run.communicate()[1]
        while victim == "Neo4j" and private_server(self.folder).status() == server:
            time.sleep(0.1)  # it takes a moment to go; the command may have started another meanwhile
        assert "Traceback" not in errors, errors
        return run.returncode == 0

    def verify(self) -> str:
        seen = look(self.folder, TAXONOMY)
        assert seen in (self.expected[0][0], self.expected[1][0]), "readers saw a mixture"
        seconds(self.refresh)
        recovered = look(self.folder, TAXONOMY), look(self.folder, EVIDENCE)
        assert recovered == self.expected[self.version], "the next run did not recover"
        return "new taxonomy" if seen == recovered[0] else "old taxonomy"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("project", type=Path)
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--full-disks", type=int, default=0)
    arguments = parser.parse_args()
    folder = arguments.project.resolve()
    folder.mkdir(parents=True)
    if arguments.full_disks and shutil.disk_usage(folder).total > LARGEST_DISK:
        sys.exit("--full-disks fills the project's disk, so that must be of 1 GB or less.")
    os.environ.pop("NEO4J_URI", None)
    outcomes: Counter[str] = Counter()
    try:
        trials = Trials(folder)
        for trial in range(arguments.kills + arguments.full_disks):
            victim = "Neo4j" if trial % 3 == 2 else "Genus"
            if trial >= arguments.kills:
                outcome = f"full disk: {trials.fill_disk()}"
            elif trial % 5 == 4:
                outcome = f"{victim} killed in a decision: {trials.kill_decision(victim)}"
            else:
                outcome = f"{victim} killed in a refresh: {trials.kill_refresh(victim)}"
            print(f"{trial + 1}. {outcome}", flush=True)
            outcomes[outcome] += 1
    finally:
        private_server(folder).stop()
    print(
        "All whole, all recovered:",
        *(f"{count:4} {what}" for what, count in sorted(outcomes.items())),
        sep="\n",
    )


if __name__ == "__main__":
    main()
