"""Hypernyms from one-way association: cortisol keeps company with hormone, but not hormone with cortisol."""

from collections.abc import Callable
from typing import Any

import numpy as np
import polars as pl
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression

from genus.extractors.algebra import cells, matrix, paired_dense_dot
from genus.extractors.classes import Classes
from genus.extractors.counting import CorpusCounts
from genus.extractors.counting.scoring import LEAST_SCORE, best_pairs, named
from genus.extractors.counting.sparse import Floats, rows_of, top_per_row, with_values
from genus.extractors.counting.vectors import all_vectors
from genus.extractors.learning import can_learn, cross_predict, folds_of
from genus.extractors.protocol import Materials
from genus.extractors.results import PAIRS, best_candidates
from genus.progress import stage

ASSOCIATES = 12  # of each noun
LEAST_SHARE = 0.02  # of a noun's sentences that an associate is in
LEAST_LIFT = 3.0  # over chance
SENTENCE_TOKENS = 25
LEAST_EXAMPLES = 50  # of each kind in each fold
ONE_WAY = 1.5  # how many times likelier B is given A than A given B

COUNTED = {
    "arrows": 1,  # that point at the hypernym in the noun's graph
    "lead": 1,  # the same, against the most that any node has
    "share": 1,  # of the noun's sentences
    "generality": 1,  # arrows from all nouns, for its frequency
    "heads": 1,  # the hypernym is the head of the term
}
COMPARED = {  # these need a corpus that is not small
    "similarity": 1,
    "topical": -1,  # how alike the nouns that point at it are, as the parts of one whole are
}


def extract(materials: Materials) -> pl.DataFrame:
    return pairs(materials.counts, materials.links)


def pairs(counts: CorpusCounts, links: pl.DataFrame | None = None) -> pl.DataFrame:
    """For each noun, the associates that most arrows of its graph point at.

    Other nouns' `links` (lemma, hypernym), if there are enough, teach it to tell a hypernym from a topic."""
    vectors = all_vectors(counts)
    with stage("Asymmetric association"):
        table = _describe(counts, vectors)
        best = None if links is None else _taught(table, links, counts, vectors)
        if best is None:
            signs, bias = (COUNTED, -1.0) if counts.small else (COUNTED | COMPARED, -2.0)
            best = best_pairs(table, signs, not counts.small, bias)
        wording = "{} is in {} of {} sentences with {}, and {} times as frequent (incoming arrows: {})"
        evidence = pl.format(wording, "hypernym", "together", "sentences", "lemma", "ratio", "incoming")
        return best.with_columns(evidence=evidence).select(list(PAIRS))


def _taught(
    table: pl.DataFrame, links: pl.DataFrame, counts: CorpusCounts, vectors: Floats
) -> pl.DataFrame | None:
    """Besides the graph, the learner sees how often arrows at the same associate were links, and how like
    its known hyponyms the noun is."""
    numbers = counts.nouns.select("lemma").with_row_index("noun")
    links = links.join(numbers, on="lemma").join(
        numbers.select(above="noun", hypernym="lemma"), on="hypernym"
    )
    linked = matrix(links["noun"], links["above"], 1, (len(numbers),) * 2)
    nouns, above = table["noun"].to_numpy(), table["above"].to_numpy()
    right, known, folds = (
        cells(linked, nouns, above) > 0,
        linked.getnnz(axis=1)[nouns] > 0,
        folds_of(table["lemma"]),
    )
    if not can_learn(right[known], folds[known], LEAST_EXAMPLES):
        return None
    hits, tries = (np.bincount(above, part)[above] - part for part in (right, known))
    features = np.column_stack(
        [
            table.select(pl.col(list(COUNTED | COMPARED)).cast(pl.Float64)).to_numpy(),
            np.log((hits + 0.1) / (tries + 3)),
            np.log1p(linked.getnnz(axis=0)[above] - right),
            Classes(linked, vectors).likeness(nouns, above),
        ]
    ).round(4)

    def fit(examples: Any, answers: Any) -> Callable[[Any], Any]:
        model = LogisticRegression(solver="newton-cholesky").fit(examples, answers)
        return lambda rows: model.predict_proba(rows)[:, 1]

    scored = table.with_columns(
        score=cross_predict(fit, features, right, known, folds, known).round(4), evidence=pl.lit("")
    )
    return best_candidates(scored.filter(pl.col("score") >= LEAST_SCORE))


def _graph(counts: CorpusCounts) -> tuple[csr_array, csr_array]:
    """Each noun's associates, and the arrows to those that do not return the association."""
    together, frequency = counts.companions, counts.nouns["frequency"].to_numpy()
    share = together.data / counts.sentences[rows_of(together)]
    lift = share * counts.tokens / (SENTENCE_TOKENS * frequency[together.indices])
    vague = counts.nouns["lemma"].is_in(counts.grammar.vague_nouns).to_numpy()
    strong = (share >= LEAST_SHARE) & (counts.small | (lift >= LEAST_LIFT))
    strong &= ~vague[together.indices] & ~vague[rows_of(together)]
    associates = top_per_row(with_values(together, strong * share * np.log1p(lift)), ASSOCIATES)
    one_way = frequency[associates.indices] >= ONE_WAY * frequency[rows_of(associates)]
    return with_values(associates, associates.data > 0), with_values(associates, one_way)


def _describe(counts: CorpusCounts, vectors: Floats) -> pl.DataFrame:
    associates, arrows = _graph(counts)
    nouns, above = rows_of(arrows), arrows.indices
    incoming = 1 + cells(associates @ arrows, nouns, above)
    together, frequency = cells(counts.companions, nouns, above), counts.nouns["frequency"].to_numpy()
    topical = np.linalg.norm(arrows.T @ vectors, axis=1) / (arrows.sum(axis=0) + 3)
    table = pl.DataFrame(
        {
            "noun": nouns,
            "above": above,
            "incoming": incoming.astype(np.int64),
            "together": together.astype(np.int64),
            "sentences": counts.sentences[nouns],
            "ratio": (frequency[above] / frequency[nouns]).round(1),
            "arrows": np.log(incoming),
            "share": np.log(together / (counts.sentences[nouns] + 5)),
            "similarity": paired_dense_dot(vectors, vectors, nouns, above),
            "generality": np.log(np.bincount(above)[above] / np.sqrt(frequency[above])),
            "topical": topical[above],
        }
    )
    term, hypernym = pl.col("lemma").str, pl.col("hypernym")
    return named(counts, table).with_columns(
        lead=pl.col("incoming") / pl.col("incoming").max().over("noun"),
        heads=term.starts_with(hypernym + " ")
        if counts.grammar.head_first
        else term.ends_with(" " + hypernym),
    )
