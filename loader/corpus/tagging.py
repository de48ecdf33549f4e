"""Tag corpus files into cached shards."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from importlib.metadata import version
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

from genus.errors import GenusError
from genus.loader.corpus import store
from genus.loader.corpus.shard import Shard, Tag
from genus.loader.corpus.store import ShardFile
from genus.loader.corpus.tagger import Tagger
from genus.loader.formats.passages import Passage, TextPassage
from genus.loader.read import read_corpus
from genus.loader.workers import Workers
from genus.progress import console, stage
from genus.storage.files import sweep, write_atomically
from genus.storage.hashing import content_hash, digest

SHARD_CHARACTERS = 6_000_000  # a shard closes with the passage that reaches this
TOKEN_CHARACTERS = 5
SLOW_BYTES = 300_000  # worth starting worker processes for, if spaCy is to tag them


@dataclass(frozen=True)
class Block:
    """The passages of one shard."""

    content: str | pl.DataFrame
    lines: NDArray[np.int32]  # of each paragraph or tagged sentence, from the block's first

    def key(self, tagger: Tagger) -> str:
        if isinstance(self.content, str):
            return digest(tagger.key, self.content, self.lines.tobytes())
        return digest(self.content.write_csv(), self.lines.tobytes())


def tag_corpus(
    files: list[Path], tagger: Tagger, cache: Path, workers: Workers, encodings: dict[Path, str] | None = None
) -> list[ShardFile]:
    """The shards of these files, in order. Only what the cache lacks is read and tagged."""
    folder, release = store.tagging_folder(cache), version("genus")
    encoding = {path: (encodings or {}).get(path, "utf-8") for path in files}
    lists = {
        path: folder
        / "files"
        / digest(content_hash(path, cache), "".join(path.suffixes), encoding[path], tagger.key, release)
        for path in files
    }
    shards = {path: _finished(lists[path], folder, path) for path in files}
    if unread := {path: encoding[path] for path in files if shards[path] is None}:
        for path, found in _tag_files(unread, tagger, folder, workers).items():
            shards[path] = found
            store.write_list(lists[path], found)
    corpus = [shard for path in files for shard in shards[path] or [] if shard.tokens]
    store.write_list(folder / "corpus.json", corpus)
    sweep(folder / "files", set(lists.values()))
    sweep(folder / "shards", {store.shard_path(folder, shard.key) for shard in corpus})
    return corpus


def _finished(listing: Path, folder: Path, source: Path) -> list[ShardFile] | None:
    shards = store.read_list(listing, folder)
    if shards is None or not all(store.shard_path(folder, shard.key).exists() for shard in shards):
        return None
    return [replace(shard, source=source) for shard in shards]


def _tag_files(
    encodings: dict[Path, str], tagger: Tagger, folder: Path, workers: Workers
) -> dict[Path, list[ShardFile]]:
    shards: dict[Path, list[ShardFile]] = {path: [] for path in encodings}
    awaited: deque[tuple[list[ShardFile], int]] = deque()
    total = sum(path.stat().st_size for path in encodings)

    def untagged(advance: Callable[[float], None]) -> Iterator[Block]:
        for path, encoding in encodings.items():
            position, skipped = 0, Counter[str]()
            stream = read_corpus(path, tagger.language, encoding, skipped=skipped)
            # spaCy is slow enough that each passage deserves a task, and a shard to resume from.
            for passages in _group(stream, bool(tagger.student)):
                block = _join(passages)
                key = block.key(tagger)
                shard = ShardFile(key, path, 0, int(passages[0].lines[0]), store.shard_path(folder, key))
                try:
                    shards[path].append(replace(shard, tokens=len(shard.load().tags)))
                except GenusError:  # not there yet, or damaged
                    awaited.append((shards[path], len(shards[path])))
                    shards[path].append(shard)
                    yield block
                advance(passages[-1].position - position)
                position = passages[-1].position
            report_skipped(path.name, skipped)

    with stage("Tagging the corpus", total) as advance:
        slow = not tagger.student and total > SLOW_BYTES
        for tokens, packed in workers.map(
            partial(_tag_block, tagger.portable()), untagged(advance), slow=slow
        ):
            listed, place = awaited.popleft()
            write_atomically(store.shard_path(folder, listed[place].key), packed)
            listed[place] = replace(listed[place], tokens=tokens)
    return shards


def report_skipped(name: str, skipped: Counter[str]) -> None:
    if skipped:
        console.print(f"{name}: skipped " + ", ".join(f"{n:,} ({why})" for why, n in skipped.most_common()))


def _group(passages: Iterable[Passage], join_text: bool) -> Iterator[list[Passage]]:
    group: list[Passage] = []
    size = 0
    for passage in passages:
        if not len(passage.lines):
            continue
        if group and (size >= SHARD_CHARACTERS or type(passage) is not type(group[0])):
            yield group
            group, size = [], 0
        group.append(passage)
        if isinstance(passage, TextPassage):
            size += len(passage.text) if join_text else SHARD_CHARACTERS
        else:
            size += TOKEN_CHARACTERS * len(passage.tokens)
    if group:
        yield group


def _join(passages: list[Passage]) -> Block:
    lines = np.concatenate([passage.lines for passage in passages])
    texts, tables, sentences = [], [], 0
    for passage in passages:
        if isinstance(passage, TextPassage):
            texts.append(passage.text)
        else:
            tables.append(passage.tokens.with_columns(pl.col("sentence") + sentences))
            sentences += len(passage.lines)
    return Block(pl.concat(tables) if tables else "\n".join(texts), (lines - lines[0]).astype(np.int32))


def _tag_block(tag: Callable[[list[str]], Shard], block: Block) -> tuple[int, bytes]:
    shard = tag(block.content.split("\n")) if isinstance(block.content, str) else _as_tagged(block.content)
    return len(shard.tags), store.pack(replace(shard, lines=block.lines[shard.lines]))


def _as_tagged(tokens: pl.DataFrame) -> Shard:
    """A file's own lemmas and tags. It does not say where the spaces were."""
    form = pl.col("form")
    return Shard.from_table(
        tokens.select(
            "form",
            "lemma",
            pl.col("tag").replace_strict({tag.name: tag.value for tag in Tag}, default=Tag.X.value),
            line="sentence",
            opens=pl.col("sentence").is_first_distinct(),
            glued=pl.col("bound")
            | form.is_in(list(".,;:!?)]"))
            | form.shift(fill_value="").is_in(list("([¿¡")),
        )
    )
