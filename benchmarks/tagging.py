"""Compare the student with spaCy: speed, agreement on unseen text, and both against a treebank.

    python benchmarks/tagging.py DATA [--lang en --lang es] [--cache FOLDER]

DATA holds LANG/corpus, LANG/dictionaries and formats/conllu/LANG_*.conllu.
"""

import argparse
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import polars as pl

from genus.loader.corpus.agreement import agreement
from genus.loader.corpus.lesson import corpus_pool, shuffled
from genus.loader.corpus.shard import Shard, Tag
from genus.loader.corpus.tagger import open_tagger
from genus.loader.corpus.tagging import SHARD_CHARACTERS
from genus.loader.corpus.teacher import load_pipeline
from genus.loader.language import Language, load_language
from genus.loader.read import read_dictionary
from genus.loader.workers import Workers

UNSEEN_DEFINITIONS = 3000
ROUNDS = 5  # the taggers take turns, so that both meet the same load on the machine
SPACY_SHARE = 50  # spaCy tags one paragraph in so many


def measure(data: Path, language: Language, cache: Path) -> None:
    files = sorted((data / language.code / "corpus").iterdir())
    kept_back = {files[len(files) // 2], files[-1]}
    dictionaries = sorted((data / language.code / "dictionaries").iterdir())
    definitions = shuffled(
        [text for path in dictionaries for text in read_dictionary(path, language).entries["text"]]
    )
    # The lesson is drawn from the front of this order.
    definitions, unseen_definitions = definitions[:-UNSEEN_DEFINITIONS], definitions[-UNSEEN_DEFINITIONS:]
    started = time.monotonic()
    with Workers() as workers:
        tagger = open_tagger(
            language, cache, [path for path in files if path not in kept_back], definitions, workers
        )
    print(f"\n{language.name}: the tagger was ready in {time.monotonic() - started:.0f} s")
    if tagger.student is None:
        raise SystemExit("No student was taught: the data is too small, or GENUS_TAGGER is set.")

    paragraphs = pl.Series(shuffled(corpus_pool(sorted(kept_back), language, {})))
    paragraphs = paragraphs.filter(paragraphs.str.len_chars().cum_sum() < SHARD_CHARACTERS).to_list()
    pipeline = load_pipeline(language.spacy_model)

    def student(texts: list[str]) -> int:
        return len(tagger.tag(texts).lemmas)

    def spacy(texts: list[str]) -> int:
        return sum(map(len, pipeline.pipe(texts, batch_size=32)))

    student(paragraphs[:20]), spacy(paragraphs[:20])
    turns = [
        (timed(student, paragraphs), timed(spacy, paragraphs[turn::SPACY_SHARE])) for turn in range(ROUNDS)
    ]
    ours, theirs = (sum(n for n, _ in runs) / sum(s for _, s in runs) for runs in zip(*turns, strict=True))
    print(f"tokens per CPU-second: student {ours:,.0f}, spaCy {theirs:,.0f}, ratio {ours / theirs:.0f}")

    print(f"{'F1':40}{'tokens':>8}{'tags':>8}{'noun lemmas':>13}{'on tokens':>11}")
    for name, texts in ("corpus", paragraphs[::10]), ("definitions", unseen_definitions):
        report(f"student against spaCy, {name}", tagger.tag(texts), tagger.teacher.tag(texts))
    for path in sorted((data / "formats" / "conllu").glob(f"{language.code}_*.conllu")):
        texts, gold = read_treebank(path)
        report(f"student against {path.stem}", tagger.tag(texts), gold)
        report(f"spaCy against {path.stem}", tagger.teacher.tag(texts), gold)


def timed(tag: Callable[[list[str]], int], texts: list[str]) -> tuple[int, float]:
    started = time.process_time()
    return tag(texts), time.process_time() - started


def report(name: str, found: Shard, expected: Shard) -> None:
    scores = agreement(found, expected)
    print(
        f"{name:40}{scores.tokens:8.4f}{scores.tags:8.4f}{scores.noun_lemmas:13.4f}{len(expected.tags):11,}"
    )


def read_treebank(path: Path) -> tuple[list[str], Shard]:
    """The raw sentences, which `read_corpus` does not give, and their gold words."""
    texts, rows = [], []
    for line in path.read_text(encoding="utf-8").split("\n"):
        fields = line.split("\t")
        if line.startswith("# text = "):
            texts.append(line.removeprefix("# text = "))
        elif fields[0].isdigit():
            rows.append((len(texts) - 1, fields[1], fields[2], Tag[fields[3]].value, False, fields[0] == "1"))
    return texts, Shard.from_table(
        pl.DataFrame(rows, ["line", "form", "lemma", "tag", "glued", "opens"], orient="row")
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path)
    parser.add_argument("--lang", action="append")
    parser.add_argument("--cache", type=Path, help="keep the students and spaCy's answers here")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for code in options.lang or ["en", "es"]:
            measure(options.data, load_language(code), (options.cache or Path(scratch)) / code)


if __name__ == "__main__":
    main()
