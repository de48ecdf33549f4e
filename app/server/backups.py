"""Dump and load the private database. Neo4j Community can do either only while it is stopped."""

import os
import shutil
from pathlib import Path

from genus.errors import GenusError
from genus.progress import stage
from genus.server.control import Control
from genus.server.program import Program


def backup(control: Control, file: Path) -> None:
    if file.exists():
        raise GenusError(f"{file} exists already. Give the backup a new name.")
    partial = file.with_name(f"{file.name}.partial")
    try:
        stream = partial.open("wb")
    except OSError as error:
        raise GenusError(f"Cannot write {file}: {error.strerror}. Choose another place.") from error
    was_running = control.server.status() is not None
    try:
        with stream:
            if not was_running:
                control.start()  # a store that was not shut down cleanly must recover first
            control.stop()
            with stage("Writing the backup"):
                failure = f"Cannot write {file}. Check that its disk has room."
                control.program.admin(failure, "database", "dump", "neo4j", "--to-stdout", stdout=stream)
                os.fsync(stream.fileno())
        partial.rename(file)
    finally:
        partial.unlink(missing_ok=True)
        if was_running:
            control.start()


def restore(control: Control, file: Path) -> None:
    """Load and check the backup in a folder of its own. Only then does it take the database's place."""
    staging = control.home / "restoring"
    shutil.rmtree(staging, ignore_errors=True)
    try:
        _load(file, staging)
        control.set_password(Program(staging))  # a backup holds no users
        control.stop()
        shutil.rmtree(control.restored, ignore_errors=True)
        (staging / "data").rename(control.restored)
    finally:
        shutil.rmtree(staging, ignore_errors=True)
    control.start()


def _load(file: Path, staging: Path) -> None:
    try:
        stream = file.open("rb")
    except OSError as error:
        raise GenusError(
            f"Cannot read {file}: {error.strerror}. Give a file from `genus db backup`."
        ) from error
    failure = f"{file} is not a whole Neo4j backup, so nothing was changed. Try another copy."
    with stream, stage("Checking the backup"):
        (staging / "conf").mkdir(parents=True)
        (staging / "conf" / "neo4j.conf").write_text("db.tx_log.preallocate=false\n", encoding="utf-8")
        program = Program(staging)
        program.admin(failure, "database", "load", "neo4j", "--from-stdin", stdin=stream)
        program.admin(failure, "database", "check", "neo4j")
