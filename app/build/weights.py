"""The weights by which Cypher adds up the evidence for a link."""

from collections.abc import Iterable

from genus.build.draft import Weights

# The algorithms whose scores for a whole word are among the ranker's features.
WORD_ALGORITHMS = "definition_vote", "inheritance", "analogy", "pattern", "asymmetric"
VOTING_SCORE = 0.3  # as in the cluster vote's query
FLOOR, GUESS_FLOOR = 0.08, 0.3
BIAS = -3.0  # evidence that the ranker has weighed and passed over stays under the floor

_RANKER = -BIAS, 1.0  # by itself it gives its own score
_COUNTED = 0.0, 0.0  # the ranker has already drawn on these
_CLUSTER = 0.5, 0.2
_UNKNOWN = 2.0, 1.0  # for an extractor that came after the ranker was trained

# Nazar & Renau: a vote for each algorithm, and the cluster's majority above them all.
PAPER = Weights(
    bias=-1.0,
    base={"definition_vote": 1.0, "asymmetric": 1.0, "analogy": 1.0, "distributional": 3.5, "ngram": 3.5},
    slope=dict.fromkeys(["definition_vote", "asymmetric", "analogy", "distributional", "ngram"], 0.05),
    floor=0.0,
)

# Among terms of one subject the ranker's favourite is often not listed, so each algorithm speaks for itself.
_FOR_TERMS = {
    "ranker": (1.3, 1.0),
    "definition_classifier": (0.8, 0.5),
    "definition_vote": (0.3, 0.1),
    "inheritance": (0.5, 0.3),
    "pattern": (1.0, 0.5),
    "asymmetric": (0.0, 0.3),
    "analogy": (1.0, 1.0),
    **dict.fromkeys(["distributional", "ngram"], (0.5, 0.3)),
}


def _weights(bias: float, pairs: dict[str, tuple[float, float]], *floors: float) -> Weights:
    base, slope = ({name: pair[side] for name, pair in pairs.items()} for side in range(2))
    return Weights(bias, base, slope, *floors)


TERM_LIST = _weights(-1.5, _FOR_TERMS, FLOOR)


def weights_for(proposing: Iterable[str], clustering: Iterable[str]) -> Weights:
    counted = "definition_classifier", *WORD_ALGORITHMS
    weights = {name: _COUNTED if name in counted else _UNKNOWN for name in proposing}
    weights |= dict.fromkeys(clustering, _CLUSTER) | {"ranker": _RANKER}
    return _weights(BIAS, weights, FLOOR, GUESS_FLOOR)
