"""Dictionaries in TEI Lex-0, and in the TEI P5 that it narrows."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from genus.loader.formats import markup
from genus.loader.formats.contents import Collector, Contents, Gloss, Relation, Stated, Variant
from genus.loader.formats.markup import Element, name_of
from genus.loader.formats.vocabulary import is_noun, local_name, same_language
from genus.loader.language import Language

ENTRIES = "superEntry", "entry", "entryFree"
LEVELS = {*ENTRIES, "hom", "re", "sense"}
NOT_DEFINING = {"cit", "eg", "etym", "note", "usg", "lbl", "gramGrp", "bibl", "num", "metamark", "pron"}
BESIDE_A_DEFINITION = {
    *LEVELS,
    "form",
    "orth",
    "pos",
    "gram",
    "gen",
    "xr",
    "trans",
    "tr",
    "q",
    "quote",
    "gloss",
    "pc",
}
# Types of form. Those of any other type are headwords.
OTHER_FORMS = {"variant", "inflected", "infl", "plural", "abbreviation", "abbr"}
OTHER_WORDS = {"compound", "derivative", "derived", "phrase", "collocation", "collocations", "idiom"}
NOT_WORDS = {"root", "scheme", "stem", "paradigm", "pronunciation"}
RELATIONS: dict[str, Relation] = {"syn": "synonym", "hyper": "hypernym", "hypo": "hyponym"}  # how types begin
NOT_LABELS = {"hint", "colloc", "comp", "obj", "subj", "verb"}  # types of `usg`
PARTS_OF_SPEECH = "{*}gramGrp/{*}gram[@type='pos']", "{*}gram[@type='pos']", "{*}gramGrp/{*}pos", "{*}pos"
XML_ID = "{http://www.w3.org/XML/1998/namespace}id"


class Form(NamedTuple):
    text: str
    type: str
    language: str


@dataclass(frozen=True)
class Context:
    """What a sense inherits from the entries and senses around it."""

    headword: str = ""
    parts_of_speech: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    related: bool = False  # a phrase within another word's entry
    entry_id: str = ""


@dataclass
class Reader:
    language: Language
    found: Collector = field(default_factory=Collector)
    headwords: dict[str, str] = field(default_factory=dict)  # by the ids of their entries and senses
    described: list[str] = field(
        default_factory=list
    )  # the languages that the header gives for the headwords
    around: str = ""  # the `xml:lang` in force outside the entry

    def visit(self, element: Element, outer: Context) -> list[int]:
        """Read an entry or sense with all within it, and return the places of the glosses of its word."""
        forms = list(_forms(element, outer.headword))
        lemmas = [form for form in forms if form.type not in OTHER_FORMS | NOT_WORDS]
        lemmas.sort(
            key=lambda form: (not same_language(form.language, self.language), form.type in OTHER_WORDS)
        )
        if lemmas and (other := self._other_language(lemmas[0])):
            self.found.skips.add("in another language", other)
            return []
        context = _context(element, outer, lemmas[0] if lemmas else None)
        self.headwords[_id(element)] = context.headword
        classes = context.parts_of_speech
        noun = any(is_noun(name, self.language) for name in classes) if classes else not context.related
        first = len(self.found.glosses)
        inner = [child for child in element if name_of(child) in LEVELS]
        definitions = _definitions(element, context.headword)
        if noun:
            self._add_variants(forms, context.headword)
        if definitions or not inner:
            if noun:
                self._add_senses(element, definitions, context)
            else:
                self.found.skips.add(
                    "not a noun" if classes else "a phrase of unstated class", "/".join(classes)
                )
        own = list(range(first, len(self.found.glosses)))
        below = [place for child in inner for place in self.visit(child, context)]
        if own or below:
            self.found.relate(context.headword, own or below, _stated(element))
        return own + below if context.headword == outer.headword or not outer.headword else []

    def _other_language(self, lemma: Form) -> str:
        """The headword's language, if it is another. The header goes before the document's `xml:lang`."""
        codes = self.described if self.described and lemma.language == self.around else [lemma.language]
        return "" if any(same_language(code, self.language) for code in codes) else codes[0]

    def _add_variants(self, forms: list[Form], headword: str) -> None:
        self.found.variants += [
            Variant(form.text, headword, form.type.startswith(("infl", "plural")))
            for form in forms
            if form.type not in OTHER_WORDS | NOT_WORDS and same_language(form.language, self.language)
        ]

    def _add_senses(self, element: Element, definitions: list[tuple[Element, str]], context: Context) -> None:
        own = [one for one in definitions if same_language(markup.language_of(one[0]), self.language)]
        if definitions and not own:
            self.found.skips.add("defined in another language", markup.language_of(definitions[0][0]))
            return
        sense_id = _id(element) if name_of(element) == "sense" else ""
        for parts in [[one] for one in own] if _are_senses(element, own) else [own]:
            holders = [holder for holder, _ in parts if holder is not element]
            labels = [*context.labels, *(label for holder in holders for label in _labels(holder))]
            own_id = (_id(holders[0]) if len(parts) < len(own) else "") or sense_id
            text = "; ".join(text for _, text in parts)
            self.found.glosses.append(Gloss(context.headword, text, labels, context.entry_id, own_id))


def read(path: Path, language: Language, encoding: str) -> Contents:
    reader = Reader(language)
    for element, _ in markup.read_records(path, ["language", *ENTRIES], encoding):
        if name_of(element) != "language":
            parent = element.getparent()
            reader.around = "" if parent is None else markup.language_of(parent)
            etree.strip_tags(element, "{*}dictScrap")
            reader.visit(element, Context())
        elif element.get("role") in ("objectLanguage", "sourceLanguage"):
            reader.described.append(element.get("ident", ""))
    reader.found.resolve_targets(reader.headwords)
    return reader.found.contents()


def _id(element: Element) -> str:
    return element.get(XML_ID) or element.get("id", "")


def _context(element: Element, outer: Context, lemma: Form | None) -> Context:
    context, is_sense = outer, name_of(element) == "sense"
    if lemma and lemma.text != outer.headword:
        types = {lemma.type, element.get("type", "")}
        # A compound, or a sense's own spelling, is of its entry's class. A phrase may be of any.
        is_related = bool(outer.headword) and name_of(next(element.iterancestors())) != "superEntry"
        inherits = not is_related or "compound" in types or (is_sense and OTHER_WORDS.isdisjoint(types))
        context = (
            replace(outer, headword=lemma.text)
            if inherits
            else Context(lemma.text, (), (), True, outer.entry_id)
        )
    elif lemma is None and _is_about_another_word(element):
        context = replace(outer, headword="")  # its form is only a part, such as "-ness"
    return replace(
        context,
        parts_of_speech=_parts_of_speech(element) or context.parts_of_speech,
        labels=(*context.labels, *_labels(element)),
        entry_id=context.entry_id if is_sense else _id(element) or context.entry_id,
    )


def _is_about_another_word(element: Element) -> bool:
    types = {one.get("type", "") for one in [element, *element.findall("{*}form")]}
    return name_of(element) == "re" or not types.isdisjoint({*OTHER_WORDS, "relatedEntry"})


def _text(element: Element, headword: str = "", without: set[str] = NOT_DEFINING) -> str:
    def pieces(node: Element) -> Iterator[str]:
        yield node.text or ""
        for child in node:
            name = name_of(child)
            if name == "oRef" or child.get("type") == "oRef":
                yield re.sub(r"^[~_]?$|^\w?~$", lambda _: headword, child.text or "")
            elif name not in without:
                yield from pieces(child)
            yield (" " if name == "lb" and child.get("break") != "no" else "") + (child.tail or "")

    return " ".join("".join(pieces(element)).split())


def _definitions(element: Element, headword: str) -> list[tuple[Element, str]]:
    """Each `def` with its text. A sense that has none may be defined by its own text."""
    if definitions := element.findall("{*}def"):
        return [(definition, _text(definition, headword)) for definition in definitions]
    if name_of(element) != "sense":
        return []
    text = _text(element, headword, NOT_DEFINING | BESIDE_A_DEFINITION)
    return [(element, text)] if re.search(r"[^\W\d]{2}", text) else []


def _are_senses(element: Element, definitions: list[tuple[Element, str]]) -> bool:
    """Whether several definitions are as many senses, and not wordings of one."""
    numbered = all(
        definition.get("n") or re.match(r"(?:\d+|[a-z])[.)] ", text) for definition, text in definitions
    )
    sentences = all(text.endswith(".") for _, text in definitions)
    return len(definitions) > 1 and (name_of(element) != "sense" or numbered or sentences)


def _forms(element: Element, headword: str, kind: str = "") -> Iterator[Form]:
    """Each whole written form. A form within another has its type."""
    if name_of(element) == "form" and (element.text or "").strip() and element.find(".//{*}orth") is None:
        yield Form(
            _text(element, headword, NOT_DEFINING | BESIDE_A_DEFINITION).strip(" ,."),
            kind,
            markup.language_of(element),
        )
    for child in element:
        if name_of(child) == "form":
            yield from _forms(child, headword, child.get("type", kind))
        elif name_of(child) == "orth" and (child.get("expand") or child.get("extent", "full") == "full"):
            text = (
                child.get("expand") or child.get("norm") or _text(child, headword) or child.get("value", "")
            )
            own_kind = own if (own := child.get("type", "")) in OTHER_FORMS else kind
            yield Form(text.replace("~", headword or "~"), own_kind, markup.language_of(child))


def _value(element: Element) -> str:
    """What an abbreviation or label stands for."""
    stated = element.get("expand") or element.get("norm") or _text(element) or element.get("value", "")
    return local_name(stated) if stated.startswith(("http", "#")) else stated


def _parts_of_speech(element: Element) -> tuple[str, ...]:
    lemmas = [form for form in element.findall("{*}form") if form.get("type") != "inflected"]
    for holder in element, *lemmas:
        for pattern in PARTS_OF_SPEECH:
            if names := [gram.get("norm") or _value(gram) for gram in holder.findall(pattern)]:
                return tuple(filter(None, names))
        if names := [_text(group) for group in holder.findall("{*}gramGrp") if not len(group)]:
            return tuple(filter(None, names))
    return ()


def _labels(element: Element) -> list[str]:
    usages = [
        *element.findall("{*}usg"),
        *element.findall("{*}form/{*}usg"),
        *element.findall("{*}gramGrp/{*}usg"),
    ]
    return [_value(usage) for usage in usages if usage.get("type") not in NOT_LABELS and not _relation(usage)]


def _relation(element: Element) -> Relation | None:
    kind = element.get("type", "").lower()
    return next(
        (name for start, name in RELATIONS.items() if kind in (start, name, f"{name}y", f"{name}s")), None
    )


def _stated(element: Element) -> Iterator[Stated]:
    """A target is a word, or "#id" where the reference has no text."""
    for pointer in [*element.findall("{*}xr"), *element.findall("{*}usg"), *element.findall("{*}def/{*}xr")]:
        if relation := _relation(pointer):
            references = [*pointer.findall("{*}ref"), *pointer.findall("{*}ptr")]
            words = [_text(one) or one.get("target", "") for one in references] or re.split(
                "[,;]", _text(pointer)
            )
            yield from ((relation, word.strip(" .")) for word in words)
