"""Tagging with spaCy, whose answers are cached text by text."""

import io
import re
from collections.abc import Iterator
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from genus.loader.corpus.morphemes import split_morphemes
from genus.loader.corpus.shard import Tag
from genus.loader.corpus.store import digest, sweep, write_atomically
from genus.loader.corpus.text import sentence_openings, to_characters
from genus.loader.spacy_models import model_folder
from genus.loader.workers import Workers
from genus.progress import stage

if TYPE_CHECKING:
    from spacy.language import Language as Pipeline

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


def run_spacy(model: str, morphemes: dict[str, str], texts: list[str]) -> pl.DataFrame:
    """TOKENS and `opens`. `morphemes` is that table of tagging.toml, which most languages lack."""
    pipeline = load_pipeline(model)
    pieces = [(line, piece) for line, text in enumerate(texts) for piece in PIECE.finditer(text)]
    rows = []
    for (line, piece), doc in zip(
        pieces, pipeline.pipe((piece[0] for _, piece in pieces), batch_size=32), strict=True
    ):
        text, offset = piece.string, piece.start()
        for token in doc:
            if token.is_space:
                continue
            start, tag = offset + token.idx, Tag.__members__.get(token.pos_, Tag.X)
            glued = start > 0 and not text[start - 1].isspace()
            if morphemes:
                for form, lemma, part in split_morphemes(token.text, token.lemma_, token.tag_, morphemes):
                    rows.append((line, start, form, lemma, part, glued))
                    glued = True
            else:
                rows.append((line, start, token.text, token.lemma_ or token.text, tag, glued))
    tokens = pl.DataFrame(rows, TOKENS, orient="row")
    lines = tokens["line"].to_numpy()
    starts = np.cumsum([0, *map(len, texts)], dtype=np.int32)[lines] + tokens["start"].to_numpy()
    opens = sentence_openings(to_characters("".join(texts)), starts, tokens["glued"].to_numpy(), lines)
    return tokens.with_columns(pl.col("form", "lemma").str.replace_all(r"\s+", " "), opens=opens)


def ask_spacy(
    model: str, morphemes: dict[str, str], texts: list[str], folder: Path, workers: Workers
) -> pl.DataFrame:
    """What `run_spacy` gives, working out only the texts that `folder` lacks."""
    keys = [digest(text) for text in texts]
    wanted = pl.DataFrame({"key": keys}, {"key": pl.String}).with_row_index("line")
    found = {
        path: tokens
        for path in sorted(folder.glob("*.parquet"))
        if len(tokens := _read_part(path, wanted["key"]))
    }
    known = {key for tokens in found.values() for key in tokens["key"].unique()}
    missing = {
        key: text for key, text in sorted(zip(keys, texts, strict=True)) if text.strip() and key not in known
    }
    if missing:
        model_folder(model)  # any download happens here, once
        with stage("Tagging with spaCy", sum(map(len, missing.values()))) as advance:
            batches = list(_batches(missing))
            unsaved = []
            results = workers.map(
                partial(run_spacy, model, morphemes), (list(batch.values()) for batch in batches)
            )
            for batch, tokens in zip(batches, results, strict=True):
                unsaved.append(
                    tokens.with_columns(key=pl.Series(list(batch)).gather(tokens["line"])).drop("line")
                )
                advance(sum(map(len, batch.values())))
                if len(unsaved) == SAVE_EVERY_TASKS or batch is batches[-1]:
                    path = folder / f"{digest(*batch)}.parquet"
                    found[path] = _write_part(path, pl.concat(unsaved))
                    unsaved.clear()
    sweep(folder, set(found))
    if not found:
        return pl.DataFrame(schema={**TOKENS, "opens": pl.Boolean})
    tokens = pl.concat(part.with_columns(part=number) for number, part in enumerate(found.values()))
    tokens = tokens.filter(pl.col("part") == pl.col("part").min().over("key"))
    return (
        wanted.join(tokens, "key", maintain_order="left_right")
        .select(*TOKENS, "opens")
        .cast({"line": pl.Int32})
    )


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
