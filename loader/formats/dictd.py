"""dictd dictionaries: an index of places in a file of articles, which are laid out for people to read."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from genus.errors import GenusError
from genus.loader.formats import files, gcide, limits
from genus.loader.formats.contents import Collector, Contents, Gloss, Variant
from genus.loader.formats.detect import dictd_pair
from genus.loader.formats.vocabulary import is_noun
from genus.loader.language import Language

DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
INDEX_LINE = re.compile(r"([^\t]*)\t([A-Za-z\d+/]{1,11})\t([A-Za-z\d+/]{1,11})(?:\t(.*))?", re.ASCII)
# Unless its index says UTF-8, a dictionary states no encoding, and some ASCII ones hold a few stray bytes.
MOST_DAMAGED = 0.02  # of the articles
HEAD_EXTRAS = re.compile(r" +/[^/]+/| +<([^<>]+)>")  # pronunciation and part of speech
FIELDS = re.compile(r"\A(?:\w[\w ]{0,20}: .{1,30}\n)+")  # "Atomic number: 1"
WORDNET_SENSE = re.compile(r"(?m)^ +(?:(n|v|adj|adv) )?\d+: ")
WEB_LINK = re.compile(r"\{([^{}()]*)\(\w+:[^{}]*\)\}")
OPENING = re.compile(
    r"^(?:\([^()]*\) |\[[^\[\]]*\] |/[^/]+/[,.]? )+"
)  # an abbreviation, origin or pronunciation
NUMBERED = re.compile(r"(?m)^ *(\d{1,2})\. ")

Found = Gloss | Variant | str  # a string is the part of speech of what is no noun


def read(path: Path, language: Language, encoding: str) -> Contents:
    articles = list(_articles(path, encoding))
    webster = sum(bool(gcide.HEADWORD.match(text)) for _, text in articles) * 2 > len(articles)
    reader = gcide.Reader(language)
    collector = Collector()
    for keys, text in articles:
        for found in reader.read(text) if webster else _read_article(keys, text, language):
            if isinstance(found, str):
                collector.skips.add("not a noun", found)
            elif "\ufffd" in found[0] + found[1]:
                collector.skips.add(f"not {encoding} text (see --encoding)", found[0])
            elif isinstance(found, Gloss):
                collector.glosses.append(found)
            else:
                collector.variants.append(found)
    return collector.contents()


def _articles(path: Path, encoding: str) -> Iterator[tuple[list[str], str]]:
    """Each article once, in the file's order, with the words that the index files it under."""
    index, source = dictd_pair(path)
    content = files.read_whole_bytes(source)
    places: defaultdict[tuple[int, int], list[str]] = defaultdict(list)
    for number, line in enumerate(files.read_all_lines(index, encoding), 1):
        if not line.strip():
            continue
        match = INDEX_LINE.fullmatch(line)
        if not match or (start := _number(match[2])) + (size := _number(match[3])) > len(content):
            raise GenusError(
                f"{index}, line {number}: this is no place in {source.name}. Get both files again."
            )
        if size > limits.RECORD_BYTES:
            raise files.too_long(index, number, "the article", limits.RECORD_BYTES)
        places[start, size].append(match[4] or match[1])
    files.check_whole_size(index, sum(size for _, size in places))  # articles may overlap
    declared = any(
        _letters(key) == "00databaseutf8" for keys in places.values() for key in keys if key[:2] == "00"
    )
    damaged = 0
    for (start, size), keys in sorted(places.items()):
        if any(key.replace("-", "").startswith("00database") for key in keys):
            continue
        article = content[start : start + size]
        try:
            text = article.decode(encoding)
        except UnicodeDecodeError as error:
            damaged += 1
            if declared or damaged > MOST_DAMAGED * len(places):
                raise files.undecodable(
                    source, content.count(b"\n", 0, start + error.start) + 1, encoding
                ) from error
            text = article.decode(encoding, "replace")
        yield keys, text.replace("\r\n", "\n").strip("\n")


def _number(digits: str) -> int:
    return sum(DIGITS.index(digit) << 6 * place for place, digit in enumerate(reversed(digits)))


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", files.normalise(text).lower())


def _read_article(keys: list[str], text: str, language: Language) -> Iterator[Found]:
    """The usual layout: the headword and its other names a line each, then a paragraph or senses."""
    lines, known = text.split("\n"), set(map(_letters, keys))
    names, classes = list[str](), list[str]()
    for line in lines:
        name = HEAD_EXTRAS.sub("", line).strip()
        if not name or line[0].isspace() or _letters(name) not in known:
            break
        names.append(name)
        classes += filter(None, HEAD_EXTRAS.findall(line))
    headword = names[0] if names else keys[0]
    if classes and not is_noun(classes[0], language):
        yield classes[0]
        return
    yield from (Variant(name, headword, False) for name in names[1:])
    body = FIELDS.sub("", "\n".join(lines[len(names) :]).strip("\n"))
    shared, body = _split_labels(body) if NUMBERED.match(_split_labels(body)[1]) else ([], body)
    for part_of_speech, sense in _senses(body):
        labels, sense = _split_labels(sense)
        sense = " ".join(re.split(r"\n\s*\n|\[(?:syn|ant):", sense.strip())[0].split())
        sense = OPENING.sub("", WEB_LINK.sub(r"\1", sense))
        if part_of_speech != "n":
            yield part_of_speech
        elif target := re.fullmatch(r"\{([^{}]+)\}\.?", sense):
            yield Variant(headword, target[1], False)
        else:
            yield Gloss(headword, re.sub(r"\{([^{}]+)\}", r"\1", sense), shared + labels)


def _split_labels(text: str) -> tuple[list[str], str]:
    labelled = re.match(r"\s*<([^<>@]+)>\.?\s+", text)
    return (labelled[1].split(","), text[labelled.end() :]) if labelled else ([], text.lstrip("\n").rstrip())


def _senses(body: str) -> Iterator[tuple[str, str]]:
    if (first := WORDNET_SENSE.match(body)) and first[1]:
        parts, part_of_speech = WORDNET_SENSE.split(body), ""
        for stated, sense in zip(parts[1::2], parts[2::2], strict=True):
            part_of_speech = stated or part_of_speech
            yield part_of_speech, sense
    elif NUMBERED.match(body):
        parts, expected = NUMBERED.split(body), 1
        for number, sense in zip(parts[1::2], parts[2::2], strict=True):
            if int(number) == expected:  # other numbers belong to a list within a sense
                expected += 1
                yield "n", sense
    else:
        yield "n", body
