"""Run Neo4j's Java programs: the server and its admin tool."""

import os
import re
import subprocess
import sys
from functools import cached_property
from pathlib import Path

from genus.errors import GenusError
from genus.loader.downloads import cache_folder, cached
from genus.progress import stage
from genus.server.browser import browser_folder
from genus.server.jars import fingerprint, jar_folder
from genus.server.java import Java, find_java
from genus.server.process import ENTRY_POINT

FLAGS = (
    "-XX:+UseParallelGC",
    "-XX:-OmitStackTraceInFastThrow",
    "-XX:+UnlockExperimentalVMOptions",
    "-XX:+TrustFinalNonStaticFields",
    "-XX:+DisableExplicitGC",
    "-Djdk.nio.maxCachedBufferSize=1024",
    "-Dio.netty.tryReflectionSetAccessible=true",
    "-Dlog4j2.disable.jmx=true",
    "-Dfile.encoding=UTF-8",
    "--add-opens=java.base/java.nio=ALL-UNNAMED",
    "--add-opens=java.base/java.io=ALL-UNNAMED",
    "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
)


class Program:
    def __init__(self, home: Path) -> None:
        self.home = home
        self._log = home / "logs" / "console.log"
        self._class_list = home / "classes.list"

    def install(self) -> None:
        """Fetch whatever is missing."""
        _ = self._java, browser_folder()

    def launch(self) -> int:
        """Start the server, detached from this process and its terminal, and give its process id."""
        command = [
            *self._command(f"{self._jars}{os.pathsep}{browser_folder()}"),
            *([] if self._archive_folder.exists() else [f"-XX:DumpLoadedClassList={self._class_list.name}"]),
            ENTRY_POINT,
            f"--home-dir={self.home}",
            f"--config-dir={self.home / 'conf'}",
            "--console-mode",
        ]
        self._log.parent.mkdir(exist_ok=True)
        with self._log.open("wb") as log:
            process = subprocess.Popen(
                command,
                cwd=self.home,
                env=_environment(self.home),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),  # a console of its own, for Ctrl-C
            )
        process.returncode = 0  # it is meant to outlive this object
        return process.pid

    def output(self) -> str:
        return self._log.read_text(encoding="utf-8", errors="replace")

    def admin(self, failure: str, *arguments: str) -> None:
        """Run `neo4j-admin`. If it fails, the error is `failure` and the tool's last words."""
        result = subprocess.run(
            [*self._command(self._jars), "-XX:TieredStopAtLevel=1", "org.neo4j.cli.AdminTool", *arguments],
            cwd=self.home,
            env=_environment(self.home),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
            check=False,
        )
        if result.returncode:
            lines = [
                line for line in result.stderr.splitlines() if line[:1].strip() and "--verbose" not in line
            ]
            raise GenusError(f"{failure} (Neo4j says: {lines[-1] if lines else 'nothing'})")

    def archive_classes(self) -> None:
        """Turn the classes that a first run loaded into an archive that speeds up all later starts.

        Java checks an archive against its own build and the jars, and ignores one that does not match.
        """
        if self._class_list.exists():
            cached(self._archive_folder.name, self._dump_classes)
            self._class_list.unlink()

    def _dump_classes(self, folder: Path) -> None:
        # Java refuses a list with a line over 4,096 bytes, or one cut short by a kill.
        lines = self._class_list.read_bytes().split(b"\n")[:-1]
        self._class_list.write_bytes(b"".join(line + b"\n" for line in lines if len(line) < 4000))
        archive = folder / "neo4j.jsa"
        options = ["-Xshare:dump", f"-XX:SharedClassListFile={self._class_list}", "-cp", self._jars]
        with stage("Making Neo4j's later starts quicker (once only)"):
            command = [self._java.program, *options, f"-XX:SharedArchiveFile={archive}"]
            if subprocess.run(command, env=_environment(self.home), capture_output=True).returncode:
                archive.unlink(missing_ok=True)

    def _command(self, class_path: str) -> list[str]:
        archive = self._archive_folder / "neo4j.jsa"
        sharing = [f"-XX:SharedArchiveFile={archive}", "-Xlog:cds=off"] if archive.exists() else []
        heap = os.environ.get("GENUS_HEAP") or "2g"
        if not re.fullmatch(r"[1-9][0-9]*[gGmM]", heap):
            raise GenusError(f"GENUS_HEAP is {heap!r}. Write a size such as 4g or 1500m.")
        return [self._java.program, *FLAGS, *sharing, f"-Xmx{heap}", "-cp", class_path]

    @cached_property
    def _java(self) -> Java:
        return find_java()

    @property
    def _jars(self) -> str:
        return str(jar_folder() / "lib" / "*")

    @property
    def _archive_folder(self) -> Path:
        return cache_folder() / f"classes-{fingerprint(self._java.version, self._jars)}"


def _environment(home: Path) -> dict[str, str]:
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("NEO4J_")}
    # In an ASCII locale Java cannot open a path with accents.
    locale = {"LC_ALL": "C.UTF-8"} if sys.platform == "linux" else {}
    return inherited | locale | {"NEO4J_HOME": str(home), "NEO4J_CONF": str(home / "conf")}
