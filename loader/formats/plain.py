"""Plain-text corpora, in blocks."""

import math
import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from genus.loader.formats import files, limits
from genus.loader.formats.passages import TextPassage

BLOCK_CHARACTERS = limits.MIB
BREAKS = "\n\n", ".\n", "\n", ". ", " "  # where to end a block, best first
WRAP_WIDTHS = range(30, 161)
STOPS, CLOSERS = tuple(".!?…:。"), "\"'”’»)]"
LETTERS = re.compile(r"[^\W\d_]+")


def read_plain(path: Path, encoding: str) -> Iterator[TextPassage]:
    held, line, position = "", 1, 0
    for chunk, position in files.read_text(path, encoding):
        held += chunk
        while len(held) > BLOCK_CHARACTERS:
            end = _block_end(held)
            block, held = held[:end], held[end:]
            numbers = np.arange(line, line + block.count("\n") + 1, dtype=np.int64)
            yield _passage(block, numbers, position)
            line = int(numbers[-1])
    if held.strip():
        yield _passage(held, np.arange(line, line + held.count("\n") + 1, dtype=np.int64), position)


def gather(documents: Iterable[tuple[str, int, int]]) -> Iterator[TextPassage]:
    """Passages from documents, each given as its text, its line and the bytes read so far."""
    texts: list[str] = []
    numbers: list[int] = []
    size = 0
    for document, line, position in documents:
        text = files.normalise(document.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")) + "\n\n"
        while text:
            end = _block_end(text) if len(text) > BLOCK_CHARACTERS else len(text)
            texts.append(text[:end])
            numbers += [line] * text.count("\n", 0, end)
            size, text = size + end, text[end:]
            if text or size >= BLOCK_CHARACTERS:
                yield _passage("".join(texts), np.array([*numbers, line], np.int64), position)
                texts, numbers, size = [], [], 0
    if texts:
        yield _passage("".join(texts), np.array([*numbers, line], np.int64), position)


def _block_end(text: str) -> int:
    ends = ((text.rfind(mark, BLOCK_CHARACTERS // 2, BLOCK_CHARACTERS), mark) for mark in BREAKS)
    return next((at + len(mark) for at, mark in ends if at >= 0), BLOCK_CHARACTERS)


def _passage(block: str, numbers: NDArray[np.int64], position: int) -> TextPassage:
    if block.endswith("\n"):
        block, numbers = block[:-1], numbers[:-1]
    if len(block) < len(numbers) * WRAP_WIDTHS.stop:
        lines = [line.strip() for line in block.split("\n")]
        if width := _wrap_width(lines):
            paragraphs, starts = _unwrap(lines, width)
            block, numbers = "\n".join(paragraphs), numbers[starts]
    return TextPassage(block, numbers, position)


def _ends_sentence(line: str) -> bool:
    return line.rstrip(CLOSERS).endswith(STOPS)


def _wrap_width(lines: list[str]) -> int | None:
    """The margin, if lines crowd against one and break there in mid-sentence."""
    breaks = [(line, after) for line, after in pairwise(lines) if after and not _ends_sentence(line)]
    running = [len(line) for line, _ in breaks if line]
    continued = sum(unicodedata.category(after[0]) in ("Ll", "Lo") for _, after in breaks)
    if continued * 3 <= len(running):
        return None
    lengths = sorted(len(line) for line in lines if line)
    width = lengths[math.ceil(0.98 * (len(lengths) - 1))]
    full = sum(width * 0.75 <= length <= width for length in running)
    enough = max(len(running) / 2, len(lengths) / 5)
    return width if width in WRAP_WIDTHS and full >= enough else None


def _unwrap(lines: list[str], width: int) -> tuple[list[str], list[int]]:
    """The paragraphs, and the line at which each starts."""
    words = cache(lambda: set(LETTERS.findall("\n".join(lines))))
    paragraphs, starts = [], []
    pieces: list[str] = []
    for place, (line, after) in enumerate(pairwise([*lines, ""])):
        if not line:
            continue
        if not pieces:
            starts.append(place)
        if not after or _had_room(line, after, width):
            paragraphs.append("".join([*pieces, line]))
            pieces = []
        elif line[-1] == "-" and line[-2:-1].isalpha():
            # A word broken at the margin loses its hyphen if the block also has it whole.
            rest = LETTERS.match(after)
            is_known = rest and LETTERS.findall(line)[-1] + rest[0] in words()
            pieces.append(line[:-1] if is_known else line)
        else:
            pieces.append(line + " ")
    return paragraphs, starts


def _had_room(line: str, after: str, width: int) -> bool:
    """Whether the next line's first word would have fitted, so that the paragraph ended here."""
    if after[0].islower():
        return False
    reach = len(line) + 1 + len(after.split(maxsplit=1)[0])
    return reach <= (width if _ends_sentence(line) else width * 0.75)
