"""The files behind a language's settings, and a key that changes when a draft of them would."""

import codecs
import glob
import os
from pathlib import Path

from genus.build.memo import program_key
from genus.build.sources import Sources
from genus.config import LISTS, SINGLES, Config
from genus.errors import GenusError
from genus.loader.language import load_language
from genus.loader.read import expand_paths, read_ontology
from genus.origin import Origin
from genus.storage.hashing import content_hash, digest

SHIPPED_ONTOLOGY = "cpa"
MOST_LISTED_FILES = 500
OWN_FILES = "genus.toml", "decisions.jsonl", "senses", "languages", ".genus"


def gather(config: Config, lang: str) -> Sources:
    language = load_language(lang, config.folder)
    files: dict[str, dict[Path, None]] = {kind: {} for kind in LISTS + SINGLES}
    encodings: dict[Path, str] = {}
    own_encodings = config.per_file(lang, "encodings")  # a file's own goes before its folder's
    for source in config.sources(lang):
        found = files_in(source.path, config)
        if source.kind in SINGLES and len(found) > 1:
            raise GenusError(f"{source.path} holds several files. Name one as the {source.kind}.")
        files[source.kind] |= dict.fromkeys(found)
        stated = {file: str(own_encodings.get(file, source.encoding)) for file in found}
        encodings |= {file: encoding for file, encoding in stated.items() if codec_of(encoding) != "utf-8"}
    if not any(files[kind] for kind in LISTS):
        raise GenusError(
            f"There is nothing to read for {lang!r}. Give a --corpus, --dictionary or --thesaurus."
        )
    # By name, so that neither the order of loading nor the folders matter.
    corpora, dictionaries, thesauri = (
        sorted(files[kind], key=lambda file: (file.name, file)) for kind in LISTS
    )
    terms, ontology = (next(iter(files[kind]), None) for kind in SINGLES)
    columns = config.per_file(lang, "columns")
    return Sources(
        language,
        corpora,
        dictionaries,
        thesauri,
        terms,
        ontology,
        config.method(lang),
        encodings,
        columns=columns,
    )


def files_in(path: Path, config: Config) -> list[Path]:
    return [file for file in expand_paths([path]) if not _is_own(file, config.folder)]


def files_of(sources: Sources) -> list[tuple[str, Path]]:
    singles = [[file] if file else [] for file in (sources.terms, sources.ontology)]
    groups = [sources.corpora, sources.dictionaries, sources.thesauri, *singles]
    return [(kind, file) for kind, files in zip(LISTS + SINGLES, groups, strict=True) for file in files]


def origin_of(sources: Sources, project: str, cache: Path) -> Origin:
    hashes = {}
    for kind, file in files_of(sources):
        # A dictd dictionary is an index and a file of text, of which one stands for both.
        parts = (
            file.parent.glob(f"{glob.escape(file.name.partition('.')[0])}.*") if _is_dictd(file) else [file]
        )
        hashes[f"{kind} {file}"] = "".join(content_hash(part, cache) for part in sorted(parts))
    settings = sources.method, sorted(sources.encodings.items()), os.environ.get("GENUS_TAGGER")
    columns = sorted((file, sorted(chosen.items())) for file, chosen in sources.columns.items())
    key = digest(repr(hashes), repr(settings), repr(columns), program_key(sources.language))
    name, types = read_types(sources.ontology, *sources.options(sources.ontology or Path()))
    return Origin(project, key, name, types, _summarised(hashes))


def read_types(
    file: Path | None, encoding: str = "utf-8", columns: dict[str, str] | None = None
) -> tuple[str, dict[str, list[str]]]:
    """The ontology's name in the graph, and the parents of each type."""
    ontology = read_ontology(file, encoding, columns)
    parents: dict[str, list[str]] = {name: [] for name in ontology.types}
    for child, parent in sorted(ontology.links.select("child", "parent").iter_rows()):
        parents[child].append(parent)
    return file.name if file else SHIPPED_ONTOLOGY, parents


def source_changes(old: dict[str, str], new: dict[str, str]) -> list[str]:
    return [
        f"{'Added' if name not in old else 'Changed' if name in new else 'Removed'} {name}"
        for name in sorted(old.keys() | new.keys())
        if old.get(name) != new.get(name)
    ]


def _summarised(hashes: dict[str, str]) -> dict[str, str]:
    """Every command reads the origin from the graph, so a corpus of very many files is listed as one."""
    corpus = {name: hash for name, hash in hashes.items() if name.startswith("corpus ")}
    if len(corpus) <= MOST_LISTED_FILES:
        return hashes
    others = {name: hash for name, hash in hashes.items() if name not in corpus}
    return others | {"corpus files": digest(repr(corpus))}


def _is_own(file: Path, project: Path) -> bool:
    """A folder of sources may hold the project itself."""
    depth = len(project.parts)
    return file.parts[:depth] == project.parts and any(name in OWN_FILES for name in file.parts[depth:][:1])


def _is_dictd(file: Path) -> bool:
    return file.name.endswith((".index", ".dict", ".dict.dz"))


def codec_of(encoding: str) -> str:
    try:
        return codecs.lookup(encoding).name
    except LookupError:
        raise GenusError(
            f"Unknown encoding {encoding!r}. Use a name such as utf-8, cp1252 or euc-kr."
        ) from None
