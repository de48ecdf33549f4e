"""A backup is a zip of Neo4j's own dump and the files that people edit. Its checksums reveal damage."""

import os
import re
import shutil
import zlib
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from genus.errors import GenusError
from genus.progress import console, stage
from genus.server.control import Control
from genus.server.program import Program

DUMP = "neo4j.dump"
PROJECT_FILE = re.compile(r"genus\.toml|decisions\.jsonl|senses/[\w-]+\.tsv")


def backup(control: Control, file: Path, project: Path | None) -> None:
    if file.exists():
        raise GenusError(f"{file} exists already. Give the backup a new name.")
    partial = file.with_name(f"{file.name}.partial")
    staging = _emptied_staging(control)
    try:
        with partial.open("wb") as stream:
            _dump(control, staging)
            with ZipFile(stream, "w", strict_timestamps=False) as archive:
                archive.write(staging / DUMP, DUMP)
                if project:
                    _add_project_files(archive, project)
            stream.flush()
            os.fsync(stream.fileno())
        partial.rename(file)
    except OSError as error:
        raise GenusError(f"Cannot write {file}: {error.strerror}. Choose another place.") from error
    finally:
        shutil.rmtree(staging)
        if partial.exists():
            partial.unlink()


def _add_project_files(archive: ZipFile, project: Path) -> None:
    for path in sorted([*project.glob("*"), *project.glob("senses/*")]):
        if PROJECT_FILE.fullmatch(name := path.relative_to(project).as_posix()):
            archive.write(path, name)


def _dump(control: Control, folder: Path) -> None:
    was_running = control.server.status() is not None
    if not was_running:
        control.start()  # a store that was not shut down cleanly must recover first
    control.stop()  # Community dumps only a stopped database
    try:
        with stage("Writing the backup"):
            failure = "Cannot dump the database. Check that the disk has room."
            control.program.admin(failure, "database", "dump", "neo4j", f"--to-path={folder}")
    finally:
        if was_running:
            control.start()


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
    """A file that the project still has may hold newer work, so it stays."""
    for name in names:
        target = project / name
        if not target.exists():
            target.parent.mkdir(exist_ok=True)
            shutil.move(staging / name, target)
        elif target.read_bytes() != (staging / name).read_bytes():
            console.print(f"Kept your {name}, which differs from the backup's. `genus refresh` applies it.")


def _emptied_staging(control: Control) -> Path:
    staging = control.home / "staging"
    shutil.rmtree(staging, ignore_errors=True)
    staging.mkdir()
    return staging
