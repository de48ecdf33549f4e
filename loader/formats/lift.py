"""LIFT, the lexicon format of FieldWorks and WeSay."""

import re
from collections.abc import Iterator
from pathlib import Path

from genus.loader.formats import markup
from genus.loader.formats.contents import Collector, Contents, Gloss, Relation, Stated, Variant
from genus.loader.formats.markup import Element, text_of
from genus.loader.formats.vocabulary import is_noun, same_language
from genus.loader.language import Language

RELATIONS: dict[str, Relation] = {
    **dict.fromkeys(["generic", "gen", "hypernym", "hyperonym"], "hypernym"),
    **dict.fromkeys(["specific", "spec", "hyponym"], "hyponym"),
    **dict.fromkeys(["synonym", "syn"], "synonym"),
}
LABELS = {"usage-type", "domain-type", "dialect-labels"}
NOT_SPELLING = re.compile(r"(?i)-(?:fonipa|zxxx|x-audio)")
AFFIX = re.compile(r"fix|clitic|bound")


def read(path: Path, language: Language, encoding: str) -> Contents:
    found = Collector()
    headwords: dict[str, str] = {}  # by the ids of their entries and senses
    for entry, _ in markup.read_records(path, ["entry"], encoding):
        headword = _in_language(entry, "citation", language) or _in_language(entry, "lexical-unit", language)
        morph_type = "".join(_traits(entry, {"morph-type"}))
        if entry.get("dateDeleted"):
            found.skips.add("deleted")
        elif not headword:
            found.skips.add("in another language", _languages(entry, "lexical-unit"))
        elif AFFIX.search(morph_type):
            found.skips.add("not a noun", morph_type)
        else:
            ids = [entry.get("guid"), *(one.get("id") for one in entry.iter("entry", "sense", "subsense"))]
            headwords |= dict.fromkeys(filter(None, ids), headword)
            _add_entry(found, entry, headword, language)
    found.resolve_targets(headwords)
    found.variants = [
        variant._replace(lemma=headwords.get(variant.lemma[1:], "")) if variant.lemma[0] == "#" else variant
        for variant in found.variants
    ]
    return found.contents()


def _add_entry(found: Collector, entry: Element, headword: str, language: Language) -> None:
    entry_id, first = entry.get("id") or entry.get("guid", ""), len(found.glosses)
    for sense, part_of_speech in _senses(entry, ""):
        # A gloss is meant as a translation, but in the headword's own language it can only be a definition.
        text = _in_language(sense, "definition", language) or _in_language(sense, "gloss", language)
        if part_of_speech and not is_noun(part_of_speech, language):
            found.skips.add("not a noun", part_of_speech)
        elif not text and (others := _languages(sense, "definition") or _languages(sense, "gloss")):
            found.skips.add("defined in another language", others)
        elif text or sense.find("subsense") is None:
            gloss = Gloss(headword, text, _traits(sense, LABELS), entry_id, sense.get("id", ""))
            found.add_gloss(gloss, _stated(sense))
    if glosses := range(first, len(found.glosses)):
        found.relate(headword, glosses, _stated(entry))
        spellings = (_spelling(variant.findall("form"), language) for variant in entry.findall("variant"))
        found.variants += [Variant(spelling, headword, False) for spelling in spellings]
    for relation in entry.findall("relation"):  # FieldWorks makes a variant an entry of its own
        if kinds := _traits(relation, {"variant-type"}):
            found.variants.append(Variant(headword, f"#{relation.get('ref')}", "plural" in kinds[0].lower()))


def _senses(holder: Element, inherited: str) -> Iterator[tuple[Element, str]]:
    """Each sense and subsense in order, with its part of speech."""
    senses = list(holder.iterchildren("sense", "subsense"))
    if all(sense.get("order", "").isdecimal() for sense in senses):
        senses.sort(key=lambda sense: int(sense.get("order", "")))
    for sense in senses:
        stated = sense.find("grammatical-info")
        part_of_speech = inherited if stated is None else stated.get("value", "")
        yield sense, part_of_speech
        yield from _senses(sense, part_of_speech)


def _forms(holder: Element, name: str) -> list[Element]:
    return holder.findall(name if name == "gloss" else f"{name}/form")


def _spelling(forms: list[Element], language: Language) -> str:
    tagged = ((form.get("lang", ""), text_of(form.find("text"))) for form in forms)
    return next(
        (text for tag, text in tagged if same_language(tag, language) and not NOT_SPELLING.search(tag)), ""
    )


def _in_language(holder: Element, name: str, language: Language) -> str:
    return _spelling(_forms(holder, name), language)


def _languages(holder: Element, name: str) -> str:
    return ", ".join(form.get("lang", "") for form in _forms(holder, name) if text_of(form))


def _traits(holder: Element, names: set[str]) -> list[str]:
    return [trait.get("value", "") for trait in holder.findall("trait") if trait.get("name") in names]


def _stated(holder: Element) -> Iterator[Stated]:
    for element in holder.findall("relation"):
        if relation := RELATIONS.get(element.get("type", "").lower().removesuffix("s")):
            yield relation, f"#{element.get('ref')}"
