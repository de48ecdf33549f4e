"""Choose the text on which the student is taught."""

import zlib
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from genus.loader.corpus.teacher import PIECE
from genus.loader.formats.passages import TextPassage
from genus.loader.language import Language
from genus.loader.read import read_corpus

POOL_PASSAGES = 36  # of one or two million characters
POOL_CHARACTERS = 60_000_000


def corpus_pool(files: list[Path], language: Language, encodings: dict[Path, str]) -> list[str]:
    """Paragraphs from the start of each raw file, or of as many as it takes. All of a small corpus."""
    pool: list[str] = []
    size = 0
    for path in files:
        for text in islice(_raw(path, language, encodings), max(4, POOL_PASSAGES // len(files))):
            pool += [piece for line in text.split("\n") for piece in PIECE.findall(line)]
            size += len(text)
        if size > POOL_CHARACTERS:
            break
    return pool


def _raw(path: Path, language: Language, encodings: dict[Path, str]) -> Iterator[str]:
    for passage in read_corpus(path, language, encodings.get(path, "utf-8")):
        if not isinstance(passage, TextPassage):
            return
        yield passage.text


def shuffled(texts: list[str]) -> list[str]:
    """Distinct texts, in an order that depends on their content alone."""
    return sorted(set(texts), key=lambda text: (zlib.crc32(text.encode(errors="replace")), text))


def take(texts: list[str], characters: float) -> list[str]:
    """The first texts, up to a total length."""
    for count, text in enumerate(texts):
        characters -= len(text)
        if characters < 0:
            return texts[:count]
    return texts
