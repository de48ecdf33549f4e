"""Keeps each shard's survey, which no other shard and no dictionary can change."""

import io
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import polars as pl

from genus.extractors.counting.grammar import Grammar
from genus.extractors.counting.survey import Survey, survey_shard
from genus.loader.corpus.store import ShardFile
from genus.loader.workers import Workers
from genus.progress import stage
from genus.storage.files import sweep, write_atomically
from genus.storage.hashing import digest

FORMAT = 2  # raise it when a survey of the same shard would differ


def cached_surveys(
    files: list[ShardFile], grammar: Grammar, workers: Workers, folder: Path
) -> Iterator[Survey]:
    paths = [folder / f"{digest(str(FORMAT), file.key, repr(grammar))}.parquet" for file in files]
    missing = {path: file for path, file in zip(paths, files, strict=True) if not path.exists()}
    survey = partial(_packed_survey, grammar=grammar)
    with stage("Finding nouns and terms", sum(file.tokens for file in missing.values())) as advance:
        for (path, file), packed in zip(missing.items(), workers.map(survey, missing.values()), strict=True):
            write_atomically(path, packed)
            advance(file.tokens)
        for path, file in zip(paths, files, strict=True):
            try:
                table = pl.read_parquet(path.read_bytes())
            except (OSError, pl.exceptions.PolarsError):
                write_atomically(path, survey(file))
                table = pl.read_parquet(path.read_bytes())
            yield Survey(*(table[part].drop_nulls().struct.unnest() for part in table.columns))
    sweep(folder, set(paths))


def _packed_survey(file: ShardFile, grammar: Grammar) -> bytes:
    parts = [table.to_struct(name).to_frame() for name, table in vars(survey_shard(file, grammar)).items()]
    packed = io.BytesIO()
    pl.concat(parts, how="diagonal").write_parquet(packed, compression_level=1, statistics=False)
    return packed.getvalue()
