"""Which of the files in a command its encoding and columns are meant for."""

from collections.abc import Mapping
from pathlib import Path

from genus.config import Config, full_path
from genus.errors import GenusError
from genus.inventory import codec_of, files_in, files_of, gather
from genus.loader.formats import files, headers, tables, wordlists
from genus.loader.formats.detect import TABLES, detect


def set_shared_encoding(config: Config, lang: str, paths: list[Path], encoding: str) -> None:
    """Among several files, one that is valid UTF-8 stays so, since another encoding would garble it."""
    held = {path: files_in(path, config) for path in paths}
    several = len({file for found in held.values() for file in found}) > 1 and codec_of(encoding) != "utf-8"
    stated = config.per_file(lang, "encodings")
    for path, found in held.items():
        config.set_encoding(lang, path, encoding)
        for file in found:
            if several and _is_utf8(file):
                config.set_encoding(lang, file, "utf-8")
            elif file in stated:
                config.set_encoding(lang, file, encoding)


def set_encodings(config: Config, lang: str, encodings: Mapping[str | Path, str]) -> None:
    """Each is for one source, or one file of a folder, given by its path or just its name."""
    known = {source.path for source in config.sources(lang)}
    known |= {file for path in known for file in files_in(path, config)}
    for name, encoding in encodings.items():
        meant = {full_path(name)} & known or {path for path in known if path.name == str(name)}
        if len(meant) != 1:
            fault = "several sources have this name" if meant else "no source has this name"
            raise GenusError(
                f"--encoding {name}={encoding}: {fault}. Give the path of one of the files that are loaded."
            )
        config.set_encoding(lang, meant.pop(), encoding)


def set_columns(config: Config, lang: str, paths: list[Path], columns: Mapping[str, str]) -> None:
    """Each choice goes to the tables that have its header: of those named, or else of all the sources."""
    sources = gather(config, lang)
    named = {file for path in paths for file in files_in(path, config)}
    candidates = [
        (kind, file)
        for kind, file in files_of(sources)
        if kind != "corpus"
        and (file in named or not named)
        and detect(file, sources.options(file)[0]) in TABLES
    ]
    if not candidates:
        raise GenusError("--column is for tables, and none of these files is one. Leave it out.")
    for name, header in columns.items():
        own = [(kind, file) for kind, file in candidates if wordlists.own_name(kind, name)]
        if not own:
            names = dict.fromkeys(known for kind, _ in candidates for known in wordlists.column_names(kind))
            raise GenusError(f"--column {name}: there is no such column. Use {', '.join(names)}.")
        fitting = [(kind, file) for kind, file in own if _may_have(file, header, sources.options(file)[0])]
        for kind, file in fitting or own:  # where none has it, reading one will list what it has
            config.set_columns(lang, file, {wordlists.own_name(kind, name): header})


def _may_have(file: Path, header: str, encoding: str) -> bool:
    return not header or headers.is_number(header) or tables.has_header(file, header, encoding)


def _is_utf8(file: Path) -> bool:
    try:
        for _ in files.decode(file, "utf-8"):
            pass
    except GenusError:
        return False
    return True
