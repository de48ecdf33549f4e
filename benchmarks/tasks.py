"""SemEval-2018 hypernym discovery by `classify`, and TExEval-2 taxonomies by `load --terms`.

    python benchmarks/tasks.py DATA NEW_FOLDER semeval --lang en [--folds 2] [--cache FOLDER]
    python benchmarks/tasks.py DATA NEW_FOLDER texeval [--cache FOLDER]

SemEval's training part is cut into folds; each is answered with the others' pairs as its thesaurus. The
baseline always answers with their 15 most frequent hypernyms. TExEval is given no thesaurus at all.
"""

import argparse
import csv
import gzip
import shutil
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from genus import Project
from genus.server import private_server
from genus.workbench.classify import classify

SUBTASKS = {"en": "1A.english", "es": "1C.spanish"}
ANSWERS = 15


@contextmanager
def new_project(folder: Path, lang: str, cache: Path | None) -> Iterator[Project]:
    folder.mkdir(parents=True)
    with Project(folder) as project:
        for part in ("tagging", "counts") if cache else ():
            shutil.copytree(cache / part, project.cache / lang / part)
        try:
            yield project
        finally:
            private_server(folder).stop()


def lines(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in path.read_text(encoding="utf-8").lower().splitlines()]


def reciprocal_rank(answers: list[str], right: list[str]) -> float:
    return next((1 / rank for rank, answer in enumerate(answers[:ANSWERS], 1) if answer in right), 0.0)


def semeval(options: argparse.Namespace) -> None:
    stem, data = options.data / "tasks" / "semeval2018" / SUBTASKS[options.lang], options.data / options.lang
    terms = [row[0] for row in lines(Path(f"{stem}.training.data.txt"))]
    tasks = list(zip(terms, lines(Path(f"{stem}.training.gold.txt")), strict=True))
    vocabulary = set(
        gzip.decompress(Path(f"{stem}.vocabulary.txt.gz").read_bytes()).decode().lower().splitlines()
    )
    ours, baseline, pairs = [], [], options.folder / "pairs.tsv"
    with new_project(options.folder, options.lang, options.cache) as project:
        for fold in range(options.folds):
            asked = tasks[fold :: options.folds]
            hidden = {term for term, _ in asked}
            known = [
                (term, one) for term, right in tasks if term not in hidden for one in right if one != term
            ]
            taught = {term for term, _ in known}
            with pairs.open("w", encoding="utf-8", newline="") as file:
                # A hypernym that is itself a taught term could close a cycle, which a thesaurus may not have.
                rows = [row for row in known if row[1] not in taught]
                csv.writer(file, delimiter="\t").writerows([("word", "hypernym"), *rows])
            thesauri = [pairs, *([data / "thesaurus.xml.gz"] if options.wordnet else [])]
            project.load(options.lang, data / "corpus", data / "dictionaries", thesauri)
            usual = [one for one, _ in Counter(one for _, one in known).most_common(ANSWERS)]
            for found, (_, right) in zip(
                classify(project, [term for term, _ in asked], top=50), asked, strict=True
            ):
                ours.append(
                    reciprocal_rank(
                        [one.hypernym for one in found.hypernyms if one.hypernym in vocabulary], right
                    )
                )
                baseline.append(reciprocal_rank(usual, right))
    print(f"{stem.name}: MRR {sum(ours) / len(ours):.3f}, baseline {sum(baseline) / len(ours):.3f}")


def texeval(options: argparse.Namespace) -> None:
    data = options.data / "en"
    with new_project(options.folder, "en", options.cache) as project:
        for terms in sorted((options.data / "tasks" / "texeval2").glob("*.terms")):
            project.load("en", data / "corpus", data / "dictionaries", terms=terms)
            links = project.query("MATCH (a:Sense)-[:IS_A]->(b:Sense) RETURN a.lemma, b.lemma").rows
            found, gold = (
                set(map(tuple, links)),
                {(row[1], row[2]) for row in lines(terms.with_suffix(".taxo"))},
            )
            right = len(found & gold)
            figures = right / len(found), right / len(gold), 2 * right / (len(found) + len(gold))
            print("{}: precision {:.3f}, recall {:.3f}, F1 {:.3f}".format(terms.stem, *figures), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("task", choices=["semeval", "texeval"])
    parser.add_argument("--lang", default="en", choices=SUBTASKS)
    parser.add_argument("--folds", type=int, default=2)
    parser.add_argument("--wordnet", action="store_true", help="for SemEval, load DATA's thesaurus as well")
    parser.add_argument("--cache", type=Path, help="a project's cache/LANG, to reuse its tagged corpus")
    options = parser.parse_args()
    options.data, options.folder = options.data.resolve(), options.folder.resolve()
    (semeval if options.task == "semeval" else texeval)(options)


if __name__ == "__main__":
    main()
