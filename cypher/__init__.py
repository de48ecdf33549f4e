"""Every query of Genus, one to a file."""

import json
import re
from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent


@cache
def statement(name: str) -> str:
    """The text of a query, named as in 'consensus/vote'."""
    return (FOLDER / f"{name}.cypher").read_text(encoding="utf-8")


def named_queries() -> dict[str, str]:
    """The queries that people may run by a short name, and their full names."""
    cookbook = {file.stem: f"cookbook/{file.stem}" for file in sorted(FOLDER.glob("cookbook/*.cypher"))}
    return cookbook | {"decide": "decide"}


def defaults(text: str) -> dict[str, Any]:
    """The values that a query's `// :param name => value` comments give."""
    return {
        name: value[1:-1] if value.startswith("'") else json.loads(value)
        for name, value in re.findall(
            r"""(?m)^// :param (\w+) => ('.*'|".*"|[\d.]+|true|false|null)\s*$""", text
        )
    }
