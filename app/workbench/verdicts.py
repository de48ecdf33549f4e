"""The verdict column of a spreadsheet."""

from pathlib import Path

from genus.errors import GenusError

YES = {"accept", "right", "yes", "y", "1", "true", "ok", "correct", "sí", "si", "oui", "예", "네"}
NO = {"reject", "wrong", "no", "n", "0", "false", "incorrect", "non", "아니요", "아니오"}


def read_verdict(cell: str, file: Path, line: int) -> bool | None:
    """None for an empty cell. "x" is refused: it is a tick to some people and a cross to others."""
    word = cell.casefold()
    if word and word not in YES | NO:
        raise GenusError(
            f"{file}, line {line}: {cell!r} is not a verdict. Write yes or no, or leave it empty."
        )
    return word in YES if word else None


def check_new_workbook(file: Path) -> None:
    if file.suffix.lower() != ".xlsx":
        raise GenusError(
            f"{file}: end the name in .xlsx. In a CSV file, a spreadsheet would alter some words."
        )
    if file.exists():
        raise GenusError(f"{file} exists, and may hold someone's verdicts. Give a new name.")
