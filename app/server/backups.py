"""A backup is a zip of Neo4j's own dump and the files that people edit. Its checksums reveal damage."""

import os
import re
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO
from zipfile import BadZipFile, ZipFile

from genus.errors import GenusError
from genus.progress import console, stage
from genus.server.control import ROOM_TO_START, Control, require_room
from genus.server.program import Program

DUMP = "neo4j.dump"
DUMP_SHARE = 0.5  # of the store's size, at most: a dump is compressed
NO_DECISIONS = re.compile(rb'\s*(\{"format": \d+\})?\s*')
PROJECT_FILE = re.compile(r"genus\.toml|decisions\.jsonl|senses/[\w-]+\.tsv")


def backup(control: Control, file: Path, project: Path | None, resume: bool) -> None:
    if file.exists():
        raise GenusError(f"{file} exists already. Give the backup a new name.")
    partial = file.with_name(f"{file.name}.partial")
    try:
        with partial.open("wb") as stream:
            _check_room(control, file)
            with _paused(control, resume) as staging, stage("Writing the backup"):
                failure = "Cannot dump the database. Check that the disk has room."
                control.program.admin(failure, "database", "dump", "neo4j", f"--to-path={staging}")
                _write_archive(stream, staging / DUMP, project)
        partial.rename(file)
    except OSError as error:
        raise GenusError(f"Cannot write {file}: {error.strerror}. Choose another place.") from error
    finally:
        if partial.exists():
            partial.unlink()


def _check_room(control: Control, file: Path) -> None:
    """The dump is written beside the store and then copied into the backup."""
    store = sum(path.stat().st_size for path in (control.data / "databases" / "neo4j").rglob("*"))
    dump = int(store * DUMP_SHARE)
    one_disk = control.home.stat().st_dev == file.parent.stat().st_dev
    outcome = "No backup was made, and the server was left as it was."
    require_room(control.home, ROOM_TO_START + dump * (2 if one_disk else 1), outcome)
    require_room(file.parent, dump, outcome)


@contextmanager
def _paused(control: Control, resume: bool) -> Iterator[Path]:
    """Community dumps only a stopped database. Yields a folder, cleared before the server resumes."""
    was_running = control.server.status() is not None
    if not was_running:
        control.start()  # a store that was not shut down cleanly must recover first
    staging = _emptied_staging(control)
    control.stop()
    try:
        yield staging
    finally:
        shutil.rmtree(staging)
        if was_running and resume:
            control.start()


def _write_archive(stream: BinaryIO, dump: Path, project: Path | None) -> None:
    with ZipFile(stream, "w", strict_timestamps=False) as archive:
        archive.write(dump, DUMP)
        if project:
            _add_project_files(archive, project)
    stream.flush()
    os.fsync(stream.fileno())


def _add_project_files(archive: ZipFile, project: Path) -> None:
    for path in sorted([*project.glob("*"), *project.glob("senses/*")]):
        if PROJECT_FILE.fullmatch(name := path.relative_to(project).as_posix()):
            archive.write(path, name)


def restore(control: Control, file: Path, project: Path | None) -> None:
    """Load the backup in a folder of its own. Only then does it take the database's place."""
    staging = _emptied_staging(control)
    failure = (
        f"{file} is not a whole backup from `genus db backup`, so nothing was changed. Try another copy."
    )
    try:
        with stage("Reading the backup"):
            try:
                with ZipFile(file) as archive:
                    names = list(filter(PROJECT_FILE.fullmatch, archive.namelist()))
                    archive.extractall(staging, [DUMP, *names])
            except (BadZipFile, KeyError, EOFError, RuntimeError, zlib.error) as error:
                raise GenusError(failure) from error
            except OSError as error:
                raise GenusError(f"Cannot unpack {file}: {error.strerror}. Nothing was changed.") from error
            (staging / "conf").mkdir()
            (staging / "conf" / "neo4j.conf").write_text("db.tx_log.preallocate=false\n", encoding="utf-8")
            program = Program(staging)
            program.admin(failure, "database", "load", "neo4j", f"--from-path={staging}")
            control.set_password(program)  # a dump holds no users
        control.stop()
        if project:
            _put_back(names, staging, project)
        shutil.rmtree(control.restored, ignore_errors=True)
        (staging / "data").rename(control.restored)
    finally:
        shutil.rmtree(staging)
    control.start()


def _put_back(names: list[str], staging: Path, project: Path) -> None:
    """A file that the project still has may hold newer work, so it stays unless it is empty."""
    for name in names:
        target = project / name
        if not target.exists() or NO_DECISIONS.fullmatch(target.read_bytes()):
            target.parent.mkdir(exist_ok=True)
            shutil.move(staging / name, target)
        elif target.read_bytes() != (staging / name).read_bytes():
            console.print(f"Kept your {name}, which differs from the backup's. `genus refresh` applies it.")


def _emptied_staging(control: Control) -> Path:
    staging = control.home / "staging"
    shutil.rmtree(staging, ignore_errors=True)
    staging.mkdir()
    return staging
