"""Tables as people save them: finding the header, and reading the columns under it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import dropwhile, islice
from pathlib import Path

import polars as pl

from genus.errors import GenusError
from genus.loader.formats import files, headers, limits
from genus.loader.formats.headers import Wanted
from genus.loader.formats.layouts import Row, layouts_of

HEADER_WITHIN_ROWS = 50
LISTED_COLUMNS = 30
PROSE = re.compile(r"(?:An?|Une?|Una|Eine?) \w|.*\w \w+ .*\.$")
COMMENT = re.compile(r"#+ |#\w+:")

Tops = dict[str, list[Row]]  # the first rows of each layout


@dataclass(frozen=True)
class Table:
    rows: pl.DataFrame  # the wanted columns as trimmed text, and `line`
    format: str
    columns: dict[str, str]  # our name -> the file's header, or "column 2"
    unused: list[str]  # the file's other headers


def read(path: Path, wanted: Wanted, encoding: str) -> Table:
    """Find the header and read the columns under it. A source without one is read by position."""
    layouts = layouts_of(path, encoding)
    tops = {name: list(islice(layout(), HEADER_WITHIN_ROWS)) for name, layout in layouts.items()}
    if not any(tops.values()):
        raise files.empty(path)
    found = [(name, *header) for name, top in tops.items() for header in _headers(top, wanted)]
    if found:
        name, (line, header), places = min(found, key=lambda one: (one[1][0], -len(one[1][1])))
        _refuse_twins(
            path, line, header, [places[name] for name in wanted.required if name not in wanted.chosen]
        )
        body = (row for row in layouts[name]() if row[0] > line and (row[1] != header or len(header) == 1))
        rows = _frame(path, body, wanted.headers, places, len(header))
        unused = [
            cell.strip() for at, cell in enumerate(header) if cell.strip() and at not in places.values()
        ]
        return Table(rows, name, {column: header[at].strip() for column, at in places.items()}, unused)
    tops = {name: list(_after_comments(top)) for name, top in tops.items()}
    if wanted.is_source and (bare := _bare(tops, wanted)):
        name, places, width = bare
        rows = _frame(path, _after_comments(layouts[name]()), wanted.headers, places, width)
        unused = [f"column {at + 1}" for at in range(width) if at not in places.values()]
        return Table(rows, name, {column: f"column {at + 1}" for column, at in places.items()}, unused)
    raise _no_header(path, tops, wanted)


def has_header(path: Path, header: str, encoding: str) -> bool:
    """Whether a cell near the top of the table reads like this."""
    tops = (islice(layout(), HEADER_WITHIN_ROWS) for layout in layouts_of(path, encoding).values())
    return any(headers.key_of(header) in map(headers.key_of, cells) for top in tops for _, cells in top)


def _is_comment(row: Row) -> bool:
    return bool(COMMENT.match(row[1][0]))


def _after_comments(rows: Iterable[Row]) -> Iterator[Row]:
    return dropwhile(_is_comment, rows)


def _is_prose(cells: list[str]) -> bool:
    """Whether a cell reads like a definition: several words, with an article first or a stop last."""
    return any(PROSE.match(cell.strip()[:200]) for cell in cells)


def _filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row[1])


def _first_full_row(top: list[Row]) -> Row:
    """The first row that is as full as most are. Those above it are titles."""
    rows = list(_after_comments(top)) or top
    widths = Counter(map(_filled, rows))
    usual = max(widths, key=lambda width: (widths[width], width))
    return next(row for row in rows if _filled(row) >= usual)


def _headers(top: list[Row], wanted: Wanted) -> Iterator[tuple[Row, dict[str, int]]]:
    """The rows that name the required columns, each with their places."""
    is_list = wanted.is_source and len(wanted.required) == 1
    named = {*wanted.required, *(name for name, header in wanted.chosen.items() if header)}
    if not top:
        return
    last_free_line = _first_full_row(top)[0]  # further down, a cell that holds a column's name is just text
    for row in _list_headers(top) if is_list else top:
        line, cells = row
        places = headers.match(cells, wanted)
        may_be_free = named <= places.keys() or (line <= last_free_line and not _is_prose(cells))
        if wanted.is_source and _filled(row) > 1 and may_be_free:
            places = headers.match(cells, wanted, freely=True)
        by_name = places.keys() - wanted.numbered.keys()
        if named <= places.keys() and by_name and max(places.values()) < len(cells):
            yield row, places


def _list_headers(top: list[Row]) -> Iterator[Row]:
    """The rows that may head a list of words. Elsewhere in it, a column's name is just a word."""
    first = len(top) - len(list(_after_comments(top)))
    for at, (line, cells) in enumerate(top):
        under_title = first < at < first + 4 and line > top[at - 1][0] + 1
        may_head = at <= first or under_title or len(cells) > 1
        is_remark = at < first and len(cells[0].split()) > 2
        if may_head and not is_remark and not any(cell.strip().isdigit() for cell in cells):
            yield line, cells


