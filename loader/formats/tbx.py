"""Termbases in TBX: the `martif` of ISO 30042:2008 and the `tbx` of 2019, in either of its styles."""

from collections.abc import Iterator
from pathlib import Path

from genus.loader.formats import markup
from genus.loader.formats.contents import Collector, Contents, Gloss, Member
from genus.loader.formats.markup import Element, name_of, text_of
from genus.loader.formats.vocabulary import is_noun, same_language, split_camel_case
from genus.loader.language import Language

CONCEPTS = "termEntry", "conceptEntry"
LANGUAGES = "{*}langSet", "{*}langSec"
TERMS = "{*}tig", "{*}ntig", "{*}termSec"
TYPED = {"descrip", "termNote", "admin", "ref", "xref"}  # their `type` names the data category
UPWARD = {
    "superordinateconceptgeneric",
    "broaderconceptgeneric",
    "superordinateconcept",
    "broaderconcept",
    "broaderterm",
}
DOWNWARD = {
    "subordinateconceptgeneric",
    "narrowerconceptgeneric",
    "subordinateconcept",
    "narrowerconcept",
    "narrowerterm",
}
LABELS = {"subjectfield", "register", "geographicalusage", "temporalqualifier"}
STATUSES = {"administrativestatus", "normativeauthorization", "usagestatus"}
RANKS = {"preferred": 0, "deprecated": 2, "superseded": 2, "notrecommended": 2, "obsolete": 2}
ADMITTED = 1

Fields = list[tuple[str, Element]]  # each with its data category, in lower case


def read(path: Path, language: Language, encoding: str) -> Contents:
    found = Collector()
    pointers: list[tuple[str, str, str, bool]] = []  # concept, the target's id and term, whether it is above
    for number, (entry, _) in enumerate(markup.read_records(path, CONCEPTS, encoding), 1):
        concept = entry.get("id") or f"concept {number}"
        sections = list(entry.iterchildren(*LANGUAGES))
        own = [section for section in sections if same_language(markup.language_of(section), language)]
        if not own:
            found.skips.add("in another language", ", ".join(map(markup.language_of, sections)))
        shared = list(_fields(entry))
        # The document's language says nothing of a concept that has no term in it.
        in_force = markup.language_of(entry)
        is_telling = any(markup.language_of(section)[:2] == in_force[:2] for section in sections)
        for section in own:
            _add_terms(
                found, concept, entry.get("id", ""), section, shared, language, "" if is_telling else in_force
            )
        for category, element in [*shared, *(one for section in own for one in _fields(section, deep=True))]:
            if category in UPWARD | DOWNWARD:
                pointers.append(
                    (concept, element.get("target", "").lstrip("#"), text_of(element), category in UPWARD)
                )
    _add_links(found, pointers)
    return found.contents()


def _fields(level: Element, deep: bool = False) -> Iterator[tuple[str, Element]]:
    """What is said at this level, whether in groups or not."""
    for child in level:
        name = name_of(child)
        if name.endswith("Grp") or (deep and f"{{*}}{name}" in TERMS):
            yield from _fields(child, deep)
        else:
            yield (child.get("type", "") if name in TYPED else name).lower(), child


def _values(fields: Fields, categories: set[str]) -> list[str]:
    return [text for category, element in fields if category in categories and (text := text_of(element))]


def _add_terms(
    found: Collector,
    concept: str,
    entry_id: str,
    section: Element,
    shared: Fields,
    language: Language,
    untold: str,
) -> None:
    """`untold` is a language tag that leaves a definition's language open."""

    def definitions(fields: Fields) -> list[str]:
        tagged = (
            (markup.language_of(element), element) for category, element in fields if category == "definition"
        )
        return [text_of(element) for tag, element in tagged if tag == untold or same_language(tag, language)]

    terms = [(term, list(_fields(term))) for term in section.iterchildren(*TERMS)]
    general = list(_fields(section))
    of_any_term = [text for _, fields in terms for text in definitions(fields)]
    for term, fields in terms:
        classes = _values(fields, {"partofspeech"})
        if classes and not any(is_noun(name, language) for name in classes):
            found.skips.add("not a noun", classes[0])
            continue
        word, sense_id = "".join(_values(fields, {"term"})[:1]), term.get("id", "")
        status = "".join(_values(fields, STATUSES)).lower().replace(" ", "")
        rank = next((rank for start, rank in RANKS.items() if status.startswith(start)), ADMITTED)
        labels = [split_camel_case(label) for label in _values([*shared, *general, *fields], LABELS)]
        labels += ["deprecated"] if rank > ADMITTED else []
        texts = definitions(fields) or definitions(general) or of_any_term or definitions(shared) or [""]
        found.members.append(Member(concept, word, entry_id, sense_id, rank))
        found.glosses += [Gloss(word, text, labels, entry_id, sense_id, concept) for text in texts]


def _add_links(found: Collector, pointers: list[tuple[str, str, str, bool]]) -> None:
    """A link names its target by the id of a concept or term, or else by a term's text."""
    by_id = {member.sense_id: member.synset for member in found.members if member.sense_id}
    by_term = {member.label.casefold(): member.synset for member in reversed(found.members)}
    for concept, target, term, is_above in pointers:
        other = by_id.get(target, target) or by_term.get(term.casefold(), term)
        if other and not target and term.casefold() not in by_term:
            found.members.append(Member(term, term))
        if other:
            found.links.append((concept, other) if is_above else (other, concept))
