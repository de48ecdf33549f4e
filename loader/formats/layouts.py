"""The ways to see a file as rows of cells: by a separator, a sheet or a Markdown table."""

import csv
import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from genus.loader.formats import files

Row = tuple[int, list[str]]  # its line, from 1, and its cells
Layout = Callable[[], Iterator[Row]]

SEPARATORS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars"}
SEPARATOR_LINE = re.compile(r'(?i)"?sep=([\t;,|])"?[\t;, ]*')  # Excel's
MARKDOWN_RULE = re.compile(r"(?=.*\|) {0,3}\|? *:?-+:? *(?:\| *:?-+:? *)*\|? *")  # under a table's header
WORKBOOKS = {".xlsx", ".xlsm"}
LINES_IN_A_CELL = 200


def layouts_of(path: Path, encoding: str) -> dict[str, Layout]:
    """Each layout that the file may have, by its name."""
    if files.suffix_of(path) in WORKBOOKS:
        from genus.loader.formats.workbooks import read_sheets

        return {f"Excel sheet {name!r}": rows.__iter__ for name, rows in read_sheets(path).items()}
    lines = files.read_all_lines(path, encoding)
    if any(MARKDOWN_RULE.fullmatch(line) for line in lines if "|" in line and "--" in line):
        from genus.loader.formats.markdown import read_tables

        if tables := read_tables(lines):
            return {f"Markdown table {number}": rows.__iter__ for number, rows in enumerate(tables, 1)}
    marks = list(SEPARATORS)
    if lines and (stated := SEPARATOR_LINE.fullmatch(lines[0])):
        marks, lines[0] = [stated[1]], ""
    return {f"table with {SEPARATORS[mark]}": partial(_split, lines, mark) for mark in marks}


def _split(lines: list[str], separator: str) -> Iterator[Row]:
    """The rows that are not empty. Quotes that do not enclose a whole cell are text."""
    resume = 0
    for at, line in enumerate(lines):
        if at < resume or line.startswith("```"):  # a fence left from copying
            continue
        cells = line.split(separator)
        if '"' in line:
            cells, length = _unquote(lines, at, separator) or (cells, 1)
            resume = at + length
        if any(map(str.strip, cells)):
            yield at + 1, cells


def _unquote(lines: list[str], at: int, separator: str) -> tuple[list[str], int] | None:
    following = (lines[place] + "\n" for place in range(at, min(at + LINES_IN_A_CELL, len(lines))))
    reader = csv.reader(following, delimiter=separator, strict=True, skipinitialspace=True)
    try:
        cells = next(reader)
    except csv.Error:
        return None
    # Two stray quotes must not swallow the rows between them.
    spanned = lines[at : at + reader.line_num]
    widths = {line.count(separator) + 1 for line in spanned if line}
    if len(spanned) > 1 and widths == {len(cells)} and len(cells) > 1:
        return None
    return cells, reader.line_num
