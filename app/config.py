"""genus.toml: the sources of each language."""

import platform
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import tomlkit

from genus.build.sources import Method
from genus.errors import GenusError
from genus.storage.files import write_atomically
from genus.storage.hashing import digest
from genus.storage.versions import refuse_newer

FORMAT = 1
LISTS = "corpus", "dictionary", "thesaurus"
SINGLES = "terms", "ontology"
METHODS = "genus", "paper"


@dataclass(frozen=True)
class Source:
    lang: str
    kind: str
    path: Path  # a file or a folder
    encoding: str


@dataclass
class Config:
    folder: Path
    document: tomlkit.TOMLDocument = field(repr=False)  # keeps people's comments

    @staticmethod
    def read(folder: Path) -> "Config":
        file = folder / "genus.toml"
        try:
            text = file.read_text(encoding="utf-8-sig") if file.exists() else ""
            config = Config(folder, tomlkit.parse(text))
            config._validate()
        except (ValueError, tomlkit.exceptions.TOMLKitError) as error:
            raise GenusError(f"{file}: {error}. Mend it, and save it as UTF-8.") from error
        config.document.setdefault("format", FORMAT)
        config.document.setdefault("id", digest(platform.node(), str(folder))[:12])
        return config

    @property
    def id(self) -> str:
        """Tells this project, and its clones, from others on a shared server."""
        return str(self.document["id"])

    @property
    def languages(self) -> dict[str, Any]:
        languages: dict[str, Any] = self.document.get("languages", {})
        return languages

    def method(self, lang: str) -> Method:
        return "paper" if self.languages[lang].get("method") == "paper" else "genus"

    def sources(self, lang: str | None = None) -> list[Source]:
        return [
            Source(code, kind, self._resolve(name), str(settings.get("encodings", {}).get(name, "utf-8")))
            for code, settings in self.languages.items()
            if lang in (None, code)
            for kind in LISTS + SINGLES
            for name in _names(settings, kind)
        ]

    def add(self, lang: str, kind: str, paths: Iterable[str | Path], encoding: str | None) -> None:
        settings = self._settings(lang)
        for path in paths:
            full = full_path(path)
            known = {self._resolve(name): name for name in _names(settings, kind)}
            inside = full.is_relative_to(self.folder)
            name = known.get(full, (full.relative_to(self.folder) if inside else full).as_posix())
            if kind in SINGLES:
                settings[kind] = name
            elif full not in known:
                settings.setdefault(kind, tomlkit.array().multiline(True)).append(name)
            if encoding:
                settings.setdefault("encodings", tomlkit.table())[name] = encoding

    def set_method(self, lang: str, method: str) -> None:
        if method not in METHODS:
            raise GenusError(f"Unknown method {method!r}. Use {' or '.join(METHODS)}.")
        self._settings(lang)["method"] = method

    def remove(self, path: str | Path, lang: str | None) -> list[Source]:
        """The path may be given from the current folder or from the project's."""
        meant = full_path(path), self._resolve(str(path))
        if not (found := [source for source in self.sources(lang) if source.path in meant]):
            holders = [source.path for source in self.sources(lang) if meant[0].is_relative_to(source.path)]
            raise GenusError(
                f"{path} comes with the folder {holders[0]}. Move it out, or remove the whole folder."
                if holders
                else f"{path} is not a source of this project. `genus sources list` shows them."
            )
        for source in found:
            settings = self.languages[source.lang]
            for name in [
                name for name in _names(settings, source.kind) if self._resolve(name) == source.path
            ]:
                settings.get("encodings", {}).pop(name, None)
                if source.kind in SINGLES:
                    del settings[source.kind]
                else:
                    settings[source.kind].remove(name)
        return found

    def save(self) -> None:
        file, text = self.folder / "genus.toml", tomlkit.dumps(self.document)
        if not file.exists() or file.read_text(encoding="utf-8-sig") != text:
            write_atomically(file, text.encode())

    @contextmanager
    def saved_unless_failing(self) -> Iterator[Callable[[], None]]:
        """Yields `save`, and puts the old file back if what follows it fails."""
        file = self.folder / "genus.toml"
        before = file.read_bytes() if file.exists() else None
        try:
            yield self.save
        except BaseException:
            if before is None:
                file.unlink(missing_ok=True)
            elif file.read_bytes() != before:
                write_atomically(file, before)
            raise

    def _settings(self, lang: str) -> Any:
        languages = self.document.setdefault("languages", tomlkit.table(is_super_table=True))
        return languages.setdefault(lang, tomlkit.table())

    def _resolve(self, name: str) -> Path:
        return full_path(self.folder / Path(name).expanduser())

    def _validate(self) -> None:
        settings = self.document.unwrap()
        found = settings.get("format", FORMAT)
        if isinstance(found, int):
            refuse_newer(self.folder / "genus.toml", found, FORMAT)
        _check_table(settings, {"format": int, "id": str, "languages": dict}, "")
        kinds = dict.fromkeys(LISTS, list) | dict.fromkeys((*SINGLES, "method"), str) | {"encodings": dict}
        for lang, table in settings.get("languages", {}).items():
            _check_table({lang: table}, {lang: dict}, "languages.")
            _check_table(table, kinds, f"languages.{lang}.")
            if table.get("method", "genus") not in METHODS:
                raise ValueError(f"languages.{lang}.method must be {' or '.join(METHODS)}")


def full_path(path: str | Path) -> Path:
    """A file that is a link keeps its own name, which tells its format."""
    path = Path(path).expanduser()
    return path.resolve() if path.is_dir() else path.parent.resolve() / path.name


def _names(settings: Any, kind: str) -> list[str]:
    value = settings.get(kind, [])
    return [str(name) for name in ([value] if isinstance(value, str) else value)]


def _check_table(table: dict[str, Any], kinds: dict[str, Any], place: str) -> None:
    words = {int: "a number", str: "text in quotes", list: "a list in square brackets", dict: "a table"}
    for key, value in table.items():
        if key not in kinds:
            raise ValueError(f"{place}{key} is not a setting; those here are {', '.join(kinds)}")
        if not isinstance(value, kinds[key]):
            raise ValueError(f"{place}{key} must be {words[kinds[key]]}")
