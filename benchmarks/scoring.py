"""Scores an export against wordnet gold, with the scorer that comes with the gold."""

import runpy
from collections import defaultdict
from pathlib import Path
from types import SimpleNamespace

import polars as pl


def scorer(bench: Path) -> SimpleNamespace:
    return SimpleNamespace(**runpy.run_path(str(bench / "score.py")))


def calibration_error(bench: Path, gold: Path, export: Path) -> float:
    """The mean gap between confidence and the share of right links, over ten equal ranges of confidence.

    As in the scorer, each gold word answers with its first linked sense.
    """
    score, right = scorer(bench), defaultdict(set)
    for row in score.read(gold):
        right[row["word"]] |= score.split(row["links"])
    rows = sorted((row for row in score.read(export) if row["word"] in right), key=score.confidence)
    answers = {row["word"]: row for row in sorted(rows, key=lambda row: -score.number(row))}
    links = pl.DataFrame(
        {"confidence": score.confidence(row), "right": row["hypernym"] in right[word]}
        for word, row in answers.items()
    )
    gaps = links.group_by((pl.col("confidence") * 10).floor().clip(0, 9).alias("range")).agg(
        gap=(pl.col("confidence") - pl.col("right")).sum().abs()
    )
    return float(gaps["gap"].sum()) / len(links)
