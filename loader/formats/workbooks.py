"""Excel workbooks as rows of text."""

import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import openpyxl

from genus.errors import GenusError
from genus.loader.formats import files, limits


def read_sheets(path: Path) -> dict[str, list[tuple[int, list[str]]]]:
    """Each visible sheet's rows that are not empty, with their numbers. A formula gives its saved value."""
    content = files.read_whole_bytes(path)
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            unpacked = sum(part.file_size for part in archive.infolist())
        files.check_expansion(path, len(content), unpacked)
        files.check_whole_size(path, unpacked)
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions, which are not read
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            sheets = {}
            for sheet in book.worksheets:
                if sheet.sheet_state == "visible":
                    sheet.reset_dimensions()  # some programs state them wrongly
                    rows = sheet.iter_rows(values_only=True)
                    sheets[sheet.title] = list(_filled(path, rows))
            return sheets
    except (zipfile.BadZipFile, KeyError, ValueError, SyntaxError, OSError) as error:
        raise GenusError(
            f"{path}: not an Excel workbook ({error}). Save it again as .xlsx or CSV."
        ) from error


def _filled(path: Path, rows: Iterable[Sequence[object]]) -> Iterator[tuple[int, list[str]]]:
    size = 0
    for number, row in enumerate(rows, 1):
        size += len(row) or 1
        if size > limits.SHEET_CELLS:
            raise GenusError(
                f"{path}, row {number}: a sheet may span {limits.SHEET_CELLS:,} cells. "
                "Delete the unused rows and columns, or save it as CSV."
            )
        cells = [_text(cell) for cell in row]
        if any(map(str.strip, cells)):
            yield number, cells


def _text(cell: object) -> str:
    if isinstance(cell, bool):  # Excel takes the words "true" and "false" for values
        return str(cell).lower()
    return "" if cell is None else files.normalise(str(cell))
