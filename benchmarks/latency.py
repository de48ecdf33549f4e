"""Times chains against a bare round trip, `genus chain` against its imports, and other commands.

python benchmarks/latency.py PROJECT [--lang en] [--hub person]
"""

import argparse
import random
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from commands import command, seconds

import genus
from genus.server import address

WORDS, COMMAND_RUNS = 5_000, 15


def time_api(project: genus.Project, lang: str) -> None:
    """Each word is timed beside two ways of asking `RETURN 1`, after a pass that warms the server up."""
    driver, database = project.graph.driver, address(project.path).database
    linked = (
        "MATCH (sense:Genus:Sense {lang: $lang})-[:IS_A]->() RETURN DISTINCT sense.lemma ORDER BY sense.lemma"
    )
    lemmas = [lemma for [lemma] in project.query(linked, lang=lang).rows]

    def in_a_session(word: str) -> None:
        with driver.session(database=database) as session:
            session.run("RETURN 1").single()

    ways: dict[str, Callable[[str], object]] = {
        "Project.chain": lambda word: project.chain(word, lang),
        "RETURN 1 by session.run": in_a_session,
        "RETURN 1 by execute_query": lambda word: driver.execute_query("RETURN 1", database_=database),
    }
    for seed in range(2):
        times: dict[str, list[float]] = {name: [] for name in ways}
        for word in random.Random(seed).choices(lemmas, k=WORDS):
            for name, ask in ways.items():
                started = time.perf_counter()
                ask(word)
                times[name].append(time.perf_counter() - started)
    for name, taken in times.items():
        ratio = median(times["Project.chain"]) / median(taken)
        print(f"{name:44}{median(taken) * 1000:8.2f} ms   a chain takes {ratio:.2f} times that")


def time_commands(project: genus.Project, lang: str, hub: str) -> None:
    chain, imports = (
        command(project.path, "chain", hub, "--lang", lang),
        [sys.executable, "-c", "import neo4j, typer"],
    )
    ours, bare = map(
        median, zip(*[(seconds(chain), seconds(imports)) for _ in range(COMMAND_RUNS)], strict=True)
    )
    print(f"{'import neo4j, typer':44}{bare:8.2f} s")
    print(f"{'chain ' + hub:44}{ours:8.2f} s    {ours / bare:.2f} times that")
    sense = project.senses(hub, lang)[0].name
    for line in [
        ["hyponyms", hub],
        ["hyponyms", hub, "--depth", "20"],
        ["explain", hub],
        ["senses", hub],
        ["examples", hub],
        ["stats"],
        ["check"],
        ["accept", sense, "--type", "Entity", "--dry-run"],
        ["senses", "means", sense, "--dry-run"],
    ]:
        taken = min(seconds(command(project.path, *line, "--lang", lang)) for _ in range(2))
        print(f"{' '.join(line):44}{taken:8.2f} s")
    started = time.perf_counter()
    project.suggest(hub + hub[-1], lang)
    print(f"{'suggestions for a misspelling':44}{time.perf_counter() - started:8.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("project", type=Path)
    parser.add_argument("--lang", default="en")
    parser.add_argument("--hub", default="person")
    arguments = parser.parse_args()
    with genus.Project(arguments.project) as project:
        time_api(project, arguments.lang)
        time_commands(project, arguments.lang, arguments.hub)


if __name__ == "__main__":
    main()
