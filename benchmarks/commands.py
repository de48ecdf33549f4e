"""Runs `genus` as a user would."""

import subprocess
import sys
import time
from pathlib import Path


def command(project: Path, *arguments: object) -> list[str]:
    return [sys.executable, "-m", "genus", "--project", str(project), *map(str, arguments)]


def seconds(line: list[str], quiet: bool = True) -> float:
    """How long a command takes. It must succeed."""
    started = time.perf_counter()
    run = subprocess.run(line, capture_output=quiet, encoding="utf-8")
    if run.returncode:
        sys.exit(f"Failed: {' '.join(line)}\n{run.stderr or ''}")
    return time.perf_counter() - started
