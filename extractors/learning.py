"""Cross-fitting: every word is scored by a model that never saw its own answer."""

import zlib
from collections.abc import Callable
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

FOLDS = 3
PLENTY = 200_000  # labels


def folds_of(lemmas: pl.Series, count: int = FOLDS) -> NDArray[np.int64]:
    """A word's fold depends on its spelling alone, so more input moves no other word."""
    distinct = lemmas.unique()
    folds = [zlib.crc32(lemma.encode()) % count for lemma in distinct]
    return lemmas.replace_strict(distinct, folds, return_dtype=pl.Int64).to_numpy().astype(np.int64)


def held_out_words(
    lemmas: pl.Series, labelled: NDArray[np.bool_]
) -> tuple[NDArray[np.int64], NDArray[np.bool_]]:
    """Folds, and the rows that must be scored by another fold's model: those of every word with a label.

    Where labels are plenty, each half of the words simply teaches the other."""
    if labelled.sum() > PLENTY:
        return folds_of(lemmas, 2), np.ones(len(lemmas), dtype=bool)
    return folds_of(lemmas), lemmas.is_in(lemmas.filter(labelled).implode()).to_numpy()


def cross_predict(
    fit: Callable[[Any, Any], Callable[[Any], Any]],
    features: Any,
    labels: NDArray[Any],
    labelled: NDArray[np.bool_],
    folds: NDArray[np.int64],
    held_out: NDArray[np.bool_],
) -> NDArray[Any]:
    """Rows that are `held_out` get a model that never saw their fold; the rest get the mean of them all."""
    turns = [(labelled & (folds != fold), (folds == fold) | ~held_out) for fold in np.unique(folds)]
    predictions = [fit(features[teach], labels[teach])(features[rows]) for teach, rows in turns]
    result = np.zeros((len(folds), *predictions[0].shape[1:]), dtype=predictions[0].dtype)
    for (_, rows), part in zip(turns, predictions, strict=True):
        result[rows] += part
    result[~held_out] /= len(turns)
    return result


def can_learn(labels: NDArray[Any], folds: NDArray[np.int64], least: int) -> bool:
    """Whether every fold has at least `least` right and as many wrong examples."""
    return all(
        np.bincount(labels[folds == fold].astype(int), minlength=2).min() >= least
        for fold in range(max(folds.max(initial=0), 1) + 1)
    )
