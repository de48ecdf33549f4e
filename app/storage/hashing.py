"""Keys that change when contents do."""

import hashlib
import time
from pathlib import Path

from genus.errors import GenusError
from genus.storage.files import write_atomically

SMALL_BYTES = 32_000  # such a file is hashed as quickly as a remembered hash is read
SETTLED_SECONDS = 2  # a file changed more recently could change again without its times showing it


def digest(*parts: str | bytes) -> str:
    hashed = hashlib.sha256()
    for part in parts:
        data = part.encode(errors="surrogatepass") if isinstance(part, str) else part
        hashed.update(len(data).to_bytes(8, "little"))
        hashed.update(data)
    return hashed.hexdigest()[:32]


def content_hash(path: Path, cache: Path) -> str:
    """A hash of a file's bytes, remembered in `cache` for as long as its size and times stay the same."""
    try:
        status = path.stat()
        if status.st_size < SMALL_BYTES:
            return hashlib.sha256(path.read_bytes()).hexdigest()[:32]
        memory = cache / "hashes" / digest(str(path.absolute()))
        stamp = f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino} ".encode()
        if memory.exists() and (known := memory.read_bytes()).startswith(stamp):
            return known.removeprefix(stamp).decode()
        settled = time.time() - status.st_ctime > SETTLED_SECONDS
        with path.open("rb") as file:
            found = hashlib.file_digest(file, "sha256").hexdigest()[:32]
    except OSError as error:
        raise GenusError(f"Cannot read {path}: {error.strerror}. Check its path and permissions.") from error
    if settled:
        write_atomically(memory, stamp + found.encode())
    return found
