"""The articles of a MediaWiki XML dump, as prose."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import mwparserfromhell
from mwparserfromhell.nodes import ExternalLink, Node, Wikilink

from genus.loader.formats import markup

HIDDEN_NAMESPACES = {"-2", "6", "14"}  # media, files and categories, whose links are not part of the text
HIDDEN_TAGS = "ref|references|gallery|math|chem|timeline|imagemap|score|source|syntaxhighlight|pre|table"
# Markup that yields no prose is cut out first, since the parser would spend most of its time there.
HIDDEN = re.compile(rf"(?is)<!--.*?(?:-->|\Z)|<({HIDDEN_TAGS})\b[^<>]*+(?:(?<=/)>|>(?:(?!<\1\b).)*?</\1\s*>)")
NESTED = re.compile(r"(?m)(\{\{|^[ :]*\{\|)|\}\}|^ *\|\}(?!\})")
LAYOUT = re.compile(r"(?m)^=.*= *$|^[|!].*|^[*#:;]+ *|'{2,}|__[A-Z]+__|</?[A-Za-z][^<>\n]*>")
LINE_BREAK = re.compile(r"(?i)<br ?/?>")
PARSED_CHARACTERS = 10_000  # at a time: on markup that is never closed, the parser takes quadratic time
LEFTOVERS = re.compile(r" ?\([ ,;:]*\)|(?<=\()[ ,;:]+| (?=[ ,.;] )")


def read_documents(path: Path, encoding: str, skipped: Counter[str]) -> Iterator[tuple[str, int, int]]:
    """Each article's prose, with the line where its text starts and the bytes read so far."""
    hidden = {"file", "image", "media", "category"}
    for element, position in markup.read_records(path, ["namespace", "page"], encoding):
        if markup.name_of(element) == "namespace":
            if element.get("key") in HIDDEN_NAMESPACES:
                hidden.add((element.text or "").lower())
            continue
        texts = element.findall("{*}revision/{*}text")
        wikitext = (texts[-1].text or "") if texts else ""
        if element.findtext("{*}ns", "0").strip() != "0":
            skipped["not an article"] += 1
        elif element.find("{*}redirect") is not None or wikitext[:9].upper() == "#REDIRECT":
            skipped["a redirect"] += 1
        elif text := prose(wikitext, hidden):
            yield text, markup.line_of(texts[-1]), position
        else:
            skipped["no text"] += 1


def prose(wikitext: str, hidden: set[str]) -> str:
    text = LAYOUT.sub("", LINE_BREAK.sub(" ", _without_templates(HIDDEN.sub("", wikitext)))).replace(
        "<", "&lt;"
    )
    lines = ("".join(_shown(node, hidden) for node in _nodes(line)) for line in text.split("\n"))
    return "\n".join(filter(None, (LEFTOVERS.sub("", line).strip() for line in lines)))


def _nodes(line: str) -> Iterator[Node]:
    for start in range(0, len(line), PARSED_CHARACTERS):
        yield from mwparserfromhell.parse(line[start : start + PARSED_CHARACTERS]).nodes


def _without_templates(text: str) -> str:
    """Drop templates and tables, however nested. An opening that is never closed hides nothing."""
    opened: list[int] = []
    spans: list[tuple[int, int]] = []
    for mark in NESTED.finditer(text):
        if mark[1]:
            opened.append(mark.start())
        elif opened:
            start = opened.pop()
            while spans and spans[-1][0] > start:
                spans.pop()
            spans.append((start, mark.end()))
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    return "".join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))


def _shown(node: Node, hidden: set[str]) -> str:
    if isinstance(node, Wikilink):
        prefix, colon, _ = str(node.title).strip().partition(":")
        other_wiki = node.text is None and re.fullmatch(r"[a-z]{2,3}(?:-[a-z]+)*", prefix)
        if colon and (prefix.strip().lower() in hidden or other_wiki):
            return ""
    if isinstance(node, ExternalLink) and not node.title:
        return ""
    return str(node.__strip__(normalize=True, collapse=False) or "")
