"""Everything that Genus stores carries the version of its format."""

from genus.errors import GenusError


def refuse_newer(what: object, found: int, known: int) -> None:
    if found > known:
        raise GenusError(f"{what} has format {found}, and this Genus knows only {known}. Upgrade Genus.")
