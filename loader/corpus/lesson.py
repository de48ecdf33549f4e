"""The sample of a project's text on which the student is taught."""

import zlib
from pathlib import Path

from genus.loader.corpus.teacher import PIECE
from genus.loader.formats.passages import TextPassage
from genus.loader.language import Language
from genus.loader.read import read_corpus

LESSON = 4_600_000  # characters: about 900,000 tokens
DEFINITIONS_SHARE = 0.3
POOL = 12 * LESSON


def corpus_pool(files: list[Path], language: Language, encodings: dict[Path, str]) -> list[str]:
    """Paragraphs from the start of each untagged file, until there are plenty. All of a small corpus."""
    pool: list[str] = []
    total = 0
    for path in files:
        enough = total + max(LESSON, POOL // len(files))
        for passage in read_corpus(path, language, encodings.get(path, "utf-8")):
            if not isinstance(passage, TextPassage):
                break
            pool += passage.text.split("\n")
            total += len(passage.text)
            if total > enough:
                break
        if total > POOL:
            break
    return pool


def choose_lesson(paragraphs: list[str], definitions: list[str]) -> tuple[list[str], list[str]]:
    """A random part of each, whatever their order. Either makes up for a shortage of the other."""
    paragraphs, definitions = shuffled(paragraphs), shuffled(definitions)
    definitions = _take(definitions, max(LESSON * DEFINITIONS_SHARE, LESSON - size(paragraphs)))
    return _take(paragraphs, LESSON - size(definitions)), definitions


def size(texts: list[str]) -> int:
    return sum(map(len, texts))


def shuffled(texts: list[str]) -> list[str]:
    pieces = {piece for text in texts for piece in PIECE.findall(text)}
    return sorted(pieces, key=lambda piece: (zlib.crc32(piece.encode(errors="replace")), piece))


def _take(texts: list[str], characters: float) -> list[str]:
    for count, text in enumerate(texts):
        characters -= len(text)
        if characters < 0:
            return texts[:count]
    return texts
