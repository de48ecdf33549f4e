"""Synthesise a large corpus from real text, load it, and report each stage's time and the peak memory.

    python benchmarks/billion.py CORPUS [--tokens N] [--layout files|file|line] [OPTIONS OF genus load]

Real paragraphs are repeated, each time in a new order and with a new beginning for some rare words, so that
the vocabulary keeps growing, by Heaps' law, as a real one does. A billion tokens need about 15 GB of disk.
"""

import argparse
import re
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from itertools import count
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import polars as pl
import psutil

from genus import Project
from genus.loader.corpus.store import list_shards
from genus.loader.formats.passages import TextPassage
from genus.loader.language import Language, load_language
from genus.loader.read import expand_paths, read_corpus

HEAPS = 0.6  # the vocabulary grows as this power of the number of tokens
FILE_BYTES = 30_000_000
SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
TOKEN = r"\w+(?:[.,']\w+)*|[^\w\s]"  # within a per cent or two of the tagger's count


def real_passages(corpus: Path, language: Language, tokens: int) -> list[tuple[pl.Series, int]]:
    """Passages of about `tokens` in all: what lies between the spaces of each, and its number of tokens."""
    passages: list[tuple[pl.Series, int]] = []
    for path in expand_paths([corpus]):
        for passage in read_corpus(path, language):
            if tokens <= 0:
                return passages
            if isinstance(passage, TextPassage):
                text = pl.Series("word", [passage.text])
                words = text.str.split(" ").explode().cast(pl.Categorical)
                passages.append((words, text.str.count_matches(TOKEN).item()))
                tokens -= passages[-1][1]
    return passages


def synthesise(passages: list[tuple[pl.Series, int]], tokens: int) -> Iterator[str]:
    counts = pl.concat(words for words, _ in passages).value_counts().sort(pl.col("word").to_physical())
    codes, vocabulary = counts["word"].to_physical().to_numpy(), counts["word"].cast(pl.String)
    places = np.zeros(codes.max() + 1, np.uint32)
    places[codes] = np.arange(len(codes))
    plain = vocabulary.str.contains(r"^\p{L}{4,}$")
    rare = (plain & (counts["count"] <= 20)).arg_true()
    random = np.random.default_rng(0)
    for turn in count():
        growth = plain.sum() * ((turn + 1) ** HEAPS - turn**HEAPS) if turn else 0
        renamed = rare.sample(min(int(growth), len(rare)), seed=turn).sort()
        old = vocabulary.gather(renamed)
        start = "".join(SYLLABLES[digit] for digit in divmod(turn * 71 % len(SYLLABLES) ** 2, len(SYLLABLES)))
        new = start + old.str.to_lowercase()
        words = vocabulary.clone().scatter(
            renamed, new.str.to_titlecase().zip_with(old.str.contains(r"^\p{Lu}"), new)
        )
        for place in random.permutation(len(passages)):
            passage, size = passages[place]
            yield words.gather(places[passage.to_physical().to_numpy()]).str.join(" ").item() + "\n"
            tokens -= size
            if tokens <= 0:
                return


def make_corpus(options: argparse.Namespace, folder: Path) -> None:
    folder.mkdir(parents=True)
    passages = real_passages(options.corpus, load_language(options.lang), min(options.real, options.tokens))
    layout, written = options.layout, 0
    for block in synthesise(passages, options.tokens):
        with (folder / f"{written // FILE_BYTES if layout == 'files' else 0:05}.txt").open("ab") as file:
            written += file.write((block.replace("\n", " ") if layout == "line" else block).encode())


def run(command: list[str]) -> None:
    """Echo a load's messages, then sum up its stages and the memory of it and its descendants."""
    started = time.monotonic()
    stages: Counter[str] = Counter()
    peaks: Counter[str] = Counter()
    load = subprocess.Popen(command, stderr=subprocess.PIPE, text=True, encoding="utf-8")
    watcher = threading.Thread(target=watch_memory, args=(load, peaks))
    watcher.start()
    for line in load.stderr or []:
        print(line, end="", file=sys.stderr)
        if finished := re.fullmatch(r"(.+): ([\d.]+) s\n", line):
            stages[finished[1]] += round(float(finished[2]) * 10)
    watcher.join()
    for name, tenths in stages.items():
        print(f"{name:60}{tenths / 10:9.1f} s")
    print(f"{'The whole load':60}{time.monotonic() - started:9.1f} s")
    for name, peak in peaks.items():
        print(f"{'Peak resident memory, ' + name:60}{peak / 1e9:9.2f} GB")
    if load.returncode:
        raise SystemExit("The load failed.")


def watch_memory(load: subprocess.Popen[str], peaks: Counter[str]) -> None:
    root = psutil.Process(load.pid)
    known = {root}  # the database outlives the process that started it
    while load.poll() is None:
        now: Counter[str] = Counter()
        with suppress(psutil.Error):
            known.update(root.children(recursive=True))
        for process in known:
            with suppress(psutil.Error):
                kind = "Neo4j" if "java" in process.name() else "Genus's processes"
                now.update(dict.fromkeys((kind, "all together"), process.memory_info().rss))
        peaks |= now
        time.sleep(0.2)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--lang", default="en")
    parser.add_argument("--tokens", type=lambda text: int(float(text)), default=10**9)
    parser.add_argument(
        "--real", type=lambda text: int(float(text)), default=10**8, help="most real tokens to use"
    )
    parser.add_argument("--layout", choices=["files", "file", "line"], default="files")
    parser.add_argument("--work", type=Path, help="keep the corpus and the project in this folder")
    options, load_options = parser.parse_known_args()
    with tempfile.TemporaryDirectory() as scratch:
        corpus, project = ((options.work or Path(scratch)) / name for name in ("corpus", "project"))
        started = time.monotonic()
        with ProcessPoolExecutor(
            1, get_context("spawn")
        ) as apart:  # whose memory is free again before the load
            apart.submit(make_corpus, options, corpus).result()
        print(f"Synthesised the corpus in {time.monotonic() - started:.0f} s", flush=True)
        project.mkdir(exist_ok=True)
        genus = [sys.executable, "-m", "genus", "--project", str(project)]
        try:
            run([*genus, "load", "--lang", options.lang, "--corpus", str(corpus), *load_options])
        finally:
            subprocess.run([*genus, "db", "stop"], check=False)
        shards = list_shards(Project(project).cache / options.lang)
        print(f"{sum(shard.tokens for shard in shards):,} tokens in {len(shards):,} shards")


if __name__ == "__main__":
    main()
