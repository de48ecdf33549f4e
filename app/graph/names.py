"""The ids of nodes, and the names by which people know senses."""

import re
import unicodedata


def word_id(lang: str, lemma: str) -> str:
    return f"word:{lang}:{lemma}"


def sense_id(lang: str, lemma: str, number: int) -> str:
    return f"{lang}:{lemma}#{number}"


def type_id(ontology: str, name: str) -> str:
    return f"type:{ontology}:{name}"


def lemma_of(sense: str) -> str:
    """The lemma in a sense's id."""
    return sense.partition(":")[2].rpartition("#")[0]


def tidy(text: str) -> str:
    """Typed text as the graph spells it."""
    return " ".join(unicodedata.normalize("NFC", text).encode(errors="replace").decode().split())


def readings(typed: str) -> list[tuple[str, int | None]]:
    """The lemmas and sense numbers that 'crane' or 'Crane#3' may mean, the likeliest first."""
    text = tidy(typed)
    found: list[tuple[str, int | None]] = [(text, None), (text.lower(), None)]  # such as F#1, the note
    if named := re.fullmatch(r"(.+?) ?#([0-9]{1,9})", text):
        found += [(named[1], int(named[2])), (named[1].lower(), int(named[2]))]
    return list(dict.fromkeys(found))


def is_sense_name(name: str) -> bool:
    """Whether a name that Genus gave is a sense's, and not a semantic type's."""
    return re.search(r"#[0-9]+$", name) is not None


def as_sense(name: str) -> str:
    """A sense's name as 'f #1', which cannot be taken for the headword 'f#1'."""
    return re.sub(r" ?#([0-9]+)$", r" #\1", name)
