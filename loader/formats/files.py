"""Files as streams of bytes or of normalised text."""

import bz2
import codecs
import gzip
import io
import lzma
import re
import unicodedata
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import polars as pl

from genus.errors import GenusError
from genus.loader.formats import limits

UNPACKERS: dict[str, Callable[..., Any]] = {
    ".gz": gzip.open,
    ".dz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
}
SPACES = "\v\f\x1c\x1d\x1e\x85\xa0\u2028\u2029\u202f"
INVISIBLE = "\x1a\xad\u200b\u2060\ufeff"

WORD_TOO_LONG = re.compile(rf"[^ \n\t]{{{limits.ENTRY_CHARACTERS + 1}}}")

_is_composed = partial(unicodedata.is_normalized, "NFC")


def suffix_of(path: Path) -> str:
    """The extension under any compression, in lower case."""
    return (Path(path.stem) if path.suffix.lower() in UNPACKERS else path).suffix.lower()


def read_bytes(path: Path, size: int = limits.MIB) -> Iterator[tuple[bytes, int]]:
    """Chunks of the unpacked file, each with the number of bytes read from the disk so far."""
    total = 0
    try:
        with path.open("rb") as disk:
            unpack = UNPACKERS.get(path.suffix.lower())
            stream = unpack(disk) if unpack else disk
            while chunk := stream.read(size):
                total += len(chunk)
                check_expansion(path, disk.tell(), total)
                yield chunk, disk.tell()
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        if isinstance(error, OSError) and error.strerror:
            raise GenusError(f"{path}: {error.strerror}. Check the path and its permissions.") from error
        raise GenusError(
            f"{path}: not a whole {path.suffix} file ({error}). Download or compress it again."
        ) from error
    if not total:
        raise empty(path)


def empty(path: Path) -> GenusError:
    return GenusError(f"{path} is empty. Give a file with content, or leave it out.")


def check_expansion(path: Path, packed: int, unpacked: int) -> None:
    if unpacked > max(limits.FREE_EXPANSION_BYTES, packed * limits.EXPANSION):
        raise GenusError(
            f"{path} unpacks to more than {limits.EXPANSION} times its size, which is the limit. "
            "If it is a real source, unpack it yourself and load the result."
        )


def check_whole_size(path: Path, size: int) -> None:
    if size > limits.WHOLE_FILE_BYTES:
        raise GenusError(
            f"{path} holds more than {limits.WHOLE_FILE_BYTES // limits.MIB} MiB, the limit for its format. "
            "Split it into several files."
        )


def too_long(path: Path, line: int, what: str, limit: int) -> GenusError:
    return GenusError(
        f"{path}, line {line}: {what} is longer than the limit of {limit:,} characters. "
        "Split or remove it, and check that the file is in the format that its name says."
    )


def read_whole_bytes(path: Path) -> bytes:
    whole = io.BytesIO()
    for chunk, _ in read_bytes(path):
        whole.write(chunk)
        check_whole_size(path, max(whole.tell(), path.stat().st_size))
    return whole.getvalue()


def normalise(text: str) -> str:
    """Compose accents and Hangul, make odd spaces plain and drop invisible marks."""
    for space in SPACES:
        text = text.replace(space, " ")
    for mark in INVISIBLE:
        text = text.replace(mark, "")
    lines = text.split("\n")  # most pass Unicode's quick check, which spares them the slow one
    return (
        text if all(map(_is_composed, lines)) else "\n".join(pl.Series(lines).str.normalize("NFC").to_list())
    )


def undecodable(path: Path, line: int, encoding: str, sign: str = "") -> GenusError:
    return GenusError(
        f"{path}, line {line}: this is not {encoding} text{sign}. Save the file as UTF-8, or name its "
        "encoding with --encoding (such as cp1252, utf-16 or cp949)."
    )


def check_encoding(path: Path, encoding: str) -> None:
    try:
        "a".encode(encoding)
    except (LookupError, UnicodeError) as error:
        raise GenusError(
            f"{path}: unknown encoding {encoding!r}. Give --encoding a name such as cp1252, utf-16 or cp949."
        ) from error


def decode(path: Path, encoding: str, size: int = limits.MIB) -> Iterator[tuple[str, int]]:
    """Chunks of text, with every kind of line end as a line feed, and the bytes read from the disk so far."""
    check_encoding(path, encoding)
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(), translate=True)
    line, position = 1, 0
    try:
        for chunk, position in read_bytes(path, size):
            text = decoder.decode(chunk).replace("\ufeff", "")
            if "\0" in text:
                line += text.count("\n", 0, text.index("\0"))
                raise undecodable(path, line, encoding, " (it holds a NUL character)")
            line += text.count("\n")
            yield text, position
        yield decoder.decode(b"", final=True), position
    except UnicodeError as error:
        before = error.object[: error.start] if isinstance(error, UnicodeDecodeError) else b""
        line += len(re.findall(r"\r\n?|\n", before.decode(encoding, "ignore").partition("\0")[0]))
        raise undecodable(path, line, encoding) from error


def read_text(path: Path, encoding: str) -> Iterator[tuple[str, int]]:
    """Like `decode`, but normalised. No chunk ends inside a word."""
    held, line, position = "", 1, 0
    for chunk, position in decode(path, encoding):
        text = held + chunk
        for probe in range(0, len(text), limits.ENTRY_CHARACTERS):
            if WORD_TOO_LONG.match(text, _word_start(text, probe)):
                raise too_long(path, line + text.count("\n", 0, probe), "a word", limits.ENTRY_CHARACTERS)
        end = _word_start(text, len(text))
        held, line = text[end:], line + text.count("\n")
        yield normalise(text[:end]), position
    yield normalise(held), position


def _word_start(text: str, at: int) -> int:
    earliest = max(at - limits.ENTRY_CHARACTERS - 1, 0)
    return max(earliest, *(text.rfind(space, earliest, at) + 1 for space in " \n\t"))


def read_lines(path: Path, encoding: str) -> Iterator[tuple[str, int, int]]:
    """Runs of whole lines, not yet normalised, with the first one's number and the bytes read so far."""
    held, line, position = "", 1, 0
    for chunk, position in decode(path, encoding):
        whole, found, rest = chunk.rpartition("\n")
        if len(held) + (chunk.index("\n") if found else len(rest)) > limits.RECORD_BYTES:
            raise too_long(path, line, "the line", limits.RECORD_BYTES)
        if found:
            yield held + whole, line, position
            held, line = "", line + whole.count("\n") + 1
        held += rest
    if held:
        yield held, line, position


def read_all_lines(path: Path, encoding: str) -> list[str]:
    lines: list[str] = []
    size = 0
    for run, _, _ in read_lines(path, encoding):
        size += len(run)
        check_whole_size(path, max(size, path.stat().st_size))
        lines += normalise(run).split("\n")
        if len(lines) > limits.TABLE_LINES:
            raise GenusError(f"{path} has more than {limits.TABLE_LINES:,} lines, the limit. Split it.")
    return lines
