"""Many small files are tagged and counted together, since each shard has a cost of its own."""

from pathlib import Path

SMALL_BYTES = 250_000
FEW_FILES = 20  # so many small ones are still kept apart


def bundle(hashes: dict[Path, str], usual_bytes: int) -> list[list[Path]]:
    """The files in groups of about this size. `hashes` are those of their contents.

    A file's own hash says whether it ends a group, so adding or removing one leaves other groups alone."""
    sizes = {path: path.stat().st_size for path in hashes}
    if sum(size < SMALL_BYTES for size in sizes.values()) <= FEW_FILES:
        return [[path] for path in hashes]
    bundles = [[path] for path, size in sizes.items() if size >= SMALL_BYTES]
    current: list[Path] = []
    filled = 0
    for path, size in sizes.items():
        if size < SMALL_BYTES:
            current.append(path)
            filled += size
            lot = int(hashes[path][:8], 16) / 16**8
            if lot < size / usual_bytes or filled > 4 * usual_bytes:
                bundles.append(current)
                current, filled = [], 0
    return [*bundles, current] if current else bundles
