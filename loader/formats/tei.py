"""Dictionaries in TEI Lex-0, and in the wider TEI that it narrows."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from genus.loader.formats import markup
from genus.loader.formats.cleaning import Gloss, Glosses, Variant
from genus.loader.formats.labels import is_noun, same_language
from genus.loader.formats.markup import Element
from genus.loader.language import Language

LEVELS = {"entry", "hom", "re", "sense"}
NOT_DEFINING = {"cit", "eg", "etym", "note", "usg", "lbl", "gramGrp", "bibl", "num", "metamark", "pron"}


@dataclass(frozen=True)
class Context:
    """What a sense inherits from the entries and senses around it."""

    headword: str = ""
    part_of_speech: str = ""
    labels: tuple[str, ...] = ()
    related: bool = False  # a phrase within another word's entry


@dataclass
class Reader:
    language: Language
    glosses: list[Gloss] = field(default_factory=list)
    variants: list[Variant] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)

    def visit(self, element: Element, context: Context) -> None:
        if markup.name_of(element) != "sense" and not self._in_language(element):
            self.skipped["in another language"] += 1
            return
        forms = list(_forms(element))
        headword = next((text for text, kind in forms if kind in {"lemma", "simple", "compound", ""}), "")
        if headword and headword != context.headword and markup.name_of(element) != "sense":
            context = Context(headword, related=bool(context.headword))
        context = replace(
            context,
            part_of_speech=_part_of_speech(element) or context.part_of_speech,
            labels=(*context.labels, *_labels(element)),
        )
        noun = (
            is_noun(context.part_of_speech, self.language) if context.part_of_speech else not context.related
        )
        definitions = element.findall("{*}def")
        inner = [child for child in element if markup.name_of(child) in LEVELS]
        if noun:
            self.variants += [Variant(text, context.headword, kind == "inflected") for text, kind in forms]
        if definitions or not inner:
            own = [_text(definition) for definition in definitions if self._in_language(definition)]
            if not noun:
                self.skipped["not a noun" if context.part_of_speech else "a phrase of unstated class"] += 1
            elif definitions and not own:
                self.skipped["defined in another language"] += 1
            else:
                self.glosses.append(Gloss(context.headword, "; ".join(own), context.labels))
        for child in inner:
            self.visit(child, context)

    def _in_language(self, element: Element) -> bool:
        return same_language(markup.language_of(element), self.language)


def read_glosses(path: Path, language: Language, encoding: str) -> Glosses:
    reader = Reader(language)
    for entry, _ in markup.read_records(path, ["entry", "entryFree"], encoding):
        reader.visit(entry, Context())
    return Glosses.of(reader.glosses, reader.skipped, reader.variants)


def _text(element: Element) -> str:
    def pieces(node: Element) -> Iterator[str]:
        yield node.text or ""
        for child in node:
            if markup.name_of(child) not in NOT_DEFINING:
                yield from pieces(child)
            yield (" " if markup.name_of(child) == "lb" else "") + (child.tail or "")

    return " ".join("".join(pieces(element)).split())


def _forms(element: Element) -> Iterator[tuple[str, str]]:
    """Each whole written form, with its type."""
    for form in element.findall("{*}form"):
        kind = form.get("type", "")
        orths = form.findall("{*}orth")
        if not len(form):
            yield _text(form), kind
        for orth in orths:
            if orth.get("expand") or orth.get("extent", "full") == "full":
                yield orth.get("expand") or _text(orth), kind
        yield from _forms(form)


def _part_of_speech(element: Element) -> str:
    lemmas = [form for form in element.findall("{*}form") if form.get("type") != "inflected"]
    for holder in element, *lemmas:
        for pattern in (
            "{*}gramGrp/{*}gram[@type='pos']",
            "{*}gram[@type='pos']",
            "{*}gramGrp/{*}pos",
            "{*}pos",
        ):
            if (gram := holder.find(pattern)) is not None:
                return gram.get("norm") or gram.get("expand") or gram.get("value") or _text(gram)
    return ""


def _labels(element: Element) -> list[str]:
    usages = [
        *element.findall("{*}usg"),
        *element.findall("{*}def/{*}usg"),
        *element.findall("{*}form/{*}usg"),
    ]
    return [
        usage.get("expand") or _text(usage) or usage.get("norm") or usage.get("value", "")
        for usage in usages
        if usage.get("type") != "hint"
    ]
