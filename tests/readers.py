"""What the tests of the readers share. The files in `cases` are model-written."""

from pathlib import Path

from genus.loader.formats.labels import is_marked
from genus.loader.language import SHIPPED, Language
from genus.loader.lexical import LexicalFile, read_together

CASES = Path(__file__).parent / "cases"
NAMES = {"en": "English", "es": "Spanish", "fr": "French", "de": "German", "pl": "Polish", "fi": "Finnish"}


def language(code):
    return Language(code, NAMES[code], "", SHIPPED / code)


def save(folder, name, content):
    (folder / name).write_text(content, encoding="utf-8")
    return folder / name


def read(path, kind="dictionary", code="en", beside=(), **columns):
    """What a file gives, when it is loaded with the pairs of path and kind in `beside`."""
    others = [LexicalFile(other, [its_kind]) for other, its_kind in beside]
    return read_together([LexicalFile(path, [kind], columns=columns), *others], language(code))[path]


def definitions(reading, *more):
    return reading.dictionary.entries.select("headword", "text", *more).rows()


def marked(reading, code):
    return reading.dictionary.entries.select(is_marked(language(code))).to_series().to_list()


def links(reading):
    """Between the first words of synsets, or None for one that has no word."""
    words = dict(reading.thesaurus.senses.filter(place=1).select("synset", "lemma").iter_rows())
    return {(words.get(child), words.get(parent)) for child, parent in reading.thesaurus.links.iter_rows()}
