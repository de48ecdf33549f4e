"""WN-LMF, the Global WordNet Association's XML, as a thesaurus or a dictionary."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path

import polars as pl

from genus.loader.formats import markup
from genus.loader.formats.cleaning import Gloss, Glosses, Variant
from genus.loader.formats.labels import same_language
from genus.loader.language import Language
from genus.loader.records import LINKS, MEMBERS, SYNSETS, Thesaurus

UPWARD = {"hypernym", "instance_hypernym"}
DOWNWARD = {"hyponym", "instance_hyponym"}
RECORDS = "LexicalEntry", "Synset", "ExternalLexicalEntry", "ExternalSynset"


@dataclass
class Wordnet:
    members: list[tuple[str, str]] = field(default_factory=list)  # synset, lemma
    links: list[tuple[str, str]] = field(default_factory=list)
    definitions: dict[str, str] = field(default_factory=dict)
    ilis: dict[str, str] = field(default_factory=dict)
    domains: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    forms: list[Variant] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)


def read_thesaurus(path: Path, language: Language | None, encoding: str) -> Thesaurus:
    wordnet = _read(path, language, encoding)
    members = pl.DataFrame(wordnet.members, MEMBERS, orient="row")
    links = pl.DataFrame(wordnet.links, LINKS, orient="row")
    described = [
        (synset, wordnet.ilis.get(synset, ""), wordnet.definitions.get(synset, ""))
        for synset in wordnet.ilis | wordnet.definitions
    ]
    return Thesaurus(members, links, wordnet.skipped, pl.DataFrame(described, SYNSETS, orient="row"))


def read_glosses(path: Path, language: Language, encoding: str) -> Glosses:
    wordnet = _read(path, language, encoding)
    names = dict(reversed(wordnet.members))
    glosses = [
        Gloss(
            lemma,
            wordnet.definitions.get(synset, ""),
            [names[domain] for domain in wordnet.domains[synset] if domain in names],
        )
        for synset, lemma in wordnet.members
    ]
    return Glosses.of(glosses, wordnet.skipped, wordnet.forms)


def _read(path: Path, language: Language | None, encoding: str) -> Wordnet:
    wordnet = Wordnet()
    lexicon, code, wanted = None, "", True
    for element, _ in markup.read_records(path, RECORDS, encoding):
        if (parent := element.getparent()) is not lexicon and parent is not None:
            lexicon, code = parent, parent.get("language", "")
            wanted = language is None or same_language(code, language)
        if element.tag.endswith("Synset"):
            if wanted and element.get("partOfSpeech", "n") == "n":
                _add_synset(wordnet, element, language)
        elif wanted:
            _add_entry(wordnet, element)
        else:
            wordnet.skipped[f"in another language ({code})"] += 1
    return wordnet


def _add_entry(wordnet: Wordnet, entry: markup.Element) -> None:
    lemma = ""
    for child in entry:
        if child.tag == "Lemma":
            if child.get("partOfSpeech") != "n":
                wordnet.skipped["not a noun"] += 1
                return
            lemma = child.get("writtenForm", "").replace("_", " ")
        elif child.tag == "Sense" and lemma and (synset := child.get("synset")):
            wordnet.members.append((synset, lemma))
        elif child.tag == "Form" and lemma:
            wordnet.forms.append(Variant(child.get("writtenForm", ""), lemma, True))
    if not lemma:
        wordnet.skipped["no headword"] += 1


def _add_synset(wordnet: Wordnet, element: markup.Element, language: Language | None) -> None:
    synset = element.get("id", "")
    if (ili := element.get("ili", "")) not in ("", "in"):  # "in" only proposes a new one
        wordnet.ilis[synset] = ili
    for child in element:
        if child.tag == "SynsetRelation" and (target := child.get("target")):
            relation = child.get("relType")
            if relation in UPWARD:
                wordnet.links.append((synset, target))
            elif relation in DOWNWARD:
                wordnet.links.append((target, synset))
            elif relation in {"domain_topic", "domain_region", "exemplifies"}:
                wordnet.domains[synset].append(target)
        elif child.tag == "Definition" and language and same_language(child.get("language", ""), language):
            wordnet.definitions.setdefault(synset, child.text or "")
