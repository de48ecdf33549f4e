"""Everything that Genus stores carries the version of its format."""

from pathlib import Path

from genus.errors import GenusError
from genus.storage.files import write_atomically

CACHE_FORMAT = 1


def refuse_newer(what: object, found: int, known: int) -> None:
    if found > known:
        raise GenusError(f"{what} has format {found}, and this Genus knows only {known}. Upgrade Genus.")


def check_cache_format(root: Path) -> None:
    file = root / "format"
    found = file.read_bytes().strip() if file.exists() else b""
    if not found.isdigit():
        write_atomically(file, b"%d\n" % CACHE_FORMAT)
    else:
        refuse_newer(f"The cache in {root}", int(found), CACHE_FORMAT)
