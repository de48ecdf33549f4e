"""Cluster all the nouns of the English corpus, and measure the clusters on lists of nouns in classes.

    python benchmarks/clusters.py DATA [--cache FOLDER]

DATA holds en/corpus, en/dictionaries, en/thesaurus.xml.gz and tasks/categories/*.tsv (word, category).
A noun is placed when its cluster holds another noun of the same list, and purity is over the placed nouns.
The loose figures count every listed noun that is in any cluster; one that is alone there is pure for free.
"""

import argparse
import tempfile
from pathlib import Path

import polars as pl

from genus.extractors import distributional, ngram
from genus.extractors.counting import CorpusCounts, count_corpus
from genus.loader.corpus.tagger import open_tagger
from genus.loader.corpus.tagging import tag_corpus
from genus.loader.language import load_language
from genus.loader.read import expand_paths, read_dictionary, read_thesaurus
from genus.loader.workers import Workers


def count_english(data: Path, cache: Path) -> CorpusCounts:
    language, files = load_language("en"), expand_paths([data / "corpus"])
    entries = pl.concat(
        read_dictionary(path, language).entries for path in expand_paths([data / "dictionaries"])
    )
    members = read_thesaurus(data / "thesaurus.xml.gz", language).members
    known = set(pl.concat([entries["headword"], members["lemma"]]).str.to_lowercase())
    with Workers() as workers:
        tagger = open_tagger(language, cache, files, entries["text"].to_list(), workers)
        return count_corpus(tag_corpus(files, tagger, cache, workers), language, known, workers, cache)


def figures(placed: pl.DataFrame, listed: int) -> str:
    in_majority = placed.group_by("cluster", "category").len().group_by("cluster").agg(pl.max("len"))["len"]
    return f"purity {in_majority.sum() / max(len(placed), 1):.3f}, placed {len(placed) / listed:.3f}"


def report(counts: CorpusCounts, tasks: list[Path]) -> None:
    for name, extractor in ("distributional", distributional), ("ngram", ngram):
        clusters = extractor.cluster(counts)
        size = clusters["cluster"].n_unique()
        print(f"{name}: {len(clusters)} of {len(counts.nouns)} nouns in {size} clusters")
        for path in tasks:
            task = pl.read_csv(path, separator="\t", infer_schema=False)
            loose = task.join(clusters, left_on="word", right_on="lemma")
            strict = loose.filter(pl.len().over("cluster") > 1)
            print(f"  {path.stem}: {figures(strict, len(task))}; loose: {figures(loose, len(task))}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path)
    parser.add_argument("--cache", type=Path, help="a project's cache/en, to reuse its tagged corpus")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        counts = count_english(arguments.data / "en", arguments.cache or Path(scratch))
        report(counts, sorted((arguments.data / "tasks" / "categories").glob("*.tsv")))


if __name__ == "__main__":
    main()
