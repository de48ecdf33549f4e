"""Look up words in senses/LANG.tsv without parsing all of it. registry.py writes it, sorted by word."""

import csv
import re
import time
from bisect import bisect_left
from functools import lru_cache
from pathlib import Path

from genus.decisions.likeness import shortened
from genus.decisions.log import Reference
from genus.storage.files import write_atomically
from genus.storage.hashing import SETTLED_SECONDS

HEADING_LINES = re.compile(rb"(?:.*\n){0,2}")


class SenseFile:
    def __init__(self, project: Path, lang: str) -> None:
        self.path = project / "senses" / f"{lang}.tsv"
        self.text = _read(self.path)

    def save(self) -> None:
        if _read(self.path) != self.text:
            write_atomically(self.path, self.text)

    def live_senses(self, lemma: str) -> list[Reference]:
        headings = HEADING_LINES.match(self.text)
        assert headings
        wanted = lemma.encode(errors="replace")
        place = bisect_left(range(len(self.text)), wanted, lo=headings.end(), key=self._word_at)
        senses = []
        while place < len(self.text):
            row, place = self._row_at(place)
            match row:
                case [word, *_] if word != lemma:
                    break
                case [_, number, "true", keys, gloss] if number.isdecimal():
                    senses.append(Reference(lemma, int(number), shortened(gloss), re.findall(r"[^|]+", keys)))
        return senses

    def keys_of(self, lemma: str, number: int) -> list[str] | None:
        """None unless the word has such a sense now."""
        return next((sense.keys for sense in self.live_senses(lemma) if sense.number == number), None)

    def _word_at(self, place: int) -> bytes:
        start = self.text.rfind(b"\n", 0, place) + 1
        word = self.text[start : self.text.find(b"\t", start)]
        return self._row_at(place)[0][0].encode() if word.startswith(b'"') else word

    def _row_at(self, place: int) -> tuple[list[str], int]:
        """The cells of the line that holds this byte, and where the next line starts."""
        start = self.text.rfind(b"\n", 0, place) + 1
        end = self.text.find(b"\n", place) + 1 or len(self.text)
        line = self.text[start:end].decode(errors="replace")
        return next(csv.reader([line], delimiter="\t")) or [""], end


def _read(path: Path) -> bytes:
    if not path.exists():
        return b""
    status = path.stat()
    if time.time() - status.st_ctime < SETTLED_SECONDS:
        return path.read_bytes()
    return _read_settled(path, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)


@lru_cache(maxsize=1)
def _read_settled(path: Path, *stamp: int) -> bytes:
    """A decision needs the file several times, and a large language's has tens of megabytes."""
    return path.read_bytes()
