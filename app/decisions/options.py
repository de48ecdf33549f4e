"""What every call that decides may be given."""

from collections.abc import Collection
from typing import TypedDict


class Options(TypedDict, total=False):
    lang: str | None
    by: str | None  # by default GENUS_USER, or the login name
    note: str
    dry_run: bool  # only count what would move
    overrule: bool | Collection[str]  # replace or undo other people's decisions: any, or those with these ids
    key: str  # a request that is sent again with the same key is recorded once
