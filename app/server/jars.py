"""Fetch Neo4j and its Browser from Maven Central, as jars.tsv lists them."""

import csv
import hashlib
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from genus.errors import GenusError
from genus.loader.downloads import cached
from genus.progress import stage

JARS = Path(__file__).with_name("jars.tsv")


def fingerprint(*texts: str) -> str:
    """A short name for a folder that depends on these texts."""
    return hashlib.sha256(repr(texts).encode()).hexdigest()[:12]


def jar_folder() -> Path:
    """A folder with the server's jars in `lib`, and `browser.jar`."""
    return cached(f"neo4j-{fingerprint(JARS.read_text(encoding='utf-8'))}", _fetch_all)


def _fetch_all(folder: Path) -> None:
    jars = list(csv.DictReader(JARS.read_text(encoding="utf-8").splitlines(), delimiter="\t"))
    (folder / "lib").mkdir()
    with stage("Fetching Neo4j (140 MB)", len(jars)) as advance, ThreadPoolExecutor(4) as pool:
        for _ in pool.map(partial(fetch_jar, folder=folder), jars):
            advance(1)
    shutil.rmtree(folder / "maven")


def fetch_jar(jar: dict[str, str], folder: Path) -> None:
    from jgo.maven import MavenContext

    mirror = os.environ.get("GENUS_MAVEN_MIRROR")
    repositories = {"mirror": mirror.rstrip("/")} if mirror else None
    maven = MavenContext(repo_cache=folder / "maven", local_repos=[], remote_repos=repositories, timeout=60)
    release = maven.project(jar["group"], jar["artifact"]).at_version(jar["version"])
    try:
        file = release.artifact(classifier=jar["classifier"]).resolve()
    except (OSError, RuntimeError) as error:
        raise GenusError(
            f"Cannot fetch {jar['artifact']}, a part of Neo4j: {error}. "
            "Check the network, or set GENUS_MAVEN_MIRROR to the address of a Maven mirror."
        ) from error
    if hashlib.sha256(file.read_bytes()).hexdigest() != jar["sha256"]:
        raise GenusError(
            f"{file.name} arrived with a wrong checksum. Try again, or use another Maven mirror."
        )
    file.rename(folder / "browser.jar" if jar["artifact"] == "neo4j-browser" else folder / "lib" / file.name)
