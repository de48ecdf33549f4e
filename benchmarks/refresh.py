"""Times a first load, and refreshes with nothing new, one more corpus file, and 1,000 more definitions.

    python benchmarks/refresh.py DATA/en NEW_PROJECT

DATA/en holds corpus/, dictionaries/ and thesaurus.xml.gz. The last corpus file and 1,000 definitions are held
back from the first load. The project ends up with all the data, and its server stopped.
"""

import argparse
import shutil
from pathlib import Path

import polars as pl
from commands import command, seconds

from genus.loader.read import expand_paths

MORE_DEFINITIONS = 1_000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("project", type=Path)
    arguments = parser.parse_args()
    data, project = arguments.data.resolve(), arguments.project.resolve()
    *corpora, last_corpus = expand_paths([data / "corpus"])
    *dictionaries, last_dictionary = expand_paths([data / "dictionaries"])
    (project / "corpus").mkdir(parents=True)
    for file in corpora:
        shutil.copy(file, project / "corpus")
    lines = pl.read_csv(last_dictionary, separator="\0", quote_char=None, has_header=False).to_series()
    held_back = set(range(1, len(lines), len(lines) // MORE_DEFINITIONS)[:MORE_DEFINITIONS])
    growing = project / last_dictionary.name.removesuffix(".gz")

    def write_dictionary(without: set[int]) -> None:
        kept = (f"{line or ''}\n" for place, line in enumerate(lines) if place not in without)
        growing.write_text("".join(kept), encoding="utf-8")

    write_dictionary(held_back)
    load = [
        "load",
        "--lang",
        data.name,
        "--corpus",
        project / "corpus",
        "--thesaurus",
        data / "thesaurus.xml.gz",
    ]
    load += [part for file in [*dictionaries, growing] for part in ("--dictionary", file)]
    try:
        times = {"first load": seconds(command(project, *load), quiet=False)}
        times["nothing changed"] = seconds(command(project, "refresh"), quiet=False)
        shutil.copy(last_corpus, project / "corpus")
        times["one more corpus file"] = seconds(command(project, "refresh"), quiet=False)
        write_dictionary(set())
        times["1,000 more definitions"] = seconds(command(project, "refresh"), quiet=False)
    finally:
        seconds(command(project, "db", "stop"))
    for name, time in times.items():
        print(f"{name:24}{time:8.1f} s{time / times['first load']:8.1%}")


if __name__ == "__main__":
    main()
