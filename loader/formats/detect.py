"""Which files a path stands for, and which format each is in."""

import re
from collections.abc import Iterable, Iterator
from enum import StrEnum
from pathlib import Path

from genus.errors import GenusError
from genus.loader.formats import files, layouts


class Format(StrEnum):
    TEXT = "plain text"  # a table is text too
    WORKBOOK = "an Excel workbook"
    CONLLU = "CoNLL-U"
    VERTICAL = "a vertical file"
    JSON_LINES = "JSON Lines"
    MEDIAWIKI = "a MediaWiki dump"
    TEI = "TEI"
    LMF = "WN-LMF"
    DICTD = "dictd"
    TBX = "TBX"
    LIFT = "LIFT"
    TOOLBOX = "Toolbox"
    OBO = "OBO"
    TURTLE = "RDF in Turtle"
    RDF_XML = "RDF/XML"
    OWL_XML = "OWL/XML"

    @property
    def short_name(self) -> str:
        return self.removeprefix("an ").removeprefix("a ")


TABLES = Format.TEXT, Format.WORKBOOK
RDF_SYNTAXES = Format.TURTLE, Format.RDF_XML, Format.OWL_XML
HIERARCHIES = *TABLES, Format.LMF, *RDF_SYNTAXES, Format.OBO
LEXICAL = *HIERARCHIES, Format.TBX, Format.JSON_LINES, Format.TEI, Format.LIFT, Format.TOOLBOX, Format.DICTD
ACCEPTED = {
    "corpus": (Format.TEXT, Format.CONLLU, Format.VERTICAL, Format.JSON_LINES, Format.MEDIAWIKI),
    "dictionary": LEXICAL,
    "thesaurus": LEXICAL,
    "ontology": HIERARCHIES,
    "terms": TABLES,
    "table": TABLES,
}
BY_SUFFIX = {
    **dict.fromkeys(layouts.WORKBOOKS, Format.WORKBOOK),
    **dict.fromkeys([".conllu", ".conllup"], Format.CONLLU),
    **dict.fromkeys([".vert", ".vrt", ".vertical"], Format.VERTICAL),
    **dict.fromkeys([".jsonl", ".ndjson"], Format.JSON_LINES),
    **dict.fromkeys([".ttl", ".nt"], Format.TURTLE),
    **dict.fromkeys([".dict", ".index"], Format.DICTD),
    **dict.fromkeys([".sfm", ".mdf"], Format.TOOLBOX),
    ".obo": Format.OBO,
}
BY_ROOT = {
    "LexicalResource": Format.LMF,
    "TEI": Format.TEI,
    "teiCorpus": Format.TEI,
    "TEI.2": Format.TEI,
    "entry": Format.TEI,
    "superEntry": Format.TEI,
    "entryFree": Format.TEI,
    "martif": Format.TBX,
    "tbx": Format.TBX,
    "lift": Format.LIFT,
    "mediawiki": Format.MEDIAWIKI,
    "RDF": Format.RDF_XML,
    "Ontology": Format.OWL_XML,
}
BY_CONTENT = {
    r'\A\s*\{\s*"': Format.JSON_LINES,
    r"\A\s*(?:\\_sh |(?:\\[\w-]+(?:[ \t].*)?\n+){0,20}\\lx[ \t])": Format.TOOLBOX,
    r"\A(?:!.*\n|\s)*(?:format-version: *\d|\[Term\] *\nid:)": Format.OBO,
    r"\A(?:#.*\n|\s)*(?:(?i:@?prefix) +[\w-]*: *<|@base\s|(?:<\w+:[^ >]+>|_:\w+)\s+<\w+:)": Format.TURTLE,
    r"\A(?:#.*\n|\s)*1(?:-\d)?(?:\t[^\t\n]+){9}\n": Format.CONLLU,
    r"\A\s*(?:<[^\t\n]+>\n+)+(?:[^\s]+\t.*\n|(?:\S+\n){5})": Format.VERTICAL,
}
UNREAD = {
    **dict.fromkeys([".xls", ".xlsb", ".ods", ".numbers"], "Save it as .xlsx or CSV"),
    **dict.fromkeys(
        [".doc", ".docx", ".odt", ".rtf", ".pdf", ".epub", ".html", ".htm"], "Save it as plain text"
    ),
    **dict.fromkeys([".zip", ".tar", ".tgz", ".7z", ".rar", ".zst"], "Unpack it and load what it holds"),
    **dict.fromkeys([".jsonld", ".ofn", ".omn"], "Save it as Turtle or RDF/XML"),
}
ROOT = re.compile(
    r"(?s)(?>\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*(?:\[.*?\]\s*)?>)*<(?:[\w.-]+:)?([\w.-]+)[\s/>]"
)
NOT_A_SOURCE = re.compile(
    r"[.].*|~\$.*|.*~|__MACOSX|(?:README|LICEN[CS]E|COPYING)\b.*"
    r"|(?i:(?:readme|licen[cs]es?|copying)(?:\..*)?|thumbs\.db|desktop\.ini)"
)
HEAD_BYTES = 1 << 16


