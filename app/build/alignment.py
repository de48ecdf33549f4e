"""Pair the senses that dictionaries define with the synsets of a thesaurus."""

import numpy as np
import polars as pl

from genus.build.thesaurus import Hierarchy
from genus.extractors.algebra import Dense, Matrix, matrix, paired_dense_dot, paired_dot, unit_dense

LEAST_EVIDENCE = 0.5
FOR_HYPERNYMS, MANY_BELOW = 0.5, 5  # more, where a wrong definition would show in many chains
LEAST_WITHOUT_MEANINGS = -0.5
AGAINST_CUES = 1.5  # more evidence, to give an anchor's synset a definition that its cues passed over
MOST_COMPARED = 12  # senses of a synonym, in each dictionary
FADING = 0.6  # what a descendant says of a synset, for each step between them


def match_synsets(
    defined: pl.DataFrame,
    vectors: Matrix,
    meanings: Dense,
    mentions: pl.DataFrame,
    hierarchy: Hierarchy,
    anchored: pl.DataFrame,
) -> pl.DataFrame:
    """`sense`, `synset` and the `evidence`, one to one within a word. A definition matches a synset when it
    names its relatives and resembles their definitions.

    `anchored` has each anchor's `lemma`, `sense` and `synset`; those pairs are settled already.
    """
    pairs = defined.select("sense", "lemma", "position", "marked", "capital", senses=pl.len().over("lemma"))
    pairs = pairs.join(
        hierarchy.members.select("synset", "lemma", "size", synsets=pl.len().over("lemma")), on="lemma"
    )
    if pairs.is_empty():
        return pairs.select("sense", "synset", evidence=0.0).clear()
    pairs = (
        pairs.join(_named_relatives(pairs, mentions, hierarchy), on=["sense", "synset"], how="left")
        .join(anchored.select("sense", "synset", settled=True).unique(), on=["sense", "synset"], how="left")
        .join(anchored.select("lemma", "synset", cued=True).unique(), on=["lemma", "synset"], how="left")
        .with_columns(pl.col("named").fill_null(0), pl.col("settled").fill_null(False))
        .sort("sense", "synset")
    )
    # Narrow senses are rich in telling words, but a thesaurus more often has the main ones.
    position, fame = pl.col("position").log(), (pl.col("size") + 1).log()
    usual = (
        -0.6 * position
        - 0.25 * pl.col("senses").log()
        - 0.5 * pl.col("synsets").log()
        - pl.col("marked")
        - 0.5 * pl.col("capital")
        + 0.1 * (fame - fame.max().over("lemma")) * (1 - position)
    )
    named = 3 * pl.col("named").clip(upper_bound=0.4)
    pairs = pairs.with_columns(known=usual + named + 1.5 * _like_synonyms(pairs, vectors, meanings))
    evidence = pairs["known"] + 1
    for _ in range(2):  # the relatives' definitions are surer the second time
        evidence = pairs["known"] + _like_family(pairs, evidence, meanings, hierarchy)
    usual_least = LEAST_EVIDENCE + FOR_HYPERNYMS * (pl.col("size") >= MANY_BELOW)
    least = usual_least if meanings.any() else pl.lit(LEAST_WITHOUT_MEANINGS)
    least_here = least + AGAINST_CUES * pl.col("cued").fill_null(False)
    taken = pl.col("settled").any().over("sense")
    scored = (
        pairs.with_columns(evidence=evidence.round(3))
        .filter(pl.col("settled") | ~taken & (pl.col("evidence") >= least_here))
        .sort("settled", "evidence", "sense", "synset", descending=[True, True, False, False])
    )
    chosen = [scored.clear()]
    while len(scored):
        best = scored.filter(
            pl.col("sense").is_first_distinct(), pl.struct("lemma", "synset").is_first_distinct()
        )
        chosen.append(best)
        scored = scored.join(best, on="sense", how="anti", maintain_order="left")
        scored = scored.join(best, on=["lemma", "synset"], how="anti", maintain_order="left")
    return pl.concat(chosen).select("sense", "synset", "evidence")


def _named_relatives(pairs: pl.DataFrame, mentions: pl.DataFrame, hierarchy: Hierarchy) -> pl.DataFrame:
    """How plainly the definition names a synonym or a near ancestor of the synset."""
    members = hierarchy.members.select(ancestor="synset", hypernym="lemma")
    itself = members.select(synset="ancestor", ancestor="ancestor", distance=pl.lit(0)).unique()
    return (
        pairs.select("sense", "synset")
        .join(mentions.select("sense", "hypernym", "genus", "head"), on="sense")
        .join(pl.concat([itself, hierarchy.closure]).join(members, on="ancestor"), on=["synset", "hypernym"])
        .group_by("sense", "synset")
        .agg(named=((pl.col("genus") + 0.3 * pl.col("head") + 0.1) / (2 + pl.col("distance"))).max())
    )


def _like_synonyms(pairs: pl.DataFrame, vectors: Matrix, meanings: Dense) -> pl.Series:
    """The likeness of each definition to the closest one of another word in the synset."""
    others = pairs.filter(pl.col("position") <= MOST_COMPARED).select(
        "synset", synonym="lemma", other="sense"
    )
    compared = (
        pairs.with_row_index("pair").join(others, on="synset").filter(pl.col("lemma") != pl.col("synonym"))
    )
    senses = compared["sense"], compared["other"]
    alike = (
        np.sqrt(paired_dot(vectors, vectors, *senses))
        + paired_dense_dot(meanings, meanings, *senses).clip(0) ** 2 / 2
    )
    best = np.zeros(len(pairs))
    np.maximum.at(best, compared["pair"].to_numpy(), alike)
    return pl.Series(best)


def _like_family(
    pairs: pl.DataFrame, evidence: pl.Series, meanings: Dense, hierarchy: Hierarchy
) -> pl.Series:
    """The likeness of each definition to those of the synset's descendants, parents, siblings and cousins,
    each weighed by the `evidence` that it is theirs."""
    odds = (1.5 * pl.col("evidence")).exp()
    share = (
        pairs.with_columns(evidence=evidence)
        .select(odds / (odds.sum().over("lemma", "synset") + 2))
        .to_series()
    )
    links, closure, size = hierarchy.parents, hierarchy.closure, hierarchy.synsets
    defining = matrix(pairs["synset"], pairs["sense"], share, (size, len(meanings)))
    up = matrix(links["synset"], links["ancestor"], 1, (size, size))
    down = matrix(
        closure["ancestor"], closure["synset"], FADING ** closure["distance"].to_numpy(), (size, size)
    )
    own = unit_dense(defining @ meanings, doubt=0.3)
    below = down @ own
    siblings = up @ below - FADING * (own + below) * up.getnnz(axis=1)[:, None]
    family = sum(unit_dense(kin, doubt=0.3) for kin in (below, up @ own, siblings))
    family += 1.5 * unit_dense(up @ (up @ below), doubt=0.3)
    return pl.Series(1.2 * paired_dense_dot(meanings, family, pairs["sense"], pairs["synset"]))
