"""What kind of thing each sense reads like, so that a chain can be checked as a whole."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import ArrayLike, NDArray
from scipy import sparse, special
from sklearn.linear_model import SGDClassifier

from genus.build.ontology import lineages, vague_types
from genus.build.sketch import NOWHERE, Sketch
from genus.extractors.algebra import Matrix, bags, paired_dense_dot
from genus.extractors.learning import FOLDS, cross_predict, folds_of
from genus.loader.records import Ontology

LEAST_SHARE = 0.008  # of the examples: a rarer type is pooled with its parent
LEAST_EXAMPLES = 20
MOST_EXAMPLES = 120_000
SURE_ENOUGH = 0.35
SHARPNESS = 4.0


@dataclass(frozen=True)
class Kinds:
    """A kind is a semantic type with enough examples to learn, together with its rarer descendants."""

    read: NDArray[np.float32]  # senses by kinds: what the sense's own words suggest
    of_type: NDArray[np.int64]
    vague: NDArray[np.bool_]  # for each type: whether it is so high up that most things are of it
    affinity: NDArray[np.float32]  # kinds by kinds: how well a thing of the first fits under the second

    def fit(
        self, senses: ArrayLike, targets: ArrayLike, sketch: Sketch, read: NDArray[np.float32] | None = None
    ) -> NDArray[np.float32]:
        """How well each sense fits under its target, by what both read like and where the target leads."""
        typed = np.flatnonzero(sketch.type != NOWHERE)
        leads_to = self.read * (1 - sketch.type_chance[:, None]).astype(np.float32)
        leads_to[typed, self.of_type[sketch.type[typed]]] += sketch.type_chance[typed]
        return paired_dense_dot(
            (self.read if read is None else read) @ self.affinity, leads_to, senses, targets
        )


def learn_kinds(
    senses: pl.DataFrame, vectors: Matrix, types: NDArray[np.int64], chances: NDArray[Any], ontology: Ontology
) -> Kinds:
    """Learn from the senses whose `types` are known with good `chances`."""
    sure = (chances >= SURE_ENOUGH) & (types != NOWHERE)
    sure &= (senses["defined"] | ~senses["lemma"].is_duplicated()).to_numpy()
    sure[np.argsort(-1.0 * chances * sure, kind="stable")[MOST_EXAMPLES:]] = False
    lines = lineages(ontology)
    kinds, of_type = _pool(lines, np.bincount(types[sure], minlength=len(lines)))
    labels, folds = of_type[types], folds_of(senses["lemma"])
    affinity = np.array([[_affinity(lines[one], lines[other]) for other in kinds] for one in kinds])
    vague = vague_types(ontology)
    if min(len(set(labels[sure & (folds != fold)])) for fold in range(FOLDS)) < 3:
        return Kinds(
            np.ones((len(senses), 1), np.float32), np.zeros_like(of_type), vague, np.ones((1, 1), np.float32)
        )

    def fit(examples: Matrix, answers: Any) -> Callable[[Any], Any]:
        model = SGDClassifier("modified_huber", alpha=2 / len(answers), max_iter=4, tol=None, random_state=0)
        model.fit(examples, answers)

        def predict(rows: Matrix) -> NDArray[np.float32]:
            chances = np.zeros((rows.shape[0], len(kinds)), dtype=np.float32)
            chances[:, model.classes_] = special.softmax(SHARPNESS * model.decision_function(rows), axis=1)
            return chances

        return predict

    read = cross_predict(
        fit,
        _features(senses, vectors),
        labels,
        sure,
        folds,
        np.ones(len(senses), dtype=bool),
        in_parallel=True,
    )
    return Kinds(read.astype(np.float32), of_type, vague, affinity.astype(np.float32))


def _features(senses: pl.DataFrame, vectors: Matrix) -> Matrix:
    lemma, gloss = pl.col("lemma"), pl.when("defined").then(pl.col("gloss").str.to_lowercase())
    shapes = [
        *(lemma.str.tail(size) for size in (2, 3, 4, 6)),
        lemma.str.extract(r"^(\S+) "),
        lemma.str.extract(r" (\S+)$"),
        *(gloss.str.extract(rf"^((?:\S+ ){{{size}}})") for size in (1, 2, 3)),
        gloss.str.extract(r"(\w+)\W*$"),
    ]
    words = pl.concat(
        senses.select(row="sense", word=pl.format(f"{number}:{{}}", shape), weight=1.0)
        for number, shape in enumerate(shapes)
    ).drop_nulls()
    repeated = words.filter(pl.len().over("word") > 2)
    return Matrix(sparse.hstack([vectors, 0.7 * bags(repeated, len(senses))]))


def _pool(lines: list[list[int]], examples: NDArray[np.int64]) -> tuple[list[int], NDArray[np.int64]]:
    least, pooled = max(LEAST_SHARE * examples.sum(), LEAST_EXAMPLES), examples.copy()
    kinds: dict[int, int] = {}
    for own, *above in sorted(lines, key=len, reverse=True):
        if pooled[own] >= least or not above:
            kinds[own] = len(kinds)
        else:
            pooled[above[0]] += pooled[own]
    return list(kinds), np.array([next(kinds[up] for up in lineage if up in kinds) for lineage in lines])


def _affinity(one: list[int], other: list[int]) -> float:
    shared = len(set(one) & set(other))
    if one == other:
        return 1.0
    if shared == len(other):  # a thing fits under a kind above its own
        return 0.6 if shared > 2 else 0.3
    return 0.4 * (shared / max(len(one), len(other))) ** 2