def expand_paths(paths: Iterable[Path]) -> list[Path]:
    """The sources that these files and folders hold, each once. A dictd pair is named by its .dict file."""
    sources: dict[Path, Path] = {}
    for path in paths:
        try:
            found = [dictd_pair(file)[1] if file.suffix == ".index" else file for file in _walk(path, set())]
        except OSError as error:
            raise GenusError(
                f"{error.filename}: {error.strerror}. Check the path and its permissions."
            ) from error
        if not found:
            raise GenusError(f"{path} holds no file to read. Check the path.")
        for file in found:
            sources.setdefault(file.resolve(), file)
    return list(sources.values())


def _walk(path: Path, seen: set[Path]) -> Iterator[Path]:
    size = path.stat().st_size
    if path.is_dir():
        if path.resolve() not in seen:
            seen.add(path.resolve())
            for inner in sorted(path.iterdir(), key=lambda inner: inner.name):
                if not NOT_A_SOURCE.fullmatch(inner.name):
                    yield from _walk(inner, seen)
    elif not path.is_file():
        raise GenusError(
            f"{path} is not a regular file. Save its content in one, since it is read again later."
        )
    elif not size:
        raise files.empty(path)
    else:
        yield path


def dictd_pair(path: Path) -> tuple[Path, Path]:
    """The index and the articles of a dictd dictionary, given either."""
    stem = re.sub(r"(?i)\.(?:index|dict)(?:\.\w+)?$", "", path.name)
    index = path.with_name(f"{stem}.index")
    candidates = [path.with_name(f"{stem}.dict{suffix}") for suffix in (".dz", "", ".gz")]
    articles = next((candidate for candidate in candidates if candidate.is_file()), candidates[0])
    for part in index, articles:
        if not part.is_file():
            raise GenusError(
                f"{part} is missing. A dictd dictionary needs its .index and .dict.dz side by side."
            )
    return index, articles


def detect_as(path: Path, kind: str, encoding: str) -> Format:
    """The file's format, if this kind of source may have it."""
    found = detect(path, encoding)
    if found not in ACCEPTED[kind]:
        accepted = ", ".join(["plain text" if kind == "corpus" else "a table", *ACCEPTED[kind][1:]])
        raise GenusError(
            f"{path} is {found}, which cannot be read as the {kind}. Give one of these: {accepted}."
        )
    return found


def detect(path: Path, encoding: str) -> Format:
    """The format that a file's name or else its beginning shows."""
    suffix = files.suffix_of(path)
    if suffix in UNREAD:
        raise GenusError(f"{path}: Genus does not read {suffix} files. {UNREAD[suffix]}.")
    if suffix in BY_SUFFIX:
        return BY_SUFFIX[suffix]
    files.check_encoding(path, encoding)
    start, _ = next(files.read_bytes(path, HEAD_BYTES))
    head = re.sub("\r\n?", "\n", start.decode(encoding, "ignore").replace("\0", "").lstrip("\ufeff"))
    root = match[1] if (match := ROOT.match(head)) else ""
    if root in BY_ROOT:
        return BY_ROOT[root]
    for pattern, found in BY_CONTENT.items():
        if re.match(pattern, head):
            return found
    if suffix == ".json":
        raise GenusError(
            f"{path} is not JSON Lines. Write one object on each line, with no list around them."
        )
    if suffix in {".xml", ".owl", ".rdf", ".tei", ".tbx", ".lift"} or (
        root and head.lstrip().startswith(("<?xml", "<!", "<html"))
    ):
        raise GenusError(
            f"{path}: Genus does not read {f'XML with the root <{root}>' if root else 'this as XML'}. "
            "Give WN-LMF, TEI, TBX, LIFT, RDF/XML, OWL/XML or a MediaWiki dump, "
            "or save it as a table or plain text."
        )
    return Format.TEXT
