"""Fit the weights that the consensus applies."""

import numpy as np
import polars as pl
from scipy import optimize, special

from genus.extractors.learning import logit
from genus.taxonomy.draft import Weights

FLOOR = 0.12
VOTING_SCORE = 0.3  # as in the cluster vote's query
LEAST_EXAMPLES = 500
DOUBT = 20.0  # how firmly a weight keeps to its usual value, in examples

# The log-odds that each algorithm adds until examples say otherwise: base and slope.
USUAL_BIAS = -1.5
USUAL = {
    "definition_classifier": (1.3, 1.0),
    "inheritance": (1.0, 1.0),
    "definition_vote": (0.3, 0.1),
    "pattern": (1.2, 0.5),
    "asymmetric": (0.5, 0.3),
    "analogy": (1.0, 0.4),
    "distributional": (0.7, 0.3),
    "ngram": (0.7, 0.3),
}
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
    scores = (pl.col("score").filter(pl.col("algorithm") == name).max().alias(name) for name in USUAL)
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


def fit_weights(examples: pl.DataFrame, labels: pl.Series) -> Weights:
    """Logistic regression on the labelled examples, drawn towards the usual weights. No slope is negative."""
    usual = np.array(
        [USUAL_BIAS, *(base for base, _ in USUAL.values()), *(slope for _, slope in USUAL.values())]
    )
    fitted, labelled = usual, examples.filter(labels.is_not_null())
    if len(labelled) >= LEAST_EXAMPLES:
        design = (
            labelled.select(
                pl.lit(1.0),
                *(pl.col(name).is_not_null().alias(f"{name} speaks") for name in USUAL),
                *(logit(pl.col(name)).fill_null(0) for name in USUAL),
            )
            .cast(pl.Float64)
            .to_numpy()
        )
        right = labels.drop_nulls().to_numpy()

        def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
            odds, drift = design @ weights, weights - usual
            cost = np.logaddexp(0, odds).sum() - odds[right].sum() + DOUBT * drift @ drift / 2
            return cost, design.T @ (special.expit(odds) - right) + DOUBT * drift

        bounds = [(None, None)] * (1 + len(USUAL)) + [(0, None)] * len(USUAL)
        fitted = optimize.minimize(loss, usual, jac=True, bounds=bounds).x
    bias, *rest = (round(float(weight), 2) for weight in fitted)
    return Weights(
        bias, dict(zip(USUAL, rest, strict=False)), dict(zip(USUAL, rest[len(USUAL) :], strict=True)), FLOOR
    )
