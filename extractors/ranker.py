"""Turn all that is known of a sense and a hypernym into the chance that the link is right."""

from collections.abc import Callable
from typing import Any

import numpy as np
import polars as pl
from sklearn.ensemble import HistGradientBoostingClassifier

from genus.extractors.learning import (
    FOLDS,
    can_learn,
    cross_predict,
    folds_of,
    logit,
    of_taught_words,
    sigmoid,
)

LEAST_EXAMPLES = 100  # of each kind in each fold
PLENTY = 80_000
MOST_EXAMPLES = 300_000
THESAURUS = "thesaurus_"  # features that exist only for a hypernym that the thesaurus has
BROAD_USES = 0.005  # of all senses: a genus of more is seldom the nearest hypernym
_SUPPORT = {"alike": 1.0, "named": 1.0, "naming": 1.0, "used": 2.0}
_KEYS = ("sense", "lemma", "hypernym", "target_sense", "concept")


def rank(pool: pl.DataFrame, labels: pl.Series) -> pl.Series:
    """Learn from the labelled rows of the pool. With too few, weigh its features by rule of thumb."""
    labelled, truth = labels.is_not_null().to_numpy().copy(), labels.fill_null(False).to_numpy()
    folds = folds_of(pool["lemma"])
    if not can_learn(truth[labelled], folds[labelled], LEAST_EXAMPLES):
        return pool.select(_rule_of_thumb()).to_series()
    surplus = np.random.default_rng(0).permutation(np.flatnonzero(labelled))[MOST_EXAMPLES:]
    labelled[surplus] = False
    table = _with_track_record(pool, labels, folds).drop(_KEYS)
    needs_thesaurus = np.array([name.startswith(THESAURUS) for name in table.columns])

    plenty = bool(labelled.sum() > PLENTY)

    def fit(examples: Any, answers: Any) -> Callable[[Any], Any]:
        # A noun that the thesaurus lacks is no wrong answer: learn to do without, on a share of the examples.
        hidden = np.random.default_rng(0).random(len(examples)) < 0.3
        examples[np.ix_(hidden, needs_thesaurus)] = np.nan
        examples[:, np.isnan(examples).all(axis=0)] = 0
        model = HistGradientBoostingClassifier(
            learning_rate=0.16 if plenty else 0.06,
            max_iter=80 if plenty else 120,
            max_leaf_nodes=40 if plenty else 16,
            min_samples_leaf=40,
            l2_regularization=10,
            max_features=0.3,
            max_bins=63,
            early_stopping=False,
            random_state=0,
        ).fit(examples, answers)
        return lambda rows: np.concatenate(
            [model.predict_proba(part)[:, 1] for part in np.array_split(rows, len(rows) // PLENTY + 1)]
        )

    features = table.cast(pl.Float32).to_numpy(order="c").round(4)
    taught = of_taught_words(pool["lemma"], labelled)
    return pl.Series(cross_predict(fit, features, truth, labelled, folds, taught, in_parallel=plenty))


def _with_track_record(pool: pl.DataFrame, labels: pl.Series, folds: Any) -> pl.DataFrame:
    """How often the same hypernym, proposed in the same way, was right for words of the other folds."""
    table = pool.with_columns(label=labels, fold=folds, stated=pl.col("genus").fill_null(0) > 0.3)
    way = ["hypernym", "stated"]

    def elsewhere(value: pl.Expr) -> pl.Expr:
        return value.sum().over(way) - value.sum().over([*way, "fold"])

    tried, right = elsewhere(pl.col("label").is_not_null()), elsewhere(pl.col("label").fill_null(False))
    usual = pl.col("label").mean().over("stated")
    record = pl.when(pl.col("thesaurus_size").is_not_null()).then((right + FOLDS * usual) / (tried + FOLDS))
    return table.with_columns(thesaurus_record=record).drop("label", "fold", "stated")


def _rule_of_thumb() -> pl.Expr:
    """A link is likelier the plainer its place in a definition, and the more else agrees with it."""

    def value(name: str) -> pl.Expr:
        return pl.col(name).cast(pl.Float64).fill_null(0)

    def log(name: str) -> pl.Expr:
        return (value(name) + 1).log()

    support = sum(weight * value(f"{kind}_guess").sqrt() for kind, weight in _SUPPORT.items())
    shared = (
        support
        + 0.25 * value("prior_lead")
        + 1.2 * (value("kind_fit") - 1)
        + 0.6 * value("reach")
        + 0.3 * value("hypernym_anchored")
        - 1.0 * value("vague")
    )
    generality = (log("hypernym_uses") - log("word_uses")).clip(-3, 3.5)
    stated = (
        -2.3
        + 0.45 * logit(value("genus").clip(0.02, 0.95))
        + 0.4 * value("by_rule")
        + 0.35 * generality
        - 0.3 * (log("hypernym_uses") - (BROAD_USES * pl.col("sense").n_unique() + 50).log()).clip(0)
        + 1.0 * (value("sources_naming") - 1)
        - 0.8 * value("bare")
        - 1.2 * value("mutual")
        - 1.0 * (1 - value("written"))
        + 0.5 * (value("starts_word") + value("ends_word")).clip(0, 1)
    )
    inherited = -1.7 + 1.0 * (value("kind_fit") - 1)
    return sigmoid(0.7 * (shared + pl.when(pl.col("genus").is_null()).then(inherited).otherwise(stated)))
