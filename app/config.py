"""genus.toml: the sources of each language."""

import platform
from collections.abc import Callable, Iterable, Iterator, Mapping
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
PER_FILE = "encodings", "columns"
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

    def per_file(self, lang: str, setting: str) -> dict[Path, Any]:
        """The `encodings` or `columns` that are set, by file or folder."""
        values = self.document.unwrap().get("languages", {}).get(lang, {}).get(setting, {})
        return {self._resolve(name): value for name, value in values.items()}

    def add(self, lang: str, kind: str, paths: Iterable[str | Path]) -> None:
        settings = self._settings(lang)
        for path in paths:
            full = full_path(path)
            known = {self._resolve(name): name for name in _names(settings, kind)}
            name = known.get(full, self._name(full))
            if kind in SINGLES:
                settings[kind] = name
            elif full not in known:
                settings.setdefault(kind, tomlkit.array().multiline(True)).append(name)

    def set_encoding(self, lang: str, path: Path, encoding: str) -> None:
        self._settings(lang).setdefault("encodings", tomlkit.table())[self._known_name(lang, path)] = encoding

    def set_columns(self, lang: str, path: Path, columns: Mapping[str, str]) -> None:
        chosen = self._settings(lang).setdefault("columns", tomlkit.table())
        chosen.setdefault(self._known_name(lang, path), tomlkit.inline_table()).update(columns)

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
                if source.kind in SINGLES:
                    del settings[source.kind]
                else:
                    settings[source.kind].remove(name)
            self._forget_unused(source.lang)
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

    def _forget_unused(self, lang: str) -> None:
        """Drop the settings of files that are no longer among the sources."""
        paths = [source.path for source in self.sources(lang)]
        for values in (self.languages[lang].get(setting, {}) for setting in PER_FILE):
            for name in [name for name in values if not any(map(self._resolve(name).is_relative_to, paths))]:
                del values[name]

    def _name(self, path: Path) -> str:
        return (path.relative_to(self.folder) if path.is_relative_to(self.folder) else path).as_posix()

    def _known_name(self, lang: str, path: Path) -> str:
        """The path as this file already writes it, if it does."""
        names = (name for key in (*PER_FILE, *LISTS, *SINGLES) for name in _names(self.languages[lang], key))
        return next((name for name in names if self._resolve(name) == path), self._name(path))

    def _resolve(self, name: str) -> Path:
        return full_path(self.folder / Path(name).expanduser())

    def _validate(self) -> None:
        settings = self.document.unwrap()
        found = settings.get("format", FORMAT)
        if isinstance(found, int):
            refuse_newer(self.folder / "genus.toml", found, FORMAT)
        _check_table(settings, {"format": int, "id": str, "languages": dict}, "")
        kinds: dict[str, type] = dict.fromkeys(LISTS, list) | dict.fromkeys((*SINGLES, "method"), str)
        kinds |= dict.fromkeys(PER_FILE, dict)
        for lang, table in settings.get("languages", {}).items():
            _check_table({lang: table}, {lang: dict}, "languages.")
            _check_table(table, kinds, f"languages.{lang}.")
            for name, chosen in table.get("columns", {}).items():
                _check_table({name: chosen}, {name: dict}, f"languages.{lang}.columns.")
                _check_table(chosen, dict.fromkeys(chosen, str), f"languages.{lang}.columns.{name}.")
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
