"""The articles of a MediaWiki XML dump, as prose."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from genus.loader.formats import markup
from genus.loader.formats.inline import ATTRIBUTES

HIDDEN_NAMESPACES = {"-2", "6", "14"}  # media, files and categories, whose links are not part of the text
HIDDEN_TAGS = "ref|references|gallery|math|chem|timeline|imagemap|score|source|syntaxhighlight|pre|table"
HIDDEN = re.compile(rf"(?is)<!--.*?(?:-->|\Z)|<({HIDDEN_TAGS})\b[^<>]*+(?:(?<=/)>|>(?:(?!<\1\b).)*?</\1\s*>)")
NESTED = re.compile(r"(?m)(\{\{|^[ :]*\{\|)|\}\}|^ *\|\}(?!\})")
LAYOUT = re.compile(
    rf"(?m)^=.*= *$|^[|!].*|^ *[*#:;][*#:; ]*|^-{{4,}}|'{{2,}}|__[A-Z]+__|</?[A-Za-z]\w*{ATTRIBUTES}>"
)
LINE_BREAK = re.compile(r"(?i)<br ?/?>")
INNERMOST_LINK = re.compile(r"\[\[([^\[\]|\n]*+)(?:\|((?:[^\[\]]++|\[[^\[\]]*+\])*+))?\]\]")
LINK_NESTING = 3  # a caption may hold links
WEB_LINK = re.compile(r"\[(?:\w+:)?//[^\s\[\]\"]*+ ?([^\[\]\n]*+)\]|\b(?:https?|ftp)://[^\s<>\[\]]*[\w/]")
# A dump does not list the aliases of its namespaces, such as Imagen and Bild, so a file is told by its type.
MEDIA = re.compile(
    r"(?i)\.(?:jpe?g|png|gif|svg|tiff?|webp|xcf|og[gva]|webm|mp[34g]|wav|flac|midi?|pdf|djvu|stl)$"
)
ENTITY = re.compile(r"&#?\w{1,32};")
LEFTOVERS = re.compile(r" ?\([ ,;:]*\)|(?<=\()[ ,;:]+| (?= |[,.;] )")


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
    text = _without_templates(HIDDEN.sub("", wikitext))
    for _ in range(LINK_NESTING):
        text = INNERMOST_LINK.sub(lambda link: _shown(link[1], link[2], hidden), text)
    text = LAYOUT.sub("", LINE_BREAK.sub(" ", WEB_LINK.sub(r"\1", text)))
    text = ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return "\n".join(filter(None, (LEFTOVERS.sub("", line).strip() for line in text.split("\n"))))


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


def _shown(target: str, caption: str | None, hidden: set[str]) -> str:
    prefix, colon, _ = target.strip().partition(":")
    other_wiki = caption is None and re.fullmatch(r"[a-z]{2,3}(?:-[a-z]+)*", prefix)
    if colon and prefix and (prefix.strip().lower() in hidden or other_wiki or MEDIA.search(target.strip())):
        return ""
    return caption or target.lstrip(":")
