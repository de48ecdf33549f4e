"""Ontologies in the OBO flat file format, 1.2 and 1.4. No import is followed."""

import re
from collections import defaultdict
from pathlib import Path

from genus.loader.formats import files
from genus.loader.formats.contents import Collector, Contents, Member

QUOTED = re.compile(r'"((?:[^"\\]|\\.)*)"\s*(\w*)')
UNCOMMENTED = re.compile(r"(?:[^!\\]|\\.)*")
MODIFIERS = re.compile(r"(?<!\\)\{[^{}]*=[^{}]*\}\s*$")

Term = defaultdict[str, list[str]]  # the values of each tag


def read(path: Path, encoding: str) -> Contents:
    terms = _terms(files.read_all_lines(path, encoding))
    obsolete = {name for name, term in terms.items() if "true" in map(_plain, term["is_obsolete"])}
    found = Collector()
    for name, term in terms.items():
        words = [_plain(word).replace("_", " ") for word in term["name"][:1]]
        if name in obsolete:
            found.skips.add("deprecated", "".join(words))
            continue
        words += _quoted(term["synonym"], scope="EXACT") + _quoted(term["exact_synonym"])
        found.add_concept([Member(name, word, name) for word in words], _quoted(term["def"])[:1] or [""])
        # In an intersection, a class alone is the genus, and a relation with a class is a difference.
        parents = [
            parent for parent in map(_plain, term["is_a"] + term["intersection_of"]) if " " not in parent
        ]
        found.links += [(name, parent) for parent in parents if parent and parent not in obsolete]
    named = {member.synset for member in found.members}
    found.skips.add_each(
        "no name in this language", sorted({end for link in found.links for end in link} - named)
    )
    return found.contents()


def _terms(lines: list[str]) -> dict[str, Term]:
    """The [Term] stanzas by their ids. Those that share an id are one."""
    stanzas: list[tuple[str, Term]] = []
    for line in map(str.strip, lines):
        if line.startswith("["):
            stanzas.append((_plain(line), defaultdict(list)))
        elif stanzas and ":" in line:
            tag, _, value = line.partition(":")
            stanzas[-1][1][tag].append(value.strip())
    terms: dict[str, Term] = {}
    for kind, stanza in stanzas:
        if kind == "[Term]" and stanza["id"]:
            term = terms.setdefault(_plain(stanza["id"][0]), defaultdict(list))
            for tag, values in stanza.items():
                term[tag] += values
    return terms


def _unescape(text: str) -> str:
    return re.sub(r"\\(.)", lambda escape: " " if escape[1] in "ntW" else escape[1], text).strip()


def _plain(value: str) -> str:
    """Without its comment and trailing modifiers."""
    return _unescape(MODIFIERS.sub("", UNCOMMENTED.findall(value)[0]))


def _quoted(values: list[str], scope: str = "") -> list[str]:
    matches = filter(None, map(QUOTED.match, values))
    return [_unescape(match[1]) for match in matches if not scope or match[2] == scope]
