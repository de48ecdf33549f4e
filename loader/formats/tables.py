"""Tables as people save them: TSV, CSV with any separator, and Excel workbooks."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from unicodedata import normalize

import polars as pl

from genus.errors import GenusError
from genus.loader.formats import files, limits

Row = tuple[int, list[str]]  # its line, from 1, and its cells
Layout = Callable[[], Iterator[Row]]  # one way to see the file as rows: a separator, or a sheet
Columns = Mapping[str, Sequence[str]]  # our name for a column -> the other headers that mean it

SEPARATORS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars"}
WORD_HEADERS = [
    "headword",
    "lemma",
    "word",
    "term",
    "noun",
    "lema",
    "palabra",
    "término",
    "lemme",
    "vedette",
    "mot",
    "terme",
    "표제어",
    "단어",
]
WORKBOOKS = {".xlsx", ".xlsm"}
HEADER_WITHIN_ROWS = 50
LINES_IN_A_CELL = 200


@dataclass(frozen=True)
class Table:
    rows: pl.DataFrame  # the wanted columns as trimmed text, and `line`
    format: str
    columns: dict[str, str]  # our name -> the file's header, or "column 2"


def read(
    path: Path, columns: Columns, encoding: str, optional: Collection[str] = (), headerless: bool = False
) -> Table:
    """Find the header and read the columns under it. With `headerless`, a bare table is read by position."""
    layouts = _layouts(path, encoding)
    required = [name for name in columns if name not in optional]
    tops = {name: list(islice(layout(), HEADER_WITHIN_ROWS)) for name, layout in layouts.items()}
    if not any(tops.values()):
        raise files.empty(path)
    headers = [
        (line, name, cells, places)
        for name, top in tops.items()
        for line, cells in (_list_headers(top) if headerless and len(required) == 1 else top)
        if set(required) <= (places := _match(cells, columns)).keys()
    ]
    if headers:
        line, name, header, places = min(headers, key=lambda found: (found[0], -len(found[2])))
        _refuse_twins(path, line, header, places)
        body = (row for row in layouts[name]() if row[0] > line and (row[1] != header or len(header) == 1))
        rows = _frame(path, body, columns, places, len(header))
        return Table(rows, name, {column: header[place].strip() for column, place in places.items()})
    if headerless and (bare := _bare(tops, columns, required)):
        name, places, width = bare
        rows = _frame(path, layouts[name](), columns, places, width)
        return Table(rows, name, {column: f"column {place + 1}" for column, place in places.items()})
    wanted = " and ".join(map(repr, required))
    line, cells = max((top[0] for top in tops.values() if top), key=lambda row: len(row[1]))
    raise GenusError(
        f"{path}, line {line}: no header names the columns; this row has "
        f"{[cell[:30] for cell in cells[:8]]}. Add a header row with {wanted}."
    )


def _layouts(path: Path, encoding: str) -> dict[str, Layout]:
    if files.suffix_of(path) in WORKBOOKS:
        from genus.loader.formats.workbooks import read_sheets

        return {f"Excel sheet {name!r}": rows.__iter__ for name, rows in read_sheets(path).items()}
    lines = files.read_all_lines(path, encoding)
    return {f"table with {name}": partial(_split, lines, mark) for mark, name in SEPARATORS.items()}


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


def _list_headers(top: list[Row]) -> Iterator[Row]:
    """The rows that may head a list of words. Elsewhere in it, a column's name is just a word."""
    for at, (line, cells) in enumerate(top):
        under_title = 0 < at < 4 and line > top[at - 1][0] + 1
        if (at == 0 or under_title or len(cells) > 1) and not any(cell.strip().isdigit() for cell in cells):
            yield line, cells


def _key(header: str) -> str:
    return re.sub(r"[\W_]+", "", normalize("NFKD", header[:100].casefold())).removesuffix("s")


def _match(cells: list[str], columns: Columns) -> dict[str, int]:
    """Each column's place in this row, were it the header. Earlier aliases win."""
    keys = [_key(cell) for cell in cells[:1000]]
    places: dict[str, int] = {}
    for name, aliases in columns.items():
        known = (keys.index(key) for key in map(_key, [name, *aliases]) if key in keys)
        if (place := next((place for place in known if place not in places.values()), None)) is not None:
            places[name] = place
    return places


def _refuse_twins(path: Path, line: int, header: list[str], places: dict[str, int]) -> None:
    counts = Counter(map(_key, header))
    for place in places.values():
        if counts[_key(header[place])] > 1:
            raise GenusError(f"{path}, line {line}: two columns are headed {header[place]!r}. Rename one.")


def _bare(
    tops: dict[str, list[Row]], columns: Columns, required: list[str]
) -> tuple[str, dict[str, int], int] | None:
    """The layout in which most rows have just the wanted cells, not counting columns of numbers."""
    share = 0.5 if len(required) > 1 else 0.8
    split = [
        name for name, top in tops.items() if top and sum(len(row[1]) > 1 for row in top) >= share * len(top)
    ]
    fits = []
    for name in split or [name for name, top in tops.items() if top][:1]:
        rows = [cells for _, cells in tops[name]]
        worded = [tuple(at for at, cell in enumerate(cells) if cell.strip(" 0123456789.,")) for cells in rows]
        counts = Counter(places for places in worded if len(places) == len(required))
        if not counts or any("\t" in cell.strip() for cell in rows[-1]):
            continue
        places, count = counts.most_common(1)[0]
        first = rows[worded.index(places)]
        half_header = _match(first, columns) and all(len(cell.split()) <= 2 for cell in first)
        if count * 2 >= len(rows) and not half_header:
            width = max(len(cells) for cells, filled in zip(rows, worded, strict=True) if filled == places)
            fits.append((-count, len(first[0]), name, places, width))
    if not fits:
        return None
    _, _, name, places, width = min(fits)
    return name, dict(zip(required, places, strict=True)), width


def _frame(
    path: Path, rows: Iterable[Row], columns: Columns, places: dict[str, int], width: int
) -> pl.DataFrame:
    numbers: list[int] = []
    cells: list[str] = []
    kept = max(places.values()) + 1
    for line, row in rows:
        if len(row) > width and (extra := "".join(row[width:]).strip()):
            raise GenusError(
                f"{path}, line {line}: more cells than the table's {width} columns, from {extra[:30]!r}. "
                "Put a cell that holds the separator in double quotes, and double the quotes inside it."
            )
        numbers.append(line)
        cells += row if len(row) == kept else (row + [""] * kept)[:kept]
    frame = pl.DataFrame(
        {name: cells[place::kept] for name, place in places.items()}, dict.fromkeys(places, pl.String)
    ).select(
        *((pl.col(name).str.strip_chars() if name in places else pl.lit("")).alias(name) for name in columns),
        line=pl.Series(numbers, dtype=pl.Int64),
    )
    long = frame.filter(pl.any_horizontal(pl.col(pl.String).str.len_chars() > limits.ENTRY_CHARACTERS))
    if long.height:
        raise files.too_long(path, long["line"][0], "a cell", limits.ENTRY_CHARACTERS)
    return frame
