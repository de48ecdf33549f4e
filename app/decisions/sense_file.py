"""Look up words in senses/LANG.tsv without parsing all of it. registry.py writes it, sorted by word."""

import csv
import re
from bisect import bisect_left
from pathlib import Path

from genus.decisions.likeness import shortened
from genus.decisions.log import Reference
from genus.storage.files import write_atomically

HEADING_LINES = re.compile(rb"(?:.*\n){0,2}")


class SenseFile:
    def __init__(self, project: Path, lang: str) -> None:
        self.path = project / "senses" / f"{lang}.tsv"
        self.text = self.path.read_bytes() if self.path.exists() else b""

    def save(self) -> None:
        if not self.path.exists() or self.path.read_bytes() != self.text:
            write_atomically(self.path, self.text)

    def live_senses(self, lemma: str) -> list[Reference]:
        headings = HEADING_LINES.match(self.text)
        assert headings
        place = bisect_left(
            range(len(self.text)), lemma, lo=headings.end(), key=lambda place: self._row_at(place)[0][0]
        )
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

    def _row_at(self, place: int) -> tuple[list[str], int]:
        """The cells of the line that holds this byte, and where the next line starts."""
        start = self.text.rfind(b"\n", 0, place) + 1
        end = self.text.find(b"\n", place) + 1 or len(self.text)
        line = self.text[start:end].decode(errors="replace")
        return next(csv.reader([line], delimiter="\t")) or [""], end
