"""Which column of a table is which, by what its header says."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from unicodedata import normalize

from genus.loader.formats.vocabulary import CODES, VOCABULARY, same_language, split_camel_case
from genus.loader.language import Language

Columns = Mapping[str, Sequence[str]]  # our name for a column -> the other headers that mean it
Words = tuple[str, ...]

HEADERS: dict[str, list[str]] = VOCABULARY["headers"]
VAGUE_HEADERS: dict[str, list[str]] = VOCABULARY["vague_headers"]
MOST_WORDS = 5
MOST_COLUMNS = 1000
ALSO_WORDS = {"no", "cat", "fin", "por", "lit", "nor", "pl"}  # in a header, these name no language
# Only these are known by a part of their header. "Usage example" holds no labels.
KNOWN_BY_PART = {"headword", "term", "hyponym", "definition", "hypernym"}


@dataclass(frozen=True)
class Wanted:
    """The columns to look for."""

    headers: Columns
    optional: Collection[str] = ()
    is_source: bool = False  # a user's own table, which may have no header or word it freely
    vague: Columns = field(default_factory=dict)  # headers that are taken where no other fits
    language: Language | None = None
    chosen: Mapping[str, str] = field(default_factory=dict)  # by the user: a header, a number, or "" for none

    @property
    def required(self) -> list[str]:
        return [name for name in self.headers if name not in self.optional]

    @property
    def numbered(self) -> dict[str, int]:
        """The places of the columns that the user chose by number."""
        return {name: int(header) - 1 for name, header in self.chosen.items() if is_number(header)}


def is_number(header: str) -> bool:
    return bool(re.fullmatch(r"[1-9][0-9]{0,2}", header))


@lru_cache(maxsize=4096)
def words_of(header: str) -> Words:
    """Without case, accents, punctuation or plural endings."""
    bare = re.sub("[\u0300-\u036f]", "", normalize("NFKD", split_camel_case(header[:100]).casefold()))
    return tuple(re.findall(r"[^\W_]+", re.sub(r"(?<=\w\w)s(?![^\W_])", "", bare)))


def key_of(header: str) -> str:
    return "".join(words_of(header))


def languages_in(header: str) -> list[str]:
    """The languages that a header names, as in "Definition (French)" and "term_en"."""
    words = re.findall(r"[^\W_]+", re.sub(r"\b([a-z]{2})[-_][A-Z]{2}\b", r"\1", header[:100]).lower())
    # Between two words, "de" and "en" are prepositions.
    inner = {word for word in words[1:-1] if len(word) == 2}
    return [word for word in words if word in CODES and word not in ALSO_WORDS | inner]


def is_language(header: str) -> bool:
    return header.strip().lower() in CODES or (bool(languages_in(header)) and not _without_language(header))


def is_unclear_header(cells: list[str], wanted: Wanted) -> bool:
    """Whether a row of short cells, which does not name all the columns, is a header nonetheless."""
    if any(len(cell.split()) > 2 for cell in cells):
        return False
    header_words = _header_words("other") | _header_words("unclear")
    return (
        not match(cells, wanted).keys().isdisjoint(wanted.required)
        or ("definition" in wanted.required and "definition" in match(cells, wanted, freely=True))
        or (len(cells) > 1 and all(key_of(cell) in header_words for cell in cells))
    )


def match(cells: list[str], wanted: Wanted, freely: bool = False) -> dict[str, int]:
    """Each column's place in this row, were it the header. `freely`, a header may say more than the name."""
    places = wanted.numbered
    keys = [key_of(cell) for cell in cells[:MOST_COLUMNS]]
    for name, header in wanted.chosen.items():
        if name not in places and header and key_of(header) in keys:
            places[name] = cells.index(header) if header in cells else keys.index(key_of(header))
    usable = _usable(cells, wanted)
    # The exact headers of required columns come first, and those of optional columns last.
    steps = [(name, _whole, [name, *wanted.headers[name]]) for name in wanted.required]
    for name in sorted(wanted.headers, key=lambda name: name in wanted.optional):
        own, vague = [name, *wanted.headers[name]], list(wanted.vague.get(name, []))
        steps += [(name, _whole, own)]
        steps += [(name, _part, own), (name, _whole, vague), (name, _part, vague)] if freely else []
    for name, find, known in steps:
        if name not in places and name not in wanted.chosen:
            free = {at: words for at, words in usable.items() if at not in places.values()}
            if (place := find(name, free, known)) is not None:
                places[name] = place
    first = wanted.required[0]
    if freely and wanted.language and first not in places and first not in wanted.chosen:
        own_language = [at for at in usable if is_language(cells[at])]
        if len(own_language) == 1 and len(cells) > 1:
            places[first] = own_language[0]
    return {name: places[name] for name in wanted.headers if name in places}


def _usable(cells: list[str], wanted: Wanted) -> dict[int, Words]:
    """The words of each header that is short enough to be one, and names no other language."""
    short = {at: cell for at, cell in enumerate(cells[:MOST_COLUMNS]) if len(words_of(cell)) <= MOST_WORDS}
    if (language := wanted.language) is None:
        return {at: words_of(cell) for at, cell in short.items()}
    return {
        at: _without_language(cell)
        for at, cell in short.items()
        if all(same_language(name, language) for name in languages_in(cell))
    }


@lru_cache(maxsize=4096)
def _without_language(header: str) -> Words:
    named = {key_of(name) for name in languages_in(header)}
    bare = re.sub(r"\b([a-z]{2})[-_][A-Z]{2}\b", r"\1", header) if named else header
    return tuple(word for word in words_of(bare) if word not in named)


def _whole(name: str, columns: dict[int, Words], headers: Iterable[str]) -> int | None:
    """The first column under the earliest of these headers."""
    keys = {"".join(words): at for at, words in reversed(columns.items())}
    return next((keys[key] for key in map(key_of, headers) if key in keys), None)


def _part(name: str, columns: dict[int, Words], headers: Iterable[str]) -> int | None:
    """The one column whose header holds one of these and does not change its meaning."""
    if name not in KNOWN_BY_PART:
        return None
    other, preferred, naming = (_header_words(key) for key in ("other", "preferred", "naming"))

    def fits(words: Words, part: Words) -> bool:
        rest = set(words) - set(part)
        return _holds(words, part) and (rest <= naming if name == "hypernym" else other.isdisjoint(rest))

    known = [words_of(header) for header in headers]
    fitting = [at for at, words in columns.items() if any(fits(words, part) for part in known)]
    best = [at for at in fitting if preferred.intersection(columns[at])] or fitting
    return best[0] if len(best) == 1 else None


@cache
def _header_words(key: str) -> set[str]:
    return set(map(key_of, VOCABULARY["header_words"][key]))


def _holds(words: Words, part: Words) -> bool:
    return any(words[at : at + len(part)] == part for at in range(len(words)))
