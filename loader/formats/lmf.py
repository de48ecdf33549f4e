"""WN-LMF, the Global WordNet Association's XML: the lexicons of one file."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from genus.loader.formats import markup
from genus.loader.formats.contents import Skips
from genus.loader.formats.markup import Element
from genus.loader.formats.vocabulary import same_language
from genus.loader.language import Language

RECORDS = "Requires", "Extends", "LexicalEntry", "Synset", "ExternalLexicalEntry", "ExternalSynset"
# For each relation: the list that it goes in, and whether it is the inverse of what that list holds.
RELATIONS = {
    **dict.fromkeys(["hypernym", "instance_hypernym"], ("links", False)),
    **dict.fromkeys(["hyponym", "instance_hyponym"], ("links", True)),
    **dict.fromkeys(["domain_topic", "domain_region"], ("domains", False)),
    **dict.fromkeys(["has_domain_topic", "has_domain_region"], ("domains", True)),
    "exemplifies": ("usages", False),
    "is_exemplified_by": ("usages", True),
}
Pairs = list[tuple[str, str]]


class Reference(NamedTuple):
    id: str
    version: str

    def __str__(self) -> str:
        return f"{self.id}:{self.version}" if self.version else self.id


class Sense(NamedTuple):
    id: str
    entry: str
    synset: str
    number: int | None  # `n`, its place among the word's senses


@dataclass
class Lexicon:
    """Its nouns. One in another language keeps only its ILIs and links, which it may lend."""

    path: Path
    name: Reference
    language: str
    is_wanted: bool
    extends: Reference | None = None
    requires: list[Reference] = field(default_factory=list)
    lemmas: dict[str, str] = field(default_factory=dict)  # of each entry; "" if it is no noun
    indexes: dict[str, str] = field(
        default_factory=dict
    )  # entries that share one number their senses together
    senses: list[Sense] = field(default_factory=list)
    forms: Pairs = field(default_factory=list)  # entry, another form of it
    ilis: dict[str, str] = field(default_factory=dict)
    definitions: dict[str, str] = field(default_factory=dict)
    members: dict[str, str] = field(default_factory=dict)  # of a synset, its senses or entries in order
    synsets: set[str] = field(default_factory=set)
    links: Pairs = field(default_factory=list)  # synset, hypernym
    domains: Pairs = field(default_factory=list)  # synset or sense, its topic or region
    usages: Pairs = field(default_factory=list)  # synset or sense, what it exemplifies
    skips: Skips = field(default_factory=Skips)


def read_lexicons(path: Path, language: Language | None, encoding: str) -> list[Lexicon]:
    lexicons: list[Lexicon] = []
    holder = None
    for element, _ in markup.read_records(path, RECORDS, encoding):
        if (parent := element.getparent()) is not holder and parent is not None:
            holder, code = parent, parent.get("language", "")
            is_wanted = language is None or same_language(code, language)
            lexicons.append(Lexicon(path, _reference(parent), code, is_wanted))
        lexicon, name = lexicons[-1], markup.name_of(element)
        if name == "Extends":
            lexicon.extends = _reference(element)
        elif name == "Requires":
            lexicon.requires.append(_reference(element))
        elif name.endswith("Synset"):
            if element.get("partOfSpeech", "n") == "n":
                _add_synset(lexicon, element, language)
        elif lexicon.is_wanted:
            _add_entry(lexicon, element)
        else:
            lexicon.skips.add(f"in another language ({lexicon.language})")
    return lexicons


def _reference(element: Element) -> Reference:
    return Reference(element.get("ref") or element.get("id", ""), element.get("version", ""))


def _add_entry(lexicon: Lexicon, element: Element) -> None:
    entry = element.get("id") or f"line {markup.line_of(element)}"
    if markup.name_of(element) == "LexicalEntry":
        lemma = element.find("{*}Lemma")
        lexicon.lemmas[entry] = ""
        if lemma is None or not lemma.get("writtenForm"):
            lexicon.skips.add("no headword", entry)
            return
        if lemma.get("partOfSpeech") != "n":
            lexicon.skips.add("not a noun", lemma.get("partOfSpeech", ""))
            return
        lexicon.lemmas[entry] = lemma.get("writtenForm", "").replace("_", " ")
        if index := element.get("index"):
            lexicon.indexes[entry] = index
    for child in element:
        name = markup.name_of(child)
        if name == "Form":
            lexicon.forms.append((entry, child.get("writtenForm", "")))
        elif name == "Sense" and (synset := child.get("synset")):
            number = int(n) if (n := child.get("n", "")).isdecimal() else None
            lexicon.senses.append(Sense(child.get("id", ""), entry, synset, number))
        if name.endswith("Sense"):
            for relation in child:
                _add_relation(lexicon, child.get("id", ""), relation, between_synsets=False)


def _add_synset(lexicon: Lexicon, element: Element, language: Language | None) -> None:
    synset = element.get("id", "")
    if markup.name_of(element) == "Synset":
        lexicon.synsets.add(synset)
    if (ili := element.get("ili", "")) not in ("", "in"):  # "in" only proposes a new one
        lexicon.ilis[synset] = ili
    if members := element.get("members"):
        lexicon.members[synset] = members
    for child in element:
        if markup.name_of(child) != "Definition":
            _add_relation(lexicon, synset, child, between_synsets=True)
        elif language and lexicon.is_wanted and same_language(child.get("language", ""), language):
            lexicon.definitions.setdefault(synset, child.text or "")


def _add_relation(lexicon: Lexicon, source: str, relation: Element, between_synsets: bool) -> None:
    kind, is_inverse = RELATIONS.get(relation.get("relType", ""), ("", False))
    if kind and (target := relation.get("target")) and (between_synsets or kind != "links"):
        getattr(lexicon, kind).append((target, source) if is_inverse else (source, target))
