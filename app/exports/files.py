"""Write files for other programs: whole or not at all, and with text that stays text."""

import io
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO
from uuid import uuid4

from genus.errors import GenusError

SHEET_ROWS = 1_048_576
VERDICT = "verdict"


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A stream whose bytes become `path` if the block succeeds. Until then an older file stays as it is."""
    is_device = path.exists() and not path.is_file()  # such as /dev/stdout, which cannot be replaced
    partial = path if is_device else path.resolve().with_name(f".{uuid4().hex}.partial")
    try:
        with partial.open("wb") as stream:
            yield stream
        if not is_device:
            partial.replace(path.resolve())
    except BrokenPipeError:
        raise
    except OSError as error:
        raise GenusError(f"Cannot write {path}: {error.strerror}. Choose another place.") from error
    finally:
        if not is_device and partial.exists():
            partial.unlink()


def write_sheet(
    stream: IO[bytes],
    columns: Sequence[str],
    rows: Iterable[Sequence[str | float]],
    verdicts: Sequence[str] = (),
) -> None:
    """An Excel workbook in which no cell is a formula. `verdicts` are the choices in the verdict column."""
    from xlsxwriter import Workbook

    plain = {"strings_to_formulas": False, "strings_to_urls": False, "constant_memory": True}
    content = io.BytesIO()
    with Workbook(content, plain) as book:
        sheet = book.add_worksheet()
        text, prose = (
            book.add_format({"num_format": "@"}),
            book.add_format({"num_format": "@", "text_wrap": True}),
        )
        number = book.add_format({"num_format": "General"})
        for place, name in enumerate(columns):
            is_prose = name.endswith(("gloss", "chain"))
            sheet.set_column(place, place, *((50, prose) if is_prose else (16, text)))
        sheet.write_row(0, 0, columns, book.add_format({"bold": True, "bottom": 1}))
        sheet.freeze_panes(1, 1)
        line = 0
        for line, row in enumerate(rows, 1):
            if line == SHEET_ROWS:
                raise GenusError(
                    f"A spreadsheet holds {SHEET_ROWS:,} rows at most. Choose a smaller subtree."
                )
            for place, cell in enumerate(row):
                if not isinstance(cell, str):
                    sheet.write_number(line, place, cell, number)
                elif cell:
                    sheet.write_string(line, place, cell)
        if verdicts:
            place = columns.index(VERDICT)
            sheet.data_validation(1, place, line, place, {"validate": "list", "source": list(verdicts)})
    stream.write(content.getbuffer())
