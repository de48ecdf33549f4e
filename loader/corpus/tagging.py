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
from genus.loader.corpus.bundles import bundle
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
SPACY_SHARD_CHARACTERS = 300_000  # spaCy is slow, so its tasks are small, and so is the work lost in a crash
TOKEN_CHARACTERS = 5
SLOW_BYTES = 300_000  # worth starting worker processes for, if spaCy is to tag them
Excerpt = tuple[Path, Passage]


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
    """The shards of these files. Only what the cache lacks is read and tagged."""
    folder, release = store.tagging_folder(cache), version("genus")
    encodings = encodings or {}
    hashes = {path: content_hash(path, cache) for path in files}

    def listing(paths: list[Path]) -> Path:
        """A file on its own is known by its content, whatever its name."""
        names = map(str, paths) if len(paths) > 1 else ["".join(paths[0].suffixes)]
        contents = (hashes[path] + encodings.get(path, "utf-8") for path in paths)
        return folder / "files" / digest(*contents, *names, tagger.key, release)

    bundles = bundle(hashes, _shard_characters(tagger))
    listings = [listing(paths) for paths in bundles]
    shards = [_finished(listed, folder, paths) for listed, paths in zip(listings, bundles, strict=True)]
    if unread := [place for place, found in enumerate(shards) if found is None]:
        tagged = _tag_bundles([bundles[place] for place in unread], encodings, tagger, folder, workers)
        for place, found in zip(unread, tagged, strict=True):
            shards[place] = found
            store.write_list(listings[place], found)
    corpus = [shard for found in shards for shard in found or [] if shard.tokens]
    store.write_list(folder / "corpus.json", corpus)
    sweep(folder / "files", set(listings))
    sweep(folder / "shards", {store.shard_path(folder, shard.key) for shard in corpus})
    return corpus


def _shard_characters(tagger: Tagger) -> int:
    return SHARD_CHARACTERS if tagger.student else SPACY_SHARD_CHARACTERS


def _finished(listing: Path, folder: Path, paths: list[Path]) -> list[ShardFile] | None:
    shards = store.read_list(listing, folder)
    if shards is None or not all(store.shard_path(folder, shard.key).exists() for shard in shards):
        return None
    return shards if len(paths) > 1 else [replace(shard, source=paths[0]) for shard in shards]


def _tag_bundles(
    bundles: list[list[Path]], encodings: dict[Path, str], tagger: Tagger, folder: Path, workers: Workers
) -> list[list[ShardFile]]:
    shards: list[list[ShardFile]] = [[] for _ in bundles]
    awaited: deque[tuple[list[ShardFile], int]] = deque()
    total = sum(path.stat().st_size for paths in bundles for path in paths)

    def read(paths: list[Path], advance: Callable[[float], None]) -> Iterator[Excerpt]:
        for path in paths:
            position, skipped = 0, Counter[str]()
            for passage in read_corpus(path, tagger.language, encodings.get(path, "utf-8"), skipped=skipped):
                if len(passage.lines):
                    yield path, passage
                advance(passage.position - position)
                position = passage.position
            report_skipped(path.name, skipped)

    def untagged(advance: Callable[[float], None]) -> Iterator[Block]:
        for paths, listed in zip(bundles, shards, strict=True):
            for excerpts in _group(read(paths, advance), _shard_characters(tagger)):
                block, later_files = _join(excerpts)
                key, (path, first) = block.key(tagger), excerpts[0]
                shard = ShardFile(
                    key, path, 0, int(first.lines[0]), store.shard_path(folder, key), later_files
                )
                try:
                    listed.append(replace(shard, tokens=len(shard.load().tags)))
                except GenusError:  # not there yet, or damaged
                    awaited.append((listed, len(listed)))
                    listed.append(shard)
                    yield block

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


def _group(excerpts: Iterable[Excerpt], text_characters: int) -> Iterator[list[Excerpt]]:
    group: list[Excerpt] = []
    filled = 0.0  # the share of a shard
    for path, passage in excerpts:
        if group and (filled >= 1 or type(passage) is not type(group[0][1])):
            yield group
            group, filled = [], 0
        group.append((path, passage))
        if isinstance(passage, TextPassage):
            filled += len(passage.text) / text_characters
        else:
            filled += TOKEN_CHARACTERS * len(passage.tokens) / SHARD_CHARACTERS
    if group:
        yield group


def _join(excerpts: list[Excerpt]) -> tuple[Block, tuple[tuple[int, str], ...]]:
    """The block, whose lines are counted on from file to file, and where each file after the first starts."""
    current, first = excerpts[0]
    offset = -int(first.lines[0])
    lines: list[NDArray[np.int64]] = []
    texts, tables, later_files, sentences = [], [], [], 0
    for path, passage in excerpts:
        if path != current:
            current, offset = path, int(lines[-1][-1])
            later_files.append((offset + 1, str(path)))
        lines.append(passage.lines + offset)
        if isinstance(passage, TextPassage):
            texts.append(passage.text)
        else:
            tables.append(passage.tokens.with_columns(pl.col("sentence") + sentences))
            sentences += len(passage.lines)
    content = pl.concat(tables) if tables else "\n".join(texts)
    return Block(content, np.concatenate(lines).astype(np.int32)), tuple(later_files)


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
