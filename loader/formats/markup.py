"""XML as a stream of records. No DTD or outside entity is read."""

from collections.abc import Collection, Iterator
from itertools import chain
from pathlib import Path
from typing import cast

from lxml import etree

from genus.errors import GenusError
from genus.loader.formats import files, limits

Element = etree._Element
XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"


def name_of(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def line_of(element: Element) -> int:
    return cast(int, element.sourceline)


def language_of(element: Element) -> str:
    """The `xml:lang` in force at an element, if any."""
    return next((tag for node in (element, *element.iterancestors()) if (tag := node.get(XML_LANG))), "")


def text_of(element: Element | None) -> str:
    return "" if element is None else " ".join("".join(cast(Iterator[str], element.itertext())).split())


def read_records(
    path: Path, names: Collection[str], encoding: str, limit: int = limits.RECORD_BYTES
) -> Iterator[tuple[Element, int]]:
    """Each whole element with one of these names, and the bytes read so far. It is emptied after its turn.

    One that lies within another comes as part of that one. A file's own declaration of its encoding
    holds unless `encoding` is other than UTF-8.
    """
    tags = [f"{{*}}{name}" for name in names]
    declared = encoding.lower().replace("-", "").replace("_", "") in {"utf8", "utf8sig"}
    chunks = (
        files.read_bytes(path, limits.MIB // 4)
        if declared
        else ((text.encode(), position) for text, position in files.decode(path, encoding))
    )
    parser = etree.XMLPullParser(
        tag=tags,
        encoding=None if declared else "utf-8",
        resolve_entities="internal",  # type: ignore[arg-type]
        load_dtd=False,  # beware: collect_ids=False would load it all the same
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    pending, line = 0, 1
    try:
        for chunk, position in chain(chunks, [(b"", 0)]):
            pending += len(chunk)
            if pending > limit:
                raise files.too_long(path, line, "the next entry", limit)
            if position:
                parser.feed(chunk)
            else:
                parser.close()
            for _, element in cast(Iterator[tuple[str, Element]], parser.read_events()):
                if next(element.iterancestors(*tags), None) is None:
                    pending, line = 0, line_of(element)
                    yield element, position or path.stat().st_size
                    _forget(element)
    except etree.XMLSyntaxError as error:
        raise _explain(path, error, encoding) from error


def _forget(element: Element) -> None:
    element.clear()
    parent = element.getparent()
    while parent is not None and element.getprevious() is not None:
        del parent[0]


def _explain(path: Path, error: etree.XMLSyntaxError, encoding: str) -> GenusError:
    line, message = error.lineno or 1, error.msg.split(", line ")[0].strip()
    if "encoding" in message.lower() or "UTF-8" in message:
        return files.undecodable(path, line, encoding)
    if "depth" in message and "entity" not in message.lower():
        cure = f"Elements may be nested {limits.XML_NESTING} deep"
    elif "entity" in message.lower():
        cure = "Genus reads no outside DTD or entity and limits their expansion; write the text in its place"
    else:
        cure = "Mend it there, or export it again"
    return GenusError(
        f"{path}, line {line}: cannot read this XML ({message.split(', use XML_')[0]}). {cure}."
    )
