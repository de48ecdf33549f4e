"""The layout of GCIDE's articles (Webster's of 1913), as dictd serves them."""

import re
from collections.abc import Iterator
from unicodedata import normalize

from genus.loader.formats.cleaning import BRACKETED
from genus.loader.formats.contents import Gloss, Variant
from genus.loader.formats.labels import bracketed_label
from genus.loader.language import Language

HEADWORD = re.compile(r"([^\s\\,;(\[{][^\\,;]{0,60}?)\s+\\[^\\]{1,90}\\")  # Lettuce \Let"tuce\
SQUARE = r"\[(?:[^\[\]]|\[[^\[\]]*\])*\]"
ABBREVIATIONS = (
    "n|a|v|t|i|p|pr|vb|imp|adv|adj|prep|conj|interj|pron|prop|pl|sing|m|f|masc|fem|E|L|F|It|Gr|NL|Sp|Heb"
)
HEAD_PART = re.compile(
    rf"[\s,;.&]+|(?:or|and) |(?P<grammar>(?:{ABBREVIATIONS})\.|n\b)"
    rf"|(?P<square>{SQUARE})|(?P<round>(?!\(a\)){BRACKETED})"
    rf"|(?P<form>\{{[^{{}}]*\}})|{HEADWORD.pattern}"
)
SOURCE = re.compile(
    r"\[[^\[\]]{0,30}\b(?:1913|WordNet|PJC|Century|AS|RDH|GG|JG|MW10)(?:[ +][^\[\]]{0,30})?\]"
)
ACCENT = re.compile(
    r"""\[(?:([=.~^`'",*-])([A-Za-z]{1,2})|([A-Za-z]{1,2})[\^_]|(ae|oe|AE|OE)|([aeiou])(?:mac|um|dd|sl|cr|it))\]"""
)
ACCENTS = {"'": "\u0301", "`": "\u0300", '"': "\u0308", "^": "\u0302", ",": "\u0327", "~": "\u0303"}
SUBJECT = re.compile(r"\((?!Pron|Written|Also)[A-Z][A-Za-zö.,& ]{1,40}\)")
COMPOUND = re.compile(rf"((?:\{{[^{{}}]+\}}[,.]? ?(?:or |and )?)+)((?:{BRACKETED}|{SQUARE}|[ ,.:;])*)(.*)")
NOT_A_NOUN_PHRASE = re.compile(
    r"(?:To|In|At|By|On|For|Of|Out|With|Without|Under|Upon|From|As|Not|All|Up|A|An)\b"
)
NOT_A_NOUN_GLOSS = re.compile(
    r"(?i)(?:to|as|in|at|by|on|with|without|not|very|having|being|etc|\w+ed (?:in|to|with|by))\b"
)
SUBSENSE = re.compile(r"(?:^| )\([a-z]\) ")


class Reader:
    def __init__(self, language: Language) -> None:
        self.usage = re.compile(bracketed_label(language.data("dictionary")))

    def read(self, article: str) -> Iterator[Gloss | Variant | str]:
        """The noun senses and compounds of an article, and the parts of speech of the rest."""
        headword, noun, labels = "", False, list[str]()
        lettered: tuple[str, list[str]] | None = None  # whose senses a paragraph "(b) ..." continues
        for paragraph in re.split(
            r"\n\s*\n|\n(?=   \d+\. )", SOURCE.sub("", ACCENT.sub(_letter, article.replace("[deg]", "°")))
        ):
            text = " ".join(paragraph.split())
            indent = len(paragraph) - len(paragraph.lstrip(" "))
            if indent == 0 and HEADWORD.match(text):
                names, grammar, plurals, labels, text = self._read_head(text)
                headword = names[0]
                noun = "n" in grammar[:3] and not {"prop", "vb", "v"} & set(grammar[:3])
                lettered = (headword, labels) if noun else None
                if not noun:
                    yield " ".join(f"{word}." for word in grammar[:3])
                    continue
                yield from (Variant(name, headword, False) for name in names[1:])
                yield from (Variant(plural, headword, True) for plural in plurals)
                if not re.match(r"from |-- |\[", text):  # no definition, or an etymology left open
                    yield from _senses(headword, text, labels)
            elif indent <= 4 and (number := re.match(r"\d+\.(?: |$)", text)):
                subject = [] if SUBJECT.match(text, number.end()) or number[0] != "1. " else labels
                lettered = (
                    (headword, [label for label in labels if label[0] == "[" or subject]) if noun else None
                )
                if lettered:
                    yield from _senses(headword, text[number.end() :], lettered[1])
            elif indent <= 4 and (compound := COMPOUND.match(text)):
                first, *others = re.findall(r"\{([^{}]+)\}", compound[1])
                if NOT_A_NOUN_PHRASE.match(first) or NOT_A_NOUN_GLOSS.match(compound[3]):
                    lettered = None
                    yield "phrase"
                    continue
                lettered = _lower(first), [*SUBJECT.findall(compound[2]), *self.usage.findall(compound[2])]
                yield from (Variant(_lower(other), lettered[0], False) for other in others if " " in other)
                yield from _senses(lettered[0], compound[3], lettered[1])
            elif lettered and indent <= 7 and SUBSENSE.match(text):
                yield from _senses(lettered[0], text, lettered[1])

    def _read_head(self, text: str) -> tuple[list[str], list[str], list[str], list[str], str]:
        """The headwords, grammar, plurals and labels that open an article, and the text after them."""
        names: list[str] = []
        grammar: list[str] = []
        plurals: list[str] = []
        labels: list[str] = []
        at, part = 0, HEADWORD.match(text)
        while part:
            kind, piece = part.lastgroup, part[0]
            if kind == "grammar":
                grammar.append(piece.rstrip("."))
            elif kind == "form":
                if grammar[-1:] in (["n"], []) or labels:
                    break
                if "pl" in grammar and "sing" not in grammar and piece[1] != "-":
                    plurals.append(_lower(piece.strip("{}")))
            elif kind in ("round", "square"):
                if SUBJECT.fullmatch(piece) or (len(piece) <= 22 and self.usage.fullmatch(piece)):
                    labels.append(piece)
            elif piece.endswith("\\"):
                if grammar and at > 0 and "n" in grammar and len(piece.split()) > 4:
                    break
                names.append(_lower(piece.partition("\\")[0].strip()))
            at = part.end()
            part = HEAD_PART.match(text, at)
        return names, grammar, plurals, labels, text[at:]


def _senses(headword: str, text: str, labels: list[str]) -> Iterator[Gloss]:
    """A sense, or the lettered senses within it. Labels before the first letter hold for them all."""
    lead, *lettered = SUBSENSE.split(re.sub(r"[{}]|^pl\. | (?:Note|Syn|Usage): .*", "", text))
    if re.fullmatch(rf"(?:{BRACKETED}|{SQUARE}|\W|Specifically|Hence|Esp)*", lead):
        labels, lead = [*labels, *SUBJECT.findall(lead)], ""
    yield from (Gloss(headword, sense, labels) for sense in [lead, *lettered] if sense)


def _lower(word: str) -> str:
    """Every headword is printed with a capital, which says nothing about it."""
    return word if word[1:2].isupper() else word[:1].lower() + word[1:]


def _letter(code: re.Match[str]) -> str:
    letters = next(group for group in code.groups()[1:] if group)
    return normalize("NFC", letters + ACCENTS.get(code[1], ""))
