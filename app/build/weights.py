"""Fit the weights that the consensus applies."""

from dataclasses import replace

import numpy as np
import polars as pl
from scipy import optimize, special

from genus.build.draft import Weights
from genus.extractors.learning import logit

VOTING_SCORE = 0.3  # as in the cluster vote's query
PLENTY_OF_EXAMPLES = 500
TAUGHT_FLOOR = 0.2  # where a thesaurus calibrates the scores, links below this are as often wrong as right
DEFINITIONS_MISS = 0.7  # log-odds: definitions name about half of the right hypernyms
DOUBT = 20.0  # how firmly a weight keeps to its usual value, in examples

# What each algorithm adds to a link's log-odds until examples say otherwise.
_USUAL = {
    "definition_classifier": (1.3, 1.0),
    "inheritance": (1.0, 1.0),
    "definition_vote": (0.3, 0.1),
    "pattern": (1.0, 0.5),
    "asymmetric": (0.0, 0.3),
    "analogy": (1.0, 0.5),
    "distributional": (0.5, 0.3),
    "ngram": (0.5, 0.3),
}
USUAL = Weights(
    bias=-1.5,
    base={name: base for name, (base, _) in _USUAL.items()},
    slope={name: slope for name, (_, slope) in _USUAL.items()},
    floor=0.1,
    guess_floor=0.4,
)
# Nazar & Renau: a vote for each algorithm, and the cluster's majority above them all.
PAPER = Weights(
    bias=-1.0,
    base={"definition_vote": 1.0, "asymmetric": 1.0, "analogy": 1.0, "distributional": 3.5, "ngram": 3.5},
    slope=dict.fromkeys(["definition_vote", "asymmetric", "analogy", "distributional", "ngram"], 0.05),
    floor=0.0,
)


def backing(candidates: pl.DataFrame, memberships: pl.DataFrame, bare: pl.DataFrame) -> pl.DataFrame:
    """The examples to fit on: a row for each sense and hypernym, and a column of scores for each algorithm.

    `bare` (sense, lemma) are the senses that evidence about a whole word reaches by itself.
    """
    guesses = candidates.filter(pl.col("algorithm") != "thesaurus").select(
        "sense", "lemma", "hypernym", "algorithm", "score"
    )
    of_sense = guesses.drop_nulls("sense")
    of_word = pl.concat(
        [guesses.filter(pl.col("sense").is_null()).drop("sense"), _cluster_votes(candidates, memberships)]
    )
    links = pl.concat(
        [
            of_sense.select("sense", "lemma", "hypernym"),
            bare.join(of_word, on="lemma").select("sense", "lemma", "hypernym"),
        ]
    )
    edges = pl.concat([of_sense, links.unique().join(of_word, on=["lemma", "hypernym"])])
    scores = (pl.col("score").filter(pl.col("algorithm") == name).max().alias(name) for name in USUAL.base)
    return edges.group_by("sense", "lemma", "hypernym").agg(scores).sort("sense", "hypernym")


def _cluster_votes(candidates: pl.DataFrame, memberships: pl.DataFrame) -> pl.DataFrame:
    """Each member's cluster winner, leaving out a vote that only its own place in the thesaurus gave."""
    cluster = ["algorithm", "cluster"]
    members = memberships.with_columns(size=pl.len().over(cluster))
    voters = candidates.filter(pl.col("score") >= VOTING_SCORE).group_by("lemma", "hypernym")
    ballots = members.join(voters.agg(told=(pl.col("algorithm") == "thesaurus").all()), on="lemma")
    itself = members.join(ballots, left_on=[*cluster, "lemma"], right_on=[*cluster, "hypernym"], how="semi")
    ballots = pl.concat([ballots, itself.with_columns(hypernym="lemma", told=False)]).unique(
        [*cluster, "lemma", "hypernym"]
    )
    tallies = (
        ballots.group_by(*cluster, "hypernym")
        .len("votes")
        .sort("votes", "hypernym", descending=[True, False])
    )
    return (
        members.join(tallies.unique(cluster, keep="first"), on=cluster)
        .join(ballots.drop("size"), on=[*cluster, "lemma", "hypernym"], how="left")
        .with_columns(pl.col("votes") - pl.col("told").fill_null(False))
        .filter(pl.col("votes") >= 2, pl.col("lemma") != pl.col("hypernym"))
        .select("lemma", "hypernym", "algorithm", score=pl.col("votes") / pl.col("size"))
    )


def fit_weights(
    examples: pl.DataFrame, labels: pl.Series, usual: Weights = USUAL, missed: float = 0.0
) -> Weights:
    """Logistic regression on the labelled examples, drawn towards the `usual` weights. No slope is negative.

    A teacher that misses right links lowers their log-odds by `missed`. It is trusted only to lower weights.
    """
    names = list(usual.base)
    start = np.array([usual.bias, *usual.base.values(), *usual.slope.values()])
    speaks = [pl.col(name).is_not_null().alias(f"{name} speaks") for name in names]
    columns = pl.lit(1.0), *speaks, *(logit(pl.col(name)).fill_null(0) for name in names)
    design = examples.filter(labels.is_not_null()).select(columns).cast(pl.Float64).to_numpy()
    right = labels.drop_nulls().to_numpy().astype(bool)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds, drift = design @ weights - missed, weights - start
        cost = np.logaddexp(0, odds).sum() - odds[right].sum() + DOUBT * drift @ drift / 2
        return cost, design.T @ (special.expit(odds) - right) + DOUBT * drift

    bounds: list[tuple[float | None, float | None]] = [(None, None)] * (1 + len(names)) + [(0, None)] * len(
        names
    )
    if missed:
        bounds = [
            (usual.bias, usual.bias),
            *((low, high) for (low, _), high in zip(bounds[1:], start[1:], strict=True)),
        ]
    fitted = optimize.minimize(loss, start, jac=True, bounds=bounds).x.round(2)
    base, slope = (dict(zip(names, part.tolist(), strict=True)) for part in fitted[1:].reshape(2, -1))
    return replace(usual, bias=float(fitted[0]), base=base, slope=slope)


def weights_by_agreement(candidates: pl.DataFrame, memberships: pl.DataFrame) -> Weights:
    """Without a thesaurus, the other extractors are weighed by how often the definitions bear them out."""
    stated = candidates.filter(
        pl.col("algorithm") == "definition_classifier", pl.col("score") >= VOTING_SCORE
    )
    further = stated.select("lemma", sense="target_sense").join(stated.drop("lemma"), on="sense")
    agreed = pl.concat(found.select("lemma", "hypernym", agreed=True) for found in (stated, further)).unique()
    others = candidates.filter(pl.col("sense").is_null(), pl.col("algorithm") != "definition_vote")
    examples = backing(others, memberships.clear(), stated.group_by("lemma").agg(pl.col("sense").min()))
    examples = examples.join(agreed, on=["lemma", "hypernym"], how="left", maintain_order="left")
    return fit_weights(examples, examples["agreed"].fill_null(False), missed=DEFINITIONS_MISS)
