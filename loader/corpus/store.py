"""The cache of tagged text on disk. It needs neither spaCy nor Numba."""

import io
import json
import zipfile
from bisect import bisect_right
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import zstandard

from genus.errors import GenusError
from genus.loader.corpus.shard import Shard
from genus.storage.files import write_atomically

FORMAT = 1  # raise it when the files change, or the tags that they would hold
GLUED = 0x80  # the bit of a stored tag that holds `Shard.glued`


@dataclass(frozen=True)
class ShardFile:
    key: str  # of the text and the tagger
    source: Path
    tokens: int
    first_line: int  # the source's line, from 1, that `Shard.lines` counts from
    stored: Path | bytes = field(repr=False)  # the contents themselves, on a Dask worker
    # In a shard of several files: each after `source`, with the value of `Shard.lines` at its first line.
    later_files: tuple[tuple[int, str], ...] = field(default=(), repr=False)

    def locate(self, line: int) -> tuple[Path, int]:
        """The file, and the line there from 1, of one of `Shard.lines`."""
        if passed := bisect_right(self.later_files, line, key=lambda file: file[0]):
            start, name = self.later_files[passed - 1]
            return Path(name), line - start + 1
        return self.source, self.first_line + line

    def reduce_with_contents(self) -> tuple[type, tuple[object, ...]]:
        """How to pickle it for a machine that lacks our disk."""
        return ShardFile, (self.key, self.source, self.tokens, self.first_line, self.read(), self.later_files)

    def read(self) -> bytes:
        return self.stored.read_bytes() if isinstance(self.stored, Path) else self.stored

    def load(self) -> Shard:
        words, forms, usual, unusual, tags, lengths, lines = self._parts(*_PARTS)
        ids = np.frombuffer(forms, np.uint8).reshape(4, -1).T.copy().view("<i4").ravel()
        marked = np.frombuffer(tags, np.uint8)
        return Shard(
            words.decode().split("\n")[:-1],
            ids,
            np.frombuffer(usual, "<i4")[ids] + np.frombuffer(unusual, "<i4"),
            marked & np.uint8(GLUED - 1),
            np.cumsum(np.frombuffer(lengths, "<i4"), dtype=np.int32),
            np.cumsum(np.frombuffer(lines, "<i4"), dtype=np.int32),
            marked >= GLUED,
        )

    def vocabulary(self) -> str:
        """Its forms and lemmas, each between two line ends. Much quicker than `load`."""
        return "\n" + self._parts("words")[0].decode()

    def _parts(self, *names: str) -> list[bytes]:
        try:
            with zipfile.ZipFile(
                self.stored if isinstance(self.stored, Path) else io.BytesIO(self.stored)
            ) as archive:
                return [zstandard.decompress(archive.read(name)) for name in names]
        except (FileNotFoundError, KeyError, zipfile.BadZipFile, zstandard.ZstdError) as error:
            place = (
                self.stored if isinstance(self.stored, Path) else f"{self.key}.shard in the project's cache"
            )
            raise GenusError(
                f"The tagged text of {self.source} is damaged or gone. Remove {place} and refresh."
            ) from error


_PARTS = "words", "forms", "usual", "unusual", "tags", "lengths", "lines"


def pack(shard: Shard) -> bytes:
    """A shard's file. Lemmas are kept as departures from each form's usual one, which compress to little."""
    usual = np.zeros(len(shard.vocabulary), "<i4")
    usual[shard.forms] = shard.lemmas
    parts = (
        "\n".join([*shard.vocabulary, ""]).encode(),
        shard.forms.astype("<i4").view(np.uint8).reshape(-1, 4).T.tobytes(),
        usual.tobytes(),
        (shard.lemmas - usual[shard.forms]).astype("<i4").tobytes(),
        (shard.tags if shard.glued is None else shard.tags | shard.glued * np.uint8(GLUED)).tobytes(),
        np.diff(shard.sentences, prepend=0).astype("<i4").tobytes(),
        np.diff(shard.lines, prepend=0).astype("<i4").tobytes(),
    )
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, part in zip(_PARTS, parts, strict=True):
            archive.writestr(zipfile.ZipInfo(name), zstandard.compress(part, 1))
    return packed.getvalue()


def tagging_folder(cache: Path) -> Path:
    """Where one language's cache keeps tagged text in the format of this release."""
    for other in (cache / "tagging").glob("v*"):
        if other.name[1:].isdecimal() and int(other.name[1:]) > FORMAT:
            raise GenusError(
                f"{other} was written by a newer Genus (this one's cache format is {FORMAT}). "
                "Upgrade Genus, or remove that folder to tag everything again."
            )
    return cache / "tagging" / f"v{FORMAT}"


def list_shards(cache: Path) -> list[ShardFile]:
    """The shards of the corpus that was last tagged into this cache."""
    folder = tagging_folder(cache)
    return read_list(folder / "corpus.json", folder) or []


def shard_path(folder: Path, key: str) -> Path:
    return folder / "shards" / f"{key}.shard"


def read_list(path: Path, folder: Path) -> list[ShardFile] | None:
    try:
        rows = json.loads(path.read_bytes())
    except (FileNotFoundError, ValueError):
        return None
    return [
        ShardFile(key, Path(source), size, line, shard_path(folder, key), tuple(map(tuple, later_files)))
        for key, source, size, line, *later_files in rows
    ]


def write_list(path: Path, shards: list[ShardFile]) -> None:
    rows = [
        (shard.key, str(shard.source), shard.tokens, shard.first_line, *shard.later_files) for shard in shards
    ]
    write_atomically(path, json.dumps(rows).encode())
