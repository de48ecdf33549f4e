"""Load a language with default settings, and report time, memory, scores and calibration.

    python benchmarks/accuracy.py DATA BENCH NEW_PROJECT --lang en [--without thesaurus] [--method paper]

DATA/LANG holds corpus/, dictionaries/ and thesaurus.xml.gz, or some of them. BENCH holds score.py and
gold/LANG.tsv.gz. The project keeps its graph and its export, links.tsv.
"""

import argparse
import json
import os
import time
from pathlib import Path

import polars as pl
from billion import run
from commands import command, seconds
from scoring import calibration_error, scorer

from genus.loader.corpus.store import list_shards
from genus.loader.corpus.teacher import load_pipeline
from genus.loader.language import load_language
from genus.loader.read import read_thesaurus

SOURCES = {"corpus": "corpus", "dictionary": "dictionaries", "thesaurus": "thesaurus.xml.gz"}


def spacy_seconds(cache: Path, lang: str) -> float:
    """Extrapolated from the start of every eighth shard, as if spaCy lost nothing by using all cores."""
    shards, pipeline = list_shards(cache), load_pipeline(load_language(lang).spacy_model)
    loaded = (shard.load() for shard in shards[::8])
    texts = [
        " ".join(map(one.text, range(first, first + 4))) for one in loaded for first in range(0, 1200, 4)
    ]
    started = time.process_time()
    rate = sum(map(len, pipeline.pipe(texts, batch_size=32))) / (time.process_time() - started)
    return sum(shard.tokens for shard in shards) / rate / (os.cpu_count() or 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    for name in ("data", "bench", "project"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--lang", default="en")
    parser.add_argument("--without", action="append", choices=SOURCES, default=[])
    parser.add_argument("--corpus", help="one file of the corpus, by name, in place of all")
    parser.add_argument("--method", default="genus")
    parser.add_argument(
        "--spacy", action="store_true", help="compare the time with spaCy's for tagging alone"
    )
    options = parser.parse_args()
    folder, export = options.data.resolve() / options.lang, options.project / "links.tsv"
    paths = {kind: folder / name for kind, name in SOURCES.items() if kind not in options.without}
    if options.corpus:
        paths["corpus"] /= options.corpus
    given = [f"--{kind}={path}" for kind, path in paths.items() if path.exists()]
    started = time.monotonic()
    try:
        run(command(options.project, "load", "--lang", options.lang, "--method", options.method, *given))
        taken = time.monotonic() - started
        print(f"Export: {seconds(command(options.project, 'export', '--output', export)):.1f} s")
    finally:
        seconds(command(options.project, "db", "stop"))

    if options.spacy:
        needed = spacy_seconds(options.project / ".genus" / "cache" / options.lang, options.lang)
        print(f"spaCy on all cores: {needed:.0f} s. The load took {taken / needed:.3f} of that.")
    gold = options.bench / "gold" / f"{options.lang}.tsv.gz"
    print(json.dumps(scorer(options.bench).score(gold, export)))
    print(f"Calibration error: {calibration_error(options.bench, gold, export):.3f}")
    thesaurus = read_thesaurus(folder / SOURCES["thesaurus"], load_language(options.lang))
    typed = pl.read_csv(export, separator="\t", infer_schema=False).drop_nulls("semantic_type")["word"]
    outside = set(typed) - set(thesaurus.members["lemma"].str.to_lowercase())
    print(f"Nouns with a semantic type: {typed.n_unique():,}; not in the thesaurus: {len(outside):,}")


if __name__ == "__main__":
    main()
