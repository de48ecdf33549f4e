"""Plain-text corpora, in blocks. Nothing here loops over lines in Python."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

from genus.loader.formats import files, limits
from genus.loader.formats.passages import TextPassage

BLOCK_CHARACTERS = limits.MIB
BREAKS = "\n\n", ".\n", "\n", ". ", " "  # where to end a block, best first
WRAP_WIDTHS = range(30, 161)
SENTENCE_END = r"[.!?…:。][\"'”’»)\]]*$"
LINE = pl.col("text")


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
        lines = pl.select(
            text=pl.lit(block).str.split("\n").explode().str.strip_chars(), line=pl.Series(numbers)
        )
        if width := _wrap_width(lines):
            paragraphs = _unwrap(lines, width)
            block, numbers = paragraphs["text"].str.join("\n").item(), paragraphs["line"].to_numpy()
    return TextPassage(block, numbers, position)


def _wrap_width(lines: pl.DataFrame) -> int | None:
    """The margin, if lines crowd against one and break there in mid-sentence."""
    length = LINE.str.len_chars()
    running = lines.filter(LINE != "", LINE.shift(-1) != "", ~LINE.str.contains(SENTENCE_END))
    continued = lines.filter(
        ~LINE.str.contains(SENTENCE_END), LINE.shift(-1).str.contains(r"^[\p{Ll}\p{Lo}]")
    )
    if continued.height * 3 <= running.height:
        return None
    width = int(lines.filter(LINE != "").select(length.quantile(0.98, "higher")).item())
    full = running.filter(length.is_between(width * 0.75, width)).height
    enough = max(running.height / 2, (lines["text"] != "").sum() / 5)
    return width if width in WRAP_WIDTHS and full >= enough else None


def _unwrap(lines: pl.DataFrame, width: int) -> pl.DataFrame:
    """Join the lines of each paragraph. One ends at an empty line, or where the next word had room."""
    following = LINE.shift(-1, fill_value="")
    reach = LINE.str.len_chars() + 1 + following.str.extract(r"^\S*", 0).str.len_chars()
    ended = LINE.str.contains(SENTENCE_END)
    had_room = (reach <= pl.when(ended).then(width).otherwise(width * 0.75)) & ~following.str.contains(
        r"^\p{Ll}"
    )
    last = (following == "") | had_room
    # A word broken at the margin loses its hyphen if the block also has it whole.
    broken = LINE.str.contains(r"\p{L}-$") & ~last
    mended = LINE.str.extract(r"(\p{L}+)-$") + following.str.extract(r"^\p{L}+", 0)
    words = LINE.str.extract_all(r"\p{L}+").explode() if lines.select(broken.any()).item() else LINE.head(0)
    piece = (
        pl.when(broken & mended.is_in(words.implode()))
        .then(LINE.str.strip_suffix("-"))
        .when(broken | last)
        .then(LINE)
        .otherwise(LINE + " ")
    )
    return (
        lines.with_columns(text=piece, paragraph=last.shift(1, fill_value=True).cum_sum())
        .filter(LINE.str.strip_chars() != "")
        .group_by("paragraph", maintain_order=True)
        .agg(LINE.str.join(""), pl.col("line").first())
    )
