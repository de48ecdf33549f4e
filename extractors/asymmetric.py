"""Hypernyms from one-way association: cortisol keeps company with hormone, but not hormone with cortisol."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array
from scipy.special import expit

from genus.extractors.counting import CorpusCounts
from genus.extractors.counting.sparse import cells, row_products, rows_of, top_per_row, with_values
from genus.extractors.counting.vectors import all_vectors
from genus.extractors.results import PAIRS, best_candidates
from genus.progress import stage

ASSOCIATES = 12  # of each noun
LEAST_SHARE = 0.02  # of a noun's sentences that an associate is in
LEAST_LIFT = 3.0  # over chance
ONE_WAY = 1.5  # how many times likelier B is given A than A given B
LEAST_SCORE = 0.03

BIAS = -3.0
WEIGHTS = {
    "arrows": 0.5,
    "lead": 0.5,
    "share": 0.5,
    "shared": 0.3,
    "similarity": 2.0,
    "ratio": 0.1,
    "generality": 0.1,
}


def pairs(counts: CorpusCounts) -> pl.DataFrame:
    """For each noun, the associates that most arrows of its graph point at."""
    vectors = all_vectors(counts)
    with stage("Asymmetric association"):
        table = _candidates(counts, vectors)
        odds = BIAS + sum(weight * table[feature].to_numpy() for feature, weight in WEIGHTS.items())
        scored = table.with_columns(score=expit(odds)).filter(pl.col("score") >= LEAST_SCORE)
        evidence = pl.format(
            "{} is in {} of {} sentences with {}, and {} times as common; {} arrows in the graph point at it",
            *("hypernym", "together", "sentences", "lemma", pl.col("ratio").exp().round(1), "incoming"),
        )
        return best_candidates(scored.with_columns(evidence=evidence).select(list(PAIRS)).cast(PAIRS))


def _graph(counts: CorpusCounts) -> tuple[csr_array, csr_array]:
    """Each noun's associates, and the arrows among them."""
    together, frequency = counts.companions, counts.nouns["frequency"].to_numpy()
    nouns, others = rows_of(together), together.indices
    share = together.data / counts.sentences[nouns]
    chance = frequency[others] / max(counts.tokens, 1) * 25  # tokens in a sentence
    lift = share / chance
    strong = (share >= LEAST_SHARE) & (counts.small | (lift >= LEAST_LIFT))
    associates = top_per_row(with_values(together, strong * share * np.log1p(lift)), ASSOCIATES)
    one_way = frequency[associates.indices] >= ONE_WAY * frequency[rows_of(associates)]
    return with_values(associates, associates.data > 0), with_values(associates, one_way)


def _candidates(counts: CorpusCounts, vectors) -> pl.DataFrame:
    associates, arrows = _graph(counts)
    nouns, hypernyms = rows_of(arrows), arrows.indices
    near = (associates @ arrows).multiply(arrows).tocsr()
    incoming = 1 + cells(near, nouns, hypernyms)
    together = cells(counts.companions, nouns, hypernyms)
    lemmas, frequency = counts.nouns["lemma"], counts.nouns["frequency"].to_numpy()
    return (
        pl.DataFrame(
            {
                "lemma": lemmas.gather(nouns),
                "hypernym": lemmas.gather(hypernyms),
                "incoming": incoming.astype(np.int64),
                "together": together.astype(np.int64),
                "sentences": counts.sentences[nouns],
                "arrows": np.log(incoming),
                "share": np.log(together / (counts.sentences[nouns] + 5)),
                "shared": np.log(together),
                "similarity": row_products(vectors, vectors, nouns, hypernyms),
                "ratio": np.log(frequency[hypernyms] / frequency[nouns]),
                "generality": np.log(np.bincount(hypernyms)[hypernyms] / np.sqrt(frequency[hypernyms])),
            }
        )
        .filter(~pl.col("hypernym").is_in(counts.grammar.vague_nouns))
        .with_columns(lead=pl.col("incoming") / pl.col("incoming").max().over("lemma"))
    )
