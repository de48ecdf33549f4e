"""Find a Java that Neo4j supports, fetching one from conda-forge when there is none."""

import asyncio
import os
import re
import shutil
import subprocess
from pathlib import Path
from typing import NamedTuple

from genus.errors import GenusError
from genus.loader.downloads import cache_folder, cached
from genus.progress import stage

SUPPORTED = re.compile(r'version "(17|21)[."].*\n.*')  # the second line names the build


class Java(NamedTuple):
    program: str
    version: str


def find_java() -> Java:
    """The one in JAVA_HOME, else on PATH, else our own."""
    home = os.environ.get("JAVA_HOME")
    if java := (home and _supported(Path(home, "bin"))) or _supported(None):
        return java
    prefix = cached("openjdk-21", _fetch)
    if java := _supported(prefix / "lib/jvm/bin") or _supported(prefix / "Library/lib/jvm/bin"):
        return java
    raise GenusError(f"The Java in {prefix} does not run here. Install Java 17 or 21 and set JAVA_HOME.")


def _supported(folder: Path | None) -> Java | None:
    if not (program := shutil.which("java", path=folder)):
        return None
    try:
        answer = subprocess.run([program, "-version"], capture_output=True, text=True, errors="replace")
    except OSError:
        return None
    version = SUPPORTED.search(answer.stderr)
    return Java(str(Path(program).absolute()), version[0]) if version else None


def _fetch(prefix: Path) -> None:
    with stage("Fetching Java (240 MB)"):
        try:
            asyncio.run(_install(prefix))
        except Exception as error:  # rattler's errors share no base class
            raise GenusError(
                f"Cannot fetch Java from conda-forge: {error}. Check the network, or install Java 17 or 21."
            ) from error


async def _install(prefix: Path) -> None:
    from rattler import Gateway, VirtualPackage, install, solve

    gateway = Gateway(cache_dir=cache_folder() / "conda-index")
    records = await solve(["conda-forge"], ["openjdk=21"], gateway, virtual_packages=VirtualPackage.detect())
    packages = prefix / "packages"  # rattler checks each one's SHA-256
    await install(records, prefix, cache_dir=packages, show_progress=False)
    shutil.rmtree(packages)
