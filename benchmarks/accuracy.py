"""Load a language with default settings, and report time, memory, scores and calibration.

    python benchmarks/accuracy.py DATA BENCH NEW_PROJECT --lang en [--without thesaurus] [--method paper]

DATA/LANG holds corpus/, dictionaries/ and thesaurus.xml.gz, or some of them. BENCH holds score.py and
gold/LANG.tsv.gz. The project keeps its graph and its export, links.tsv.
"""

import argparse
import json
from pathlib import Path

import polars as pl
from billion import run
from commands import command, seconds
from scoring import calibration_error, scorer

from genus.loader.language import load_language
from genus.loader.read import read_thesaurus

SOURCES = {"corpus": "corpus", "dictionary": "dictionaries", "thesaurus": "thesaurus.xml.gz"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    for name in ("data", "bench", "project"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--lang", default="en")
    parser.add_argument("--without", action="append", choices=SOURCES, default=[])
    parser.add_argument("--corpus", help="one file of the corpus, by name, in place of all")
    parser.add_argument("--method", default="genus")
    options = parser.parse_args()
    folder, export = options.data.resolve() / options.lang, options.project / "links.tsv"
    paths = {kind: folder / name for kind, name in SOURCES.items() if kind not in options.without}
    if options.corpus:
        paths["corpus"] /= options.corpus
    given = [f"--{kind}={path}" for kind, path in paths.items() if path.exists()]
    try:
        run(command(options.project, "load", "--lang", options.lang, "--method", options.method, *given))
        print(f"Export: {seconds(command(options.project, 'export', '--output', export)):.1f} s")
    finally:
        seconds(command(options.project, "db", "stop"))

    gold = options.bench / "gold" / f"{options.lang}.tsv.gz"
    print(json.dumps(scorer(options.bench).score(gold, export)))
    print(f"Calibration error: {calibration_error(options.bench, gold, export):.3f}")
    thesaurus = read_thesaurus(folder / SOURCES["thesaurus"], load_language(options.lang))
    typed = pl.read_csv(export, separator="\t", infer_schema=False).drop_nulls("semantic_type")["word"]
    outside = set(typed) - set(thesaurus.members["lemma"].str.to_lowercase())
    print(f"Nouns with a semantic type: {typed.n_unique():,}; not in the thesaurus: {len(outside):,}")


if __name__ == "__main__":
    main()
