"""Turn "headword: definition" into vectors, and keep them by text."""

import io
import os
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

from genus.models.pretrained import encoder_folder
from genus.progress import stage
from genus.storage.files import sweep, write_atomically
from genus.storage.hashing import digest

FORMAT = 1  # raise it when the same text would get other vectors
WIDTH = 384
HEADWORD, GENUS_END, DEFINITION = range(3)  # the parts of a text that get a vector
HEADWORD_TOKENS, DEFINITION_TOKENS, GENUS_TOKENS = 8, 28, 8
LONGEST_READ = 400  # characters
TOKENS_AT_ONCE = 200  # small batches stay in the processor's cache
TEXTS_IN_FILE = 20_000

States = NDArray[np.int8]  # texts by parts by WIDTH; only a vector's direction counts


class Encoder:
    """`genus_last` is for languages whose definitions end with their genus."""

    def __init__(self, name: str, cache: Path, genus_last: bool = False) -> None:
        self.name, self.genus_last = name, genus_last
        self.folder = cache / f"{name}-{'last' if genus_last else 'first'}-v{FORMAT}"

    def encode(self, headwords: pl.Series, definitions: pl.Series) -> States:
        """An empty definition stands for the word alone."""
        texts = pl.DataFrame({"headword": headwords, "definition": definitions})
        keys = [xxh3_64_intdigest(f"{word}\t{text}".encode()) for word, text in texts.iter_rows()]
        texts = texts.with_columns(key=pl.Series(keys, dtype=pl.UInt64)).with_row_index("row")
        states = np.zeros((len(texts), 3, WIDTH), np.int8)
        found = np.zeros(len(texts), bool)

        def fill(kept: pl.DataFrame) -> bool:
            wanted = texts.select("row", "key").join(kept, on="key")
            states[wanted["row"]] = wanted["states"].to_numpy().reshape(-1, 3, WIDTH)
            found[wanted["row"]] = True
            return not wanted.is_empty()

        used = {file for file in self.folder.glob("*.arrow") if fill(_read(file))}
        sweep(self.folder, used)
        missing = texts.filter(~found).unique("key", maintain_order=True)
        if len(missing):
            with stage("Encoding definitions", len(missing)) as advance:
                for some in missing.iter_slices(TEXTS_IN_FILE):
                    fresh = some.select("key", states=self._run(some).reshape(len(some), -1))
                    self._keep(fresh)
                    fill(fresh)
                    advance(len(some))
        return states

    def _keep(self, vectors: pl.DataFrame) -> None:
        vectors.write_ipc(contents := io.BytesIO())
        write_atomically(self.folder / f"{digest(contents.getvalue())}.arrow", contents.getvalue())

    def _run(self, texts: pl.DataFrame) -> States:
        tokenizer, model = _load(self.name)

        def tokens(column: str) -> list[list[int]]:
            found = tokenizer.encode_batch(
                texts[column].str.head(LONGEST_READ).to_list(),
                add_special_tokens=False,
                padding=None,
                truncation=None,
            )
            return [one.ids for one in found]

        start, *colon, end = tokenizer.encode(":", padding=None).ids
        kept = slice(-DEFINITION_TOKENS, None) if self.genus_last else slice(DEFINITION_TOKENS)
        headwords = [ids[:HEADWORD_TOKENS] or colon for ids in tokens("headword")]
        definitions = [ids[kept] for ids in tokens("definition")]
        sequences = [
            [start, *word, *(colon if text else []), *text, end]
            for word, text in zip(headwords, definitions, strict=True)
        ]
        sizes = np.array([[len(word), len(text)] for word, text in zip(headwords, definitions, strict=True)])
        states = np.zeros((len(texts), 3, WIDTH), np.int8)

        def run(rows: list[int]) -> None:
            hidden = np.asarray(model.forward_batch([sequences[row] for row in rows]).last_hidden_state)
            sums = self._parts(sizes[rows], hidden.shape[1]) @ hidden
            states[rows] = np.rint(127 * sums / np.abs(sums).max(axis=2, keepdims=True))

        with ThreadPoolExecutor(model.num_encoders + 1) as threads:
            list(threads.map(run, _batches(sequences)))
        return states

    def _parts(self, sizes: NDArray[Any], length: int) -> NDArray[np.float32]:
        """Texts by parts by tokens: 1 where the token is in the part. A word alone is all three parts."""
        place, end = np.arange(length), length - 1
        headword = (place >= 1) & (place <= sizes[:, :1])
        start = end - sizes[:, 1:]
        definition = np.where(start < end, (place >= start) & (place < end), headword)
        near_genus = place >= end - GENUS_TOKENS if self.genus_last else place < start + GENUS_TOKENS
        return np.stack([headword, definition & near_genus, definition], axis=1).astype(np.float32)


def _batches(sequences: list[list[int]]) -> list[list[int]]:
    """The rows in groups of one length. Without padding, no text's vectors depend on its neighbours."""
    by_length = defaultdict(list)
    for row, sequence in enumerate(sequences):
        by_length[len(sequence)].append(row)
    return [
        rows[start : start + TOKENS_AT_ONCE // length]
        for length, rows in by_length.items()
        for start in range(0, len(rows), TOKENS_AT_ONCE // length)
    ]


def _read(file: Path) -> pl.DataFrame:
    """A file is named by its contents, so a damaged one is known, and counts as empty."""
    contents = file.read_bytes()
    if digest(contents) == file.stem:
        return pl.read_ipc(contents)
    return pl.DataFrame(schema={"key": pl.UInt64, "states": pl.Array(pl.Int8, 3 * WIDTH)})


@cache
def _load(name: str) -> tuple[Any, Any]:
    import ctranslate2
    from tokenizers import Tokenizer

    folder = encoder_folder(name)
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()
    cores = os.cpu_count() or 1
    return tokenizer, ctranslate2.Encoder(
        str(folder), compute_type="int8", inter_threads=cores, intra_threads=1
    )
