"""A language is a folder of data files."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from genus.errors import GenusError

SHIPPED = Path(__file__).parent / "languages"


@dataclass(frozen=True)
class Language:
    code: str
    name: str
    spacy_model: str
    folder: Path

    def data(self, name: str) -> dict[str, Any]:
        """The contents of `name`.toml, or nothing when the language has no such file."""
        return _read_toml(self.folder / f"{name}.toml")


def load_language(code: str, project: Path | None = None) -> Language:
    """Find a language in the project's own `languages` folder, else among the shipped ones."""
    roots = [SHIPPED] if project is None else [SHIPPED, project / "languages"]
    folders = {file.parent.name: file.parent for root in roots for file in root.glob("*/language.toml")}
    folder = folders.get(code.lower())
    if folder is None:
        raise GenusError(
            f"Unknown language {code!r}. Use one of {', '.join(sorted(folders))}, "
            "or add a folder for it as docs/languages.md describes."
        )
    settings = _read_toml(folder / "language.toml")
    if missing := {"name", "spacy_model"} - settings.keys():
        raise GenusError(f"{folder / 'language.toml'}: add a value for {' and '.join(sorted(missing))}.")
    return Language(folder.name, settings["name"], settings["spacy_model"], folder)


def _read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig")) if path.exists() else {}
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise GenusError(f"{path}: {error}. Mend it and save it as UTF-8 TOML.") from error
