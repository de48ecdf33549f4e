"""A language is a folder of data files."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from genus.errors import GenusError

SHIPPED = Path(__file__).parent / "languages"
PIPELINES = SHIPPED / "pipelines.toml"


@dataclass(frozen=True)
class Language:
    code: str
    name: str
    spacy_model: str
    folder: Path  # it need not exist
    own_folder: Path | None = None  # the project's; its files replace those of the same name

    def file(self, name: str) -> Path:
        own = self.own_folder and self.own_folder / name
        return own if own and own.exists() else self.folder / name

    def data(self, name: str) -> dict[str, Any]:
        """The contents of `name`.toml, which may be missing."""
        usual = _read_toml(PIPELINES).get(self.code, {}).get("grammar", {}) if name == "definitions" else {}
        return {**usual, **_read_toml(self.file(f"{name}.toml"))}


def load_language(code: str, project: Path | None = None) -> Language:
    """Find a language in the project's own `languages` folder, else among the shipped ones."""
    roots = [SHIPPED] if project is None else [SHIPPED, project / "languages"]
    folders = {file.parent.name: file.parent for root in roots for file in root.glob("*/language.toml")}
    pipelines, code = _read_toml(PIPELINES), code.lower()
    if code not in folders.keys() | pipelines.keys():
        raise GenusError(
            f"Unknown language {code!r}. Use one of {', '.join(sorted(folders.keys() | pipelines.keys()))}, "
            "or add a folder for it as docs/languages.md describes."
        )
    own = project / "languages" / code if project else None
    folder = folders.get(code, SHIPPED / code)
    settings = pipelines.get(code, {}) | _read_toml(folder / "language.toml")
    if missing := {"name", "spacy_model"} - settings.keys():
        raise GenusError(f"{folder / 'language.toml'}: add a value for {' and '.join(sorted(missing))}.")
    return Language(code, settings["name"], settings["spacy_model"], folder, own)


def _read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig")) if path.exists() else {}
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise GenusError(f"{path}: {error}. Mend it and save it as UTF-8 TOML.") from error
