"""Hypernyms from one-way association: cortisol keeps company with hormone, but not hormone with cortisol."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from genus.extractors.algebra import cells, paired_dense_dot
from genus.extractors.counting import CorpusCounts
from genus.extractors.counting.scoring import best_pairs, named
from genus.extractors.counting.sparse import Floats, rows_of, top_per_row, with_values
from genus.extractors.counting.vectors import all_vectors
from genus.extractors.results import PAIRS
from genus.progress import stage

ASSOCIATES = 12  # of each noun
LEAST_SHARE = 0.02  # of a noun's sentences that an associate is in
LEAST_LIFT = 3.0  # over chance
SENTENCE_TOKENS = 25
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


def pairs(counts: CorpusCounts) -> pl.DataFrame:
    """For each noun, the associates that most arrows of its graph point at."""
    vectors = all_vectors(counts)
    with stage("Asymmetric association"):
        signs, bias = (COUNTED, -1.0) if counts.small else (COUNTED | COMPARED, -2.0)
        best = best_pairs(_describe(counts, vectors), signs, not counts.small, bias)
        wording = "{} is in {} of {} sentences with {}, and {} times as frequent (incoming arrows: {})"
        evidence = pl.format(wording, "hypernym", "together", "sentences", "lemma", "ratio", "incoming")
        return best.with_columns(evidence=evidence).select(list(PAIRS))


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
