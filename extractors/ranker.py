"""Turn all that is known of a sense and a hypernym into the chance that the link is right."""

from collections.abc import Callable
from typing import Any

import numpy as np
import polars as pl

from genus.extractors.algebra import Dense
from genus.extractors.learners import fit_trees_and_network
from genus.extractors.learning import (
    FOLDS,
    can_learn,
    cross_predict,
    held_out_words,
    logit,
    sigmoid,
)

LEAST_EXAMPLES = 100  # of each kind in each fold
MOST_EXAMPLES = 300_000
THESAURUS = "thesaurus_"  # features that exist only for a hypernym that the thesaurus has
BROAD_USES = 0.005  # of all senses: a genus of more is seldom the nearest hypernym
_SUPPORT = {"alike": 1.0, "named": 1.0, "naming": 1.0, "used": 2.0}
_PRECEDENTS = {"ending": 1.0, "long_ending": 1.0, "first_word": 0.5, "last_word": 0.5, "words": 1.0}
_ROWS_AT_ONCE = 50_000
_KEYS = ("sense", "lemma", "hypernym", "target_sense", "concept")


def rank(pool: pl.DataFrame, labels: pl.Series) -> pl.Series:
    """Learn from the labelled rows of the pool. With too few, weigh its features by rule of thumb."""
    labelled, truth = labels.is_not_null().to_numpy(), labels.fill_null(False).to_numpy()
    folds, held_out = held_out_words(pool["lemma"], labelled)
    if not can_learn(truth[labelled], folds[labelled], LEAST_EXAMPLES):
        return pool.select(_rule_of_thumb()).to_series()
    table = _with_track_record(pool, labels, folds).drop(_KEYS)
    needs_thesaurus = np.array([name.startswith(THESAURUS) for name in table.columns])

    def fit(examples: Dense, answers: Any) -> Callable[[Dense], Any]:
        order = np.random.default_rng(0).permutation(len(examples))[:MOST_EXAMPLES]
        examples, answers = examples[order], answers[order]
        # A noun that the thesaurus lacks is no wrong answer: learn to do without, on a share of the examples.
        examples[::4, needs_thesaurus] = np.nan
        return fit_trees_and_network(examples, answers)

    features = np.empty(table.shape, np.float32)
    for start in range(0, len(table), _ROWS_AT_ONCE):
        rows = slice(start, start + _ROWS_AT_ONCE)
        features[rows] = table[rows].cast(pl.Float32).select(pl.all().round(4)).to_numpy()
    return pl.Series(cross_predict(fit, features, truth, labelled, folds, held_out, in_parallel=True))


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
        return pl.col(name).cast(pl.Float64).fill_nan(0).fill_null(0)

    def log(name: str) -> pl.Expr:
        return (value(name) + 1).log()

    support = sum(weight * value(f"{kind}_guess").sqrt() for kind, weight in _SUPPORT.items())
    # A pattern matches no column where a large thesaurus gave the precedents.
    traits = (weight * value(f"^guessed_{trait}_mean$").sqrt() for trait, weight in _PRECEDENTS.items())
    precedents = pl.sum_horizontal(pl.zeros(pl.len()), *traits)
    shared = (
        support
        + 0.25 * value("prior_lead")
        + 1.2 * (value("kind_fit") - 1)
        + 0.6 * value("reach")
        + 0.3 * value("hypernym_anchored")
        - 1.0 * value("vague")
        + 1.0 * value("senses_agreeing").log()
        + 1.0 * (value("share_of_kind").clip(0, 1) - 0.5)
        + 1.5 * value("use_guess")
        + 3.5 * value("heads_word")
        - 1.0 * value("modifies_word")
        + precedents
        - precedents.filter(value("genus") >= 0.5).mean().fill_null(0)
    )
    generality = (log("hypernym_uses") - log("word_uses")).clip(-3, 3.5)
    stated = (
        -2.8
        + 0.45 * logit(value("genus").clip(0.02, 0.95))
        + 0.4 * value("by_rule")
        + 0.35 * generality
        - 0.3 * (log("hypernym_uses") - (BROAD_USES * pl.col("sense").n_unique() + 50).log()).clip(0)
        + 1.0 * (value("sources_naming") - 1)
        - 0.8 * value("bare")
        - 0.6 * value("alternative")
        - 1.2 * value("mutual")
        - 1.0 * value("echoes")
        - 1.0 * (1 - value("written"))
    )
    inherited = -2.4 + 1.0 * (value("kind_fit") - 1)
    return sigmoid(0.7 * (shared + pl.when(pl.col("genus").is_null()).then(inherited).otherwise(stated)))
