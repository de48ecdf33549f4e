"""Toolbox and Shoebox lexicons, with the field markers of the Multi-Dictionary Formatter (MDF)."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from genus.errors import GenusError
from genus.loader.formats import files
from genus.loader.formats.contents import Collector, Contents, Gloss, Stated, Variant
from genus.loader.formats.lift import RELATIONS
from genus.loader.formats.vocabulary import is_noun
from genus.loader.language import Language

FIELD = re.compile(r"\\(\S+)\s*(.*)")
STYLE = re.compile(r"\|\w+\{([^{}]*)\}|\b(?:f[vens]|fr|uc|sc):(?=\S)|\|[bir]")  # |fv{word}, fv:word, |b
LABELS = {"ue", "uv", "un", "sd"}

Fields = list[tuple[str, str]]


@dataclass
class Sense:
    headword: str
    part_of_speech: str = ""
    fields: Fields = field(default_factory=list)

    def values(self, *markers: str) -> list[str]:
        return [value for marker, value in self.fields if marker in markers]


def read(path: Path, language: Language, encoding: str) -> Contents:
    fields = _fields(files.read_all_lines(path, encoding))
    markers = {marker for marker, _ in fields}
    if "lx" not in markers:
        raise GenusError(f"{path} has no \\lx field. Export it with the markers of MDF: \\lx, \\ps and \\de.")
    # MDF defines in English (de), the vernacular (dv) or the national language (dn). Many use \de for any.
    preferred = ("de", "dv", "dn") if language.code == "en" else ("dv", "dn", "de")
    defining = next((marker for marker in preferred if marker in markers), "de")
    found = Collector()
    for record in _records(fields):
        _add_record(found, record, defining, language)
    return found.contents()


def _fields(lines: list[str]) -> Fields:
    """A field goes on until the next marker."""
    fields: list[tuple[str, list[str]]] = []
    for line in lines:
        if start := FIELD.match(line):
            fields.append((start[1], [start[2]]))
        elif fields:
            fields[-1][1].append(line)
    return [(marker, " ".join(STYLE.sub(r"\1", " ".join(parts)).split())) for marker, parts in fields]


def _records(fields: Fields) -> Iterator[Fields]:
    starts = [at for at, (marker, _) in enumerate(fields) if marker == "lx"]
    for start, end in zip(starts, [*starts[1:], len(fields)], strict=True):
        yield [(marker, value) for marker, value in fields[start:end] if value or marker in ("lx", "sn")]


def _senses(record: Fields, defining: str) -> list[Sense]:
    """Parts of speech may stand over the senses or, in MDF's other hierarchy, within them."""
    senses = [Sense(dict(record).get("lc") or record[0][1])]
    for marker, value in record[1:]:
        last = senses[-1]
        is_defined = bool(last.values(defining, "ge"))
        if marker == "se":
            senses.append(Sense(value))
        elif marker == "ps" and not (is_defined and last.part_of_speech):
            last.part_of_speech = value
        elif marker == "ps":
            senses.append(Sense(last.headword, value))
        elif (marker == "sn" and is_defined) or (marker == defining and last.values(defining)):
            senses.append(Sense(last.headword, last.part_of_speech, [(marker, value)]))
        else:
            last.fields.append((marker, value))
    return senses


def _add_record(found: Collector, record: Fields, defining: str, language: Language) -> None:
    entry_id = next((value for marker, value in record if marker in ("id", "guid")), "")
    for sense in _senses(record, defining):
        word, texts = sense.headword, sense.values(defining)
        if sense.part_of_speech and not is_noun(sense.part_of_speech, language):
            found.skips.add("not a noun", sense.part_of_speech)
            continue
        found.variants += [Variant(form, word, False) for form in _listed(sense.values("va"))]
        found.variants += [Variant(form, word, True) for form in _listed(sense.values("pl"))]
        if not texts and (main := sense.values("mn")):
            found.variants.append(Variant(word, main[0], False))
        elif not texts and sense.values("ge", "gn"):
            found.skips.add("only a gloss, which is a translation", word)
        else:
            found.add_gloss(Gloss(word, "".join(texts), sense.values(*LABELS), entry_id), _stated(sense))


def _listed(values: list[str]) -> list[str]:
    return [word.strip() for value in values for word in re.split("[;,]", value)]


def _stated(sense: Sense) -> Iterator[Stated]:
    """A lexical function is "\\lf Gen = cloth", or "\\lf Gen" followed by "\\lv cloth"."""
    function = ""
    for marker, value in sense.fields:
        if marker == "lf":
            function, _, value = (part.strip() for part in value.partition("="))
        relation = "synonym" if marker == "sy" else RELATIONS.get(function.lower())
        if relation and value and marker in ("sy", "lf", "lv"):
            yield from ((relation, word) for word in _listed([value]))
