"""Boosted trees and a small network err in different places, so their mean is better than either."""

from collections.abc import Callable
from typing import Any

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.neural_network import MLPClassifier

from genus.extractors.algebra import Dense

FEW_FOR_TREES, MOST_FOR_TREES = 20_000, 100_000
NETWORK_STEPS = 1_500
BATCH = 256
_ROWS_AT_ONCE = 4_000

Predictor = Callable[[Dense], Any]


def fit_trees_and_network(examples: Dense, answers: Any) -> Predictor:
    """The examples come in random order. A missing feature is NaN."""
    trees = _fit_trees(examples[:MOST_FOR_TREES], answers[:MOST_FOR_TREES])
    network = _fit_network(examples, answers)
    return lambda rows: np.concatenate(
        [(trees(part) + network(part)) / 2 for part in np.array_split(rows, len(rows) // _ROWS_AT_ONCE + 1)]
    )


def _fit_trees(examples: Dense, answers: Any) -> Predictor:
    few, many = len(examples) < FEW_FOR_TREES, len(examples) == MOST_FOR_TREES
    seen = ~np.isnan(examples).all(axis=0)
    model = HistGradientBoostingClassifier(
        learning_rate=0.16 if many else 0.06,
        max_iter=60 if many else 120 if few else 200,
        max_leaf_nodes=16 if few else 32,
        min_samples_leaf=40,
        l2_regularization=10,
        max_features=0.2,
        max_bins=63,
        early_stopping=False,
        random_state=0,
    ).fit(examples[:, seen], answers)
    return lambda rows: model.predict_proba(rows[:, seen])[:, 1]


def _fit_network(examples: Dense, answers: Any) -> Predictor:
    sample = np.ma.masked_invalid(np.arcsinh(4 * examples[:20_000]))
    mean, spread = sample.mean(axis=0).filled(0), sample.std(axis=0).filled(1) + 1e-3
    # Features go missing together, so one flag serves for each group.
    _, gaps = np.unique(np.ma.getmaskarray(sample)[:2_000], axis=1, return_index=True)

    def scaled(rows: Dense) -> Dense:
        values = (np.arcsinh(4 * rows) - mean.astype(np.float32)) / spread.astype(np.float32)
        missing = np.isnan(values)
        values[missing] = 0
        return np.hstack([values.clip(-4, 4), missing[:, gaps]], dtype=np.float32)

    model = MLPClassifier(
        (128, 32), alpha=min(0.3, 8_000 / len(examples)), batch_size=min(BATCH, len(examples)), random_state=0
    )
    inputs = scaled(examples)
    for _ in range(np.clip(NETWORK_STEPS * BATCH // len(examples), 4, 16)):
        model.partial_fit(inputs, answers, classes=[False, True])
    return lambda rows: model.predict_proba(scaled(rows))[:, 1]