def _refuse_twins(path: Path, line: int, header: list[str], places: list[int]) -> None:
    counts = Counter(map(headers.key_of, header))
    for place in places:
        if counts[headers.key_of(header[place])] > 1:
            raise GenusError(f"{path}, line {line}: two columns are headed {header[place]!r}. Rename one.")


def _names_languages(cells: list[str]) -> bool:
    return sum(map(headers.is_language, cells)) > 1


def _bare(tops: Tops, wanted: Wanted) -> tuple[str, dict[str, int], int] | None:
    """The layout in which most rows have just the wanted cells, not counting columns of numbers."""
    required = wanted.required
    share = 0.5 if len(required) > 1 else 0.8
    split = [
        name for name, top in tops.items() if top and sum(len(row[1]) > 1 for row in top) >= share * len(top)
    ]
    if any(wanted.chosen.values()):
        return _by_number({name: tops[name] for name in split}, wanted)
    fits = []
    for name in split or [name for name, top in tops.items() if top][:1]:
        rows = [cells for _, cells in tops[name]]
        worded = [tuple(at for at, cell in enumerate(cells) if cell.strip(" 0123456789.,")) for cells in rows]
        counts = Counter(places for places in worded if len(places) == len(required))
        if not counts or any("\t" in cell.strip() for cell in rows[-1]):
            continue
        places, count = counts.most_common(1)[0]
        first = rows[worded.index(places)]
        is_header = not _is_prose(first) and headers.is_unclear_header(first, wanted)
        if count * 2 >= len(rows) and not is_header and not _names_languages(rows[0]):
            width = max(len(cells) for cells, filled in zip(rows, worded, strict=True) if filled == places)
            fits.append((-count, len(first[0]), name, places, width))
    if not fits:
        return None
    _, _, name, places, width = min(fits)
    return name, dict(zip(required, places, strict=True)), width


def _by_number(tops: Tops, wanted: Wanted) -> tuple[str, dict[str, int], int] | None:
    """The first layout that has all the columns that the user numbered."""
    places = wanted.numbered
    if not {*wanted.required, *filter(wanted.chosen.get, wanted.chosen)} <= places.keys():
        return None
    widths = {name: len(_first_full_row(top)[1]) for name, top in tops.items()}
    return next(
        ((name, places, width) for name, width in widths.items() if width > max(places.values())), None
    )


def _no_header(path: Path, tops: Tops, wanted: Wanted) -> GenusError:
    line, cells = max((_first_full_row(top) for top in tops.values() if top), key=_filled, default=(1, []))
    listed = ", ".join(repr(cell.strip()[:30]) for cell in cells[:LISTED_COLUMNS])
    place, required = f"{path}, line {line}", " and ".join(map(repr, wanted.required))
    if not wanted.is_source:
        return GenusError(
            f"{place}: no header names the columns; this row has {listed}. Add a header row with {required}."
        )
    matched = wanted.numbered if _is_prose(cells) else headers.match(cells, wanted, freely=True)
    found = {name for name, at in matched.items() if at < len(cells)}
    missing = [
        name
        for name in dict.fromkeys([*wanted.required, *filter(wanted.chosen.get, wanted.chosen)])
        if name not in found
    ]
    missing = missing or wanted.required
    options = " ".join(f"--column {name}=HEADER" for name in missing)
    if _names_languages(cells):
        return GenusError(
            f"{place}: the columns {listed} are languages, so they hold translations. Give a table with "
            f"{required} in one language, or if this is one, name its columns with {options}."
        )
    return GenusError(
        f"{place}: cannot tell which column is the {' and which the '.join(missing)}; this row has {listed}. "
        f"Rename the headers, or tell `genus load` with {options}. "
        "In a table without headers, give the columns' numbers."
    )


def _frame(
    path: Path, rows: Iterable[Row], columns: Iterable[str], places: dict[str, int], width: int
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
