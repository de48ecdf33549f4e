"""The names of languages and parts of speech, as sources of any language write them."""

import re
import tomllib
from functools import cache
from itertools import dropwhile
from pathlib import Path
from typing import Any
from unicodedata import normalize

from genus.loader.language import Language

VOCABULARY: dict[str, Any] = tomllib.loads(Path(__file__).with_name("vocabulary.toml").read_text("utf-8"))
CLASSES = {name: {word.lower() for word in words} for name, words in VOCABULARY["parts_of_speech"].items()}
CODES = {name.lower(): code for code, names in VOCABULARY["languages"].items() for name in [code, *names]}
POSITIONAL_NOUN = re.compile(r"nc[mfcn0][spn0]\w*")  # EAGLES and MULTEXT


def split_camel_case(text: str) -> str:
    return re.sub(r"(?<=[a-zà-ÿ])(?=[A-ZÀ-Þ])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", text)


def local_name(iri: str) -> str:
    """What follows an IRI's namespace or prefix."""
    return re.split("[#/:]", iri.rstrip("#/"))[-1]


@cache
def same_language(tag: str, language: Language) -> bool:
    """Whether a language's tag or name, which may be missing, can mean this language."""
    name = re.split(r"[-_(]", normalize("NFKC", tag).lower())[0].strip()
    own = {"", "und", language.code, language.name.lower(), *language.data("dictionary").get("codes", [])}
    return name in own or CODES.get(name) == language.code


@cache
def is_noun(part_of_speech: str, language: Language) -> bool:
    """Whether a part of speech is the common noun, or lists it among others: "n. m. inv.", "adj. et n."."""
    if part_of_speech == "s" and language.code == "en":  # WordNet's satellite adjective
        return False
    name = local_name(part_of_speech) if re.match("https?:|lexinfo:", part_of_speech) else part_of_speech
    text = split_camel_case(normalize("NFKC", name)).lower()
    words = re.findall(r"[^\W\d_]+", text)
    own_names = language.data("dictionary").get("nouns", [])
    if POSITIONAL_NOUN.fullmatch(text) or any(re.fullmatch(own, " ".join(words)) for own in own_names):
        return True
    if CLASSES["exclusions"].intersection(words):
        return False
    described = CLASSES["genders"] | CLASSES["modifiers"]
    if set(words) <= described | CLASSES["conjunctions"]:
        return not CLASSES["genders"].isdisjoint(words)
    for alternative in re.split(rf"[,;/&|+]|\s(?:{'|'.join(CLASSES['conjunctions'])})\s", text):
        word_class = next(dropwhile(described.__contains__, re.findall(r"[^\W\d_]+", alternative)), "")
        if word_class in CLASSES["nouns"]:
            return True
    return False
