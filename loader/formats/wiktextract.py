"""Wiktionary's entries, as Wiktextract writes them in JSON Lines."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from genus.errors import GenusError
from genus.loader.formats import jsonlines
from genus.loader.formats.contents import Collector, Contents, Gloss, Relation, Stated, Variant
from genus.loader.formats.labels import any_of
from genus.loader.formats.vocabulary import is_noun, same_language
from genus.loader.language import Language

DERIVATION_TAGS = {"feminine", "diminutive", "augmentative", "agent", "gerund"}  # nouns in their own right
GRAMMAR_TAGS = {"form-of", "alt-of", "no-gloss", "masculine", "feminine", "neuter"}
RELATIONS: dict[str, Relation] = {"hypernyms": "hypernym", "hyponyms": "hyponym", "synonyms": "synonym"}
LONGEST_LEMMA = 5  # words

Record = dict[str, Any]


def read(path: Path, language: Language, encoding: str) -> Contents:
    reader = Reader(language)
    skips = reader.found.skips
    for entry, line, _ in jsonlines.read_objects(path, encoding):
        try:
            if "word" not in entry:
                skips.add("a redirect" if "title" in entry else "no 'word' key, as Wiktextract has")
            elif not same_language(code := entry.get("lang_code") or entry.get("lang") or "", language):
                skips.add("in another language", code)
            elif not is_noun(part_of_speech := _part_of_speech(entry), language):
                skips.add("not a noun", part_of_speech)
            else:
                reader.add_entry(entry)
        except (TypeError, AttributeError, KeyError) as error:
            raise GenusError(
                f"{path}, line {line}: this is not a Wiktextract entry ({error}). It needs 'word', 'pos' and "
                "a list of 'senses', each with a list of 'glosses'."
            ) from error
    return reader.found.contents()


class Reader:
    def __init__(self, language: Language) -> None:
        self.found = Collector()
        self.continuation = re.compile(rf"{any_of(language.data('dictionary').get('continuations', []))}\b")

    def add_entry(self, entry: Record) -> None:
        word, found = entry["word"].strip(), self.found
        glosses: dict[str, int] = {}  # by the number of their sense
        senses: list[Record] = entry.get("senses") or [{}]
        for place, sense in enumerate(senses, 1):
            if variants := _pointed_to(word, sense):
                found.variants += variants
                continue
            labels = [
                label.replace("-", " ")
                for holder, key in [(sense, "tags"), (entry, "tags"), (sense, "raw_tags"), (sense, "topics")]
                for label in _strings(holder, key)
                if label not in GRAMMAR_TAGS
            ]
            text = self._definition(_strings(sense, "glosses") or _strings(sense, "raw_glosses"))
            sense_id = str(sense.get("id") or next(iter(sense.get("senseid") or []), ""))
            glosses[str(sense.get("sense_index") or place)] = len(found.glosses)
            gloss = Gloss(word, text, labels, str(entry.get("id") or ""), sense_id)
            found.add_gloss(gloss, (stated for stated, _ in _linkages(sense)))
        for stated, linkage in _linkages(entry) if glosses else []:
            for meant in self._senses_meant(linkage, glosses):
                found.relate(word, meant, [stated])
        plurals = (form["form"].strip() for form in entry.get("forms") or [] if _is_plain_plural(form))
        found.variants += [Variant(plural, word, True) for plural in plurals if plural.strip("-—")]

    def _definition(self, nested: list[str]) -> str:
        """A subsense lists its parents' glosses before its own, which may only go on from theirs."""
        text = nested[-1] if nested else ""
        for parent in reversed(nested[:-1]):
            if parent.endswith((":", ",", "…", "...")) and text[:1].islower():
                text = f"{parent.rstrip(':….')} {text}"
            elif self.continuation.match(text):
                text = f"{parent.rstrip(':….,')}. {text}"
            else:
                break
        return text

    def _senses_meant(self, linkage: Record, glosses: dict[str, int]) -> list[list[int]]:
        """For each sense that an entry's relation is about, the glosses that it may be."""
        indexes = re.findall(r"\d+[a-z]?", str(linkage.get("sense_index") or ""))
        if numbered := [[glosses[index]] for index in indexes if index in glosses]:
            return numbered
        hint = _words(linkage.get("sense") or "")
        shared = {at: len(hint & _words(self.found.glosses[at].text)) for at in glosses.values()}
        most = max(shared.values())
        return [[at for at, count in shared.items() if count == most]]


def _part_of_speech(entry: Record) -> str:
    """Some editions call every phrase a phrase, and give its class in the heading."""
    part_of_speech = entry.get("pos") or "noun"
    return (
        str(entry.get("pos_title") or part_of_speech)
        if part_of_speech in ("phrase", "unknown")
        else part_of_speech
    )


def _pointed_to(word: str, sense: Record) -> list[Variant]:
    """The words of which this sense is only a form."""
    tags = _strings(sense, "tags")
    if "alt-of" not in tags and "plural" not in tags and not DERIVATION_TAGS.isdisjoint(tags):
        return []
    gloss = " ".join(_strings(sense, "glosses")[-1:]).lower()
    # Later items of these lists are often remarks, and the first may be a definition, taken for words.
    targets = [(sense[key][0]["word"].strip(), key) for key in ("form_of", "alt_of") if sense.get(key)]
    return [
        Variant(word, lemma, key == "form_of")
        for lemma, key in targets
        if len(lemma.split()) <= LONGEST_LEMMA and not (" " in lemma and gloss.startswith(lemma.lower()))
    ]


def _linkages(holder: Record) -> Iterator[tuple[Stated, Record]]:
    for key, relation in RELATIONS.items():
        for linkage in holder.get(key) or []:
            yield (relation, linkage.get("word", "")), linkage


def _is_plain_plural(form: Record) -> bool:
    return "plural" in (tags := form.get("tags") or []) and set(tags) <= {"plural", "nominative"}


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w{4,}", text.lower()))


def _strings(record: Record, key: str) -> list[str]:
    values = record.get(key) or []
    if not isinstance(values, list):
        raise TypeError(f"{key!r} is not a list")
    return [value.strip() for value in values]
