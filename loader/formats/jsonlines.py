"""JSON Lines, and corpora with a document on each."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import orjson

from genus.errors import GenusError
from genus.loader.formats import files, limits

TEXT_KEYS = "text", "content", "body", "raw_content", "sentence"
TEXT_WITHIN_LINES = 1000


def read_objects(path: Path, encoding: str) -> Iterator[tuple[dict[str, Any], int, int]]:
    """Each line's object, with its number and the bytes read so far."""
    for run, first, position in files.read_lines(path, encoding):
        for number, line in enumerate(run.split("\n"), first):
            if not line or line.isspace():
                continue
            try:
                record = orjson.loads(line)
            except orjson.JSONDecodeError as error:
                raise GenusError(
                    f"{path}, line {number}: cannot read this JSON ({error.msg}). Each line must hold one "
                    f"whole object, nested at most {limits.JSON_NESTING:,} deep."
                ) from error
            if not isinstance(record, dict):
                raise GenusError(f"{path}, line {number}: this is no JSON object. Write one on each line.")
            yield record, number, position


def read_documents(path: Path, encoding: str, skipped: Counter[str]) -> Iterator[tuple[str, int, int]]:
    record: dict[str, Any] = {}
    found, line = False, 1
    for record, line, position in read_objects(path, encoding):
        fields = {key.lower(): value for key, value in record.items()}
        texts = (fields[key] for key in TEXT_KEYS if isinstance(fields.get(key), str))
        if text := next(filter(str.strip, texts), None):
            found = True
            yield text, line, position
        elif found or line < TEXT_WITHIN_LINES:
            skipped["no text"] += 1
        else:
            break
    if not found:
        raise GenusError(
            f"{path}, line {line}: no text so far; this object has {list(record)[:8]}. "
            f"Put each document's text under one of the keys {', '.join(TEXT_KEYS)}."
        )
