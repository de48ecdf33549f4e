"""After Choi & Park: every noun in a definition is an example, and a learner says which are hypernyms."""

from collections.abc import Callable
from typing import Any

import numpy as np
import polars as pl
from sklearn.linear_model import LogisticRegression

from genus.extractors.algebra import Matrix
from genus.extractors.learning import can_learn, cross_predict, held_out_words
from genus.extractors.protocol import Materials
from genus.extractors.results import best_candidates

HASHED_FEATURES = 1 << 19
MOST_EXAMPLES = 300_000
LEAST_EXAMPLES = 30  # of each kind in each fold; with fewer, the rule alone speaks
LEAST_PROPOSED = 0.25
LONGEST_EVIDENCE = 160  # characters

_PLACE = ("head", "place", "clause")
_FEATURES = (
    ("hypernym",),
    ("hypernym", "by_rule"),
    ("hypernym", "after1"),
    ("tag", "nominal", "size"),
    ("by_rule", "alternative", "empty", "modifier", "nested", "opening", "depth"),
    ("governed",),
    _PLACE,
    (*_PLACE, "heads", "after1_tag"),
    (*_PLACE, "before1_tag", "after1_tag"),
    ("clause_at", "clause", "sentence"),
    ("to_end", "sentence"),
    ("by_rule", "length"),
    ("first_head", "head", "place"),
    ("previous", "before1"),
    ("previous", "place"),
    ("before1",),
    ("before1", "place"),
    ("before2", "before1"),
    ("before2",),
    ("after1",),
    ("after1", "place"),
    ("after1", "after2"),
    ("after2",),
    ("before3_tag", "before2_tag", "before1_tag"),
    ("after1_tag", "after2_tag", "after3_tag"),
    ("before1_tag", "tag", "after1_tag"),
    ("generality", "head", "place"),
    ("generality", "size", "nested"),
    ("ends_headword", "starts_headword", "compound"),
    ("inflected", "place"),
    ("noun_share", "tag"),
    ("hypernym", "ending"),
    ("hypernym", "first_head"),
    ("hypernym", "before1"),
    ("repeated", "head", "place"),
    ("generality", "own_generality", "by_rule"),
    ("generality", "length", "by_rule"),
)


def extract(materials: Materials) -> pl.DataFrame:
    """The likely genus of each sense, with the definition that names it. The mentions come scored, since
    the senses themselves are gathered with their help."""
    found = materials.mentions.filter(pl.col("genus") >= LEAST_PROPOSED, ~pl.col("excluded"))
    defining, text = materials.definitions[found["definition"]], pl.col("text")
    shown = pl.when(text.str.len_chars() > LONGEST_EVIDENCE).then(text.str.head(LONGEST_EVIDENCE) + "…")
    found = found.select("sense", "lemma", "hypernym", "joint", score="genus").hstack(
        defining.select("source", "key", evidence=shown.otherwise(text))
    )
    return best_candidates(found.sort("source"), of="sense", most=2)


def score_mentions(mentions: pl.DataFrame, labels: pl.Series) -> pl.Series:
    """For each mention, the chance that it is its definition's hypernym, if the definition has one.

    `labels` says of each mention whether it is a known hypernym of the headword, or null for unknown.
    Definitions with no known hypernym teach nothing: they may define a sense that the teacher lacks.
    """
    usable = mentions.select(labels.alias("label"), "definition").select(
        pl.col("label").is_not_null() & pl.col("label").any().over("definition")
    )
    labelled, truth = usable.to_series().to_numpy().copy(), labels.fill_null(False).to_numpy()
    labelled[np.flatnonzero(labelled)[MOST_EXAMPLES:]] = False
    folds, held_out = held_out_words(mentions["lemma"], labelled)
    if not can_learn(truth[labelled], folds[labelled], LEAST_EXAMPLES):
        return mentions.select(_by_rule()).to_series()
    return pl.Series(cross_predict(fit, features(mentions), truth, labelled, folds, held_out))


def _by_rule() -> pl.Expr:
    """The head of the defining phrase, then one named with it, then that of a later clause."""
    head, first = pl.col("head"), pl.col("place") == 1
    inside_head = pl.col("nested") & (
        pl.col("end") == pl.col("end").filter("by_rule").first().over("definition")
    )
    inside_head |= pl.col("nested") & (
        pl.col("at") == pl.col("at").filter("by_rule").first().over("definition")
    )
    return (
        pl.when("by_rule").then(0.85)
        .when("alternative").then(0.6)
        .when(head & first | inside_head).then(0.3)
        .when(pl.col("nominal") & (pl.col("place") <= 2)).then(0.05)
        .otherwise(0.01)
    )  # fmt: skip


def features(mentions: pl.DataFrame) -> Matrix:
    noun, lemma = pl.col("hypernym"), pl.col("lemma")
    genus_counts = mentions.group_by("hypernym").agg(pl.col("by_rule").sum())

    def generality(word: pl.Expr) -> pl.Expr:
        return (word.replace_strict(*genus_counts, default=0) + 1).log(2).floor()

    described = mentions.with_columns(
        pl.col("place", "clause", "heads", "sentence").clip(upper_bound=4),
        pl.col("clause_at", "length").clip(upper_bound=12),
        (pl.col("noun_share") * 4).round(),
        size=pl.col("end") - pl.col("at"),
        to_end=(pl.col("length").cast(pl.Int64) - pl.col("end")).clip(0, 6),
        previous=pl.when(pl.col("definition").shift() == pl.col("definition")).then(noun.shift()),
        generality=generality(noun),
        own_generality=generality(lemma),
        repeated=pl.col("definition").n_unique().over(lemma, noun).clip(upper_bound=3),
        ending=lemma.str.tail(3),
        ends_headword=lemma.str.ends_with(noun),
        starts_headword=lemma.str.starts_with(noun),
        compound=lemma.str.contains(" "),
        inflected=~noun.str.ends_with(pl.col("form")),
    )
    columns = described.select(
        (pl.struct(names).hash(seed) % HASHED_FEATURES).cast(pl.Int32).alias(str(seed))
        for seed, names in enumerate(_FEATURES)
    ).to_numpy(order="c")
    offsets = np.arange(0, columns.size + 1, len(_FEATURES), dtype=np.int32)
    values = np.ones(columns.size, dtype=np.float32)
    return Matrix((values, columns.ravel(), offsets), shape=(len(mentions), HASHED_FEATURES))


def fit(examples: Matrix, labels: Any) -> Callable[[Any], Any]:
    freedom = max(0.15, min(1.5, 50 / np.sqrt(len(labels))))  # few examples need each to count for more
    model = LogisticRegression(
        C=freedom, solver="liblinear", dual=True, tol=0.1, max_iter=1000, random_state=0
    )
    model.fit(examples, labels)
    return lambda rows: model.predict_proba(rows)[:, 1]
