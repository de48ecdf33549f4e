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

    Every link from a gold word to another word counts, of whichever sense.
    """
    score, right = scorer(bench), defaultdict(set)
    for row in score.read(gold):
        right[row["word"]] |= score.split(row["links"])
    links = pl.DataFrame(
        {"confidence": score.confidence(row), "right": row["hypernym"] in right[row["word"]]}
        for row in score.read(export)
        if row["word"] in right and row["hypernym"]
    )
    gaps = links.group_by((pl.col("confidence") * 10).floor().clip(0, 9).alias("range")).agg(
        gap=(pl.col("confidence") - pl.col("right")).sum().abs()
    )
    return float(gaps["gap"].sum()) / len(links)
