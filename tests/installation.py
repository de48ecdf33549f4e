"""The tests import the installed Genus, so it must be the same as the files of this repository."""

import filecmp
import tomllib
from importlib.util import find_spec
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SETUP = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["setuptools"]
SHIPPED = ["**/*.py", *SETUP["package-data"]["*"]]
CURE = (
    "Install it again, as docs/contributing.md says:\n"
    '  python -m pip install -e ".[test,lint]" --config-settings editable_mode=strict'
)


def refuse_stale_copy():
    for package, folder in SETUP["package-dir"].items():
        if (spec := find_spec(package)) is None or spec.origin is None:
            raise pytest.UsageError(f"{package} is not installed. {CURE}")
        if stale := differing_files(ROOT / folder, Path(spec.origin).parent):
            raise pytest.UsageError(f"The installed Genus differs from {folder}/{stale[0]}. {CURE}")


def differing_files(source, installed):
    """Those that were changed, added or removed since the installation."""
    names = _shipped_files(source) | _shipped_files(installed)
    _, changed, on_one_side = filecmp.cmpfiles(source, installed, names, shallow=False)
    return sorted(changed + on_one_side)


def _shipped_files(folder):
    """Without the packages that are installed inside `genus` but have source folders of their own."""
    names = {file.relative_to(folder) for pattern in SHIPPED for file in folder.glob(pattern)}
    return {
        name.as_posix()
        for name in names
        if f"genus.{name.parts[0]}" not in SETUP["package-dir"] and not name.name.startswith(".")
    }
