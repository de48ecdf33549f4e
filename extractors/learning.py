"""Cross-fitting: every word is scored by a model that never saw its own answer."""

import zlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

FOLDS = 3


def folds_of(lemmas: pl.Series) -> NDArray[np.int64]:
    """A word's fold depends on its spelling alone, so more input moves no other word."""
    distinct = lemmas.unique()
    folds = [zlib.crc32(lemma.encode()) % FOLDS for lemma in distinct]
    return lemmas.replace_strict(distinct, folds, return_dtype=pl.Int64).to_numpy()


def cross_predict(
    fit: Callable[[Any, Any], Callable[[Any], Any]],
    features: Any,
    labels: NDArray[Any],
    labelled: NDArray[np.bool_],
    folds: NDArray[np.int64],
    held_out: NDArray[np.bool_],
    threads: int = FOLDS + 1,
) -> NDArray[Any]:
    """Rows that are `held_out` get a model that never saw their fold; the rest get one that saw all."""

    def predict(fold: int) -> tuple[NDArray[np.bool_], NDArray[Any]]:
        rows, teach = asked == fold, labelled & (folds != fold)
        with threadpool_limits(1, "openmp"):  # OpenMP's threads stall badly when a core is busy
            return rows, fit(features[teach], labels[teach])(features[rows])

    asked = np.where(held_out, folds, -1)
    with ThreadPoolExecutor(threads) as executor:
        parts = list(executor.map(predict, np.unique(asked)))
    result = np.zeros((len(folds), *parts[0][1].shape[1:]), dtype=parts[0][1].dtype)
    for rows, predicted in parts:
        result[rows] = predicted
    return result


def can_learn(labels: NDArray[Any], folds: NDArray[np.int64], least: int) -> bool:
    """Whether every fold has at least `least` right and as many wrong examples."""
    return all(
        np.bincount(labels[folds == fold].astype(int), minlength=2).min() >= least for fold in range(FOLDS)
    )


def logit(score: pl.Expr) -> pl.Expr:
    clamped = score.clip(0.01, 0.99)
    return (clamped / (1 - clamped)).log()


def sigmoid(log_odds: pl.Expr) -> pl.Expr:
    return 1 / (1 + (-log_odds).exp())
