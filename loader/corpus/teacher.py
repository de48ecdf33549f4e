"""Tagging with spaCy, whose answers are cached text by text."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from genus.loader.corpus.morphemes import split_morphemes
from genus.loader.corpus.shard import Shard, Tag
from genus.loader.corpus.text import sentence_openings, to_characters
from genus.loader.spacy_models import SERIES, model_folder
from genus.loader.workers import Workers
from genus.progress import stage
from genus.storage.files import sweep, write_atomically
from genus.storage.hashing import digest

if TYPE_CHECKING:
    from spacy.language import Language as Pipeline
    from spacy.tokens import Token

TASK_CHARACTERS = 100_000
SAVE_EVERY_TASKS = 10
# spaCy's memory grows with a text's length, and its tokeniser is quadratic in a run of marks.
PIECE = re.compile(r"(?=\S)(?:.{1,4000}$|.{1,4000}[.!?](?=\s)|.{1,4000}(?=\s)|.{1,4000})", re.DOTALL)
ENDLESS = re.compile(r"(?<!\S)\S{200,}")
TOKENS = pl.Schema(
    {
        "line": pl.Int32(),  # the index of the token's text
        "start": pl.Int32(),  # its first character there
        "form": pl.String(),
        "lemma": pl.String(),
        "tag": pl.UInt8(),
        "glued": pl.Boolean(),
    }
)


@lru_cache(maxsize=1)
def load_pipeline(model: str) -> "Pipeline":
    import spacy

    pipeline = spacy.load(model_folder(model), exclude=["parser", "ner", "senter"])
    tokenizer, is_token = pipeline.tokenizer, getattr(pipeline.tokenizer, "token_match", None)
    if hasattr(tokenizer, "token_match"):
        tokenizer.token_match = lambda run: ENDLESS.match(run) or (is_token and is_token(run))
    return pipeline


@dataclass(frozen=True)
class Teacher:
    model: str
    morphemes: dict[str, str]  # that table of tagging.toml, which most languages lack

    @property
    def key(self) -> str:
        return digest(self.model, SERIES, repr(self.morphemes))

    def tag(self, texts: list[str]) -> Shard:
        return Shard.from_table(self.run(texts))

    def run(self, texts: list[str]) -> pl.DataFrame:
        """TOKENS, and `opens` where a sentence does."""
        pieces = [(line, piece) for line, text in enumerate(texts) for piece in PIECE.finditer(text)]
        docs = load_pipeline(self.model).pipe((piece[0] for _, piece in pieces), batch_size=32)
        rows = []
        for (line, piece), doc in zip(pieces, docs, strict=True):
            for token in doc:
                start = piece.start() + token.idx
                glued = start > 0 and not piece.string[start - 1].isspace()
                for form, lemma, tag in self._parts(token):
                    rows.append((line, start, form, lemma, tag, glued))
                    glued = True
        tokens = pl.DataFrame(rows, TOKENS, orient="row")
        lines = tokens["line"].to_numpy()
        starts = np.cumsum([0, *map(len, texts)], dtype=np.int32)[lines] + tokens["start"].to_numpy()
        opens = sentence_openings(to_characters("".join(texts)), starts, tokens["glued"].to_numpy(), lines)
        return tokens.with_columns(pl.col("form", "lemma").str.replace_all(r"\s", " "), opens=opens)

    def _parts(self, token: "Token") -> list[tuple[str, str, Tag]]:
        if token.is_space:
            return []
        if self.morphemes:
            return split_morphemes(token.text, token.lemma_, token.tag_, self.morphemes)
        return [(token.text, token.lemma_ or token.text, Tag.__members__.get(token.pos_, Tag.X))]

    def ask(self, texts: list[str], folder: Path, workers: Workers) -> pl.DataFrame:
        """What `run` gives, working out only the texts whose answers `folder` lacks."""
        keys = pl.Series("key", map(digest, texts), pl.String)
        parts = {
            path: part for path in sorted(folder.glob("*.parquet")) if len(part := _read_part(path, keys))
        }
        known = {key for part in parts.values() for key in part["key"].unique()}
        pairs = sorted(zip(keys, texts, strict=True))
        if missing := {key: text for key, text in pairs if text.strip() and key not in known}:
            parts |= self._answer(missing, folder, workers)
        sweep(folder, set(parts))
        if not parts:
            return pl.DataFrame(schema={**TOKENS, "opens": pl.Boolean})
        tokens = pl.concat(part.with_columns(part=number) for number, part in enumerate(parts.values()))
        tokens = tokens.filter(pl.col("part") == pl.col("part").min().over("key"))
        wanted = keys.to_frame().with_columns(line=pl.int_range(pl.len(), dtype=pl.Int32))
        return wanted.join(tokens, "key", maintain_order="left_right").select(*TOKENS, "opens")

    def _answer(self, texts: dict[str, str], folder: Path, workers: Workers) -> dict[Path, pl.DataFrame]:
        model_folder(self.model)  # any download happens here, with its progress
        batches = list(_batches(texts))
        parts, unsaved = {}, []
        with stage("Tagging with spaCy", sum(map(len, texts.values()))) as advance:
            results = workers.map(
                self.run, (list(batch.values()) for batch in batches), slow=len(batches) > 2
            )
            for batch, tokens in zip(batches, results, strict=True):
                unsaved.append(
                    tokens.with_columns(key=pl.Series(list(batch)).gather(tokens["line"])).drop("line")
                )
                advance(sum(map(len, batch.values())))
                if len(unsaved) == SAVE_EVERY_TASKS or batch is batches[-1]:
                    path = folder / f"{digest(*batch)}.parquet"
                    parts[path] = _write_part(path, pl.concat(unsaved))
                    unsaved.clear()
        return parts


def _read_part(path: Path, keys: pl.Series) -> pl.DataFrame:
    try:
        return pl.scan_parquet(path, glob=False).filter(pl.col("key").is_in(keys.implode())).collect()
    except pl.exceptions.PolarsError:  # damaged: its texts are tagged again
        return pl.DataFrame()


def _write_part(path: Path, tokens: pl.DataFrame) -> pl.DataFrame:
    contents = io.BytesIO()
    tokens.write_parquet(contents)
    write_atomically(path, contents.getvalue())
    return tokens


def _batches(texts: dict[str, str]) -> Iterator[dict[str, str]]:
    batch: dict[str, str] = {}
    size = 0
    for key, text in texts.items():
        batch[key] = text
        size += len(text)
        if size >= TASK_CHARACTERS:
            yield batch
            batch, size = {}, 0
    if batch:
        yield batch
