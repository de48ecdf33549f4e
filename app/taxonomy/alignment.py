"""Pair the senses that dictionaries define with the synsets of a thesaurus."""

import numpy as np
import polars as pl

from genus.extractors.algebra import Matrix, matrix, paired_dot, unit_rows
from genus.extractors.learning import FOLDS, folds_of
from genus.loader.records import Ontology
from genus.taxonomy.branches import synset_types
from genus.taxonomy.kinds import learn_kinds
from genus.taxonomy.sketch import NOWHERE
from genus.taxonomy.thesaurus import Hierarchy

SAME_AS_SYNSET = 0.22


def match_synsets(
    defined: pl.DataFrame,
    vectors: Matrix,
    mentions: pl.DataFrame,
    hierarchy: Hierarchy,
    anchored: pl.DataFrame,
    ontology: Ontology,
) -> pl.DataFrame:
    """`sense` and `synset`, one to one within a word. A definition matches a synset when it names its
    relatives, resembles their definitions, and reads like the same kind of thing.

    `anchored` has each anchor's `sense`, `synset` and `type`; those pairs are settled already.
    """
    pairs = defined.select("sense", "lemma", "position", "marked", "sources", "capital").join(
        hierarchy.members.select("synset", "lemma"), on="lemma"
    )
    if pairs.is_empty():
        return pairs.select("sense", "synset")
    pairs = (
        pairs.join(_named_relatives(pairs, mentions, hierarchy), on=["sense", "synset"], how="left")
        .join(synset_types(anchored, hierarchy, ontology), on="synset", how="left")
        .join(anchored.select("sense", "synset", settled=True).unique(), on=["sense", "synset"], how="left")
        .with_columns(
            pl.col("named").fill_null(0),
            pl.col("settled").fill_null(False),
            pl.col("type").fill_null(NOWHERE),
            expected=1 / (pl.col("synset").n_unique().over("lemma") * pl.col("position").pow(2)),
        )
        .sort("sense", "synset")
    )
    sure = pairs.filter((pl.len().over("lemma") == 1) | (pl.col("named") + 0.15 * pl.col("expected") >= 0.25))
    evidence = (
        pl.col("named").clip(upper_bound=0.3)
        + 0.6 * np.sqrt(_like_family(vectors, pairs, sure, hierarchy).clip(0, 0.2))
        + 0.4 * _same_kind(defined, vectors, pairs, sure, ontology)
        + 0.3 * pl.col("expected")
    )
    # Narrow senses are rich in telling words, but a thesaurus more often has the main ones.
    usual = 0.08 * pl.col("sources") - 0.15 * (
        pl.col("position").log() + pl.col("marked") + pl.col("capital")
    )
    taken = pl.col("settled").any().over("sense")
    scored = (
        pairs.with_columns(evidence=evidence, usual=usual)
        .filter(pl.col("settled") | ~taken & (pl.col("evidence") + pl.col("usual") / 2 >= SAME_AS_SYNSET))
        .sort(
            "settled",
            (pl.col("evidence") + pl.col("usual")).round(5),
            "sense",
            "synset",
            descending=[True, True, False, False],
        )
    )
    chosen = [scored.clear()]
    while len(scored):
        best = scored.filter(
            pl.col("sense").is_first_distinct(), pl.struct("lemma", "synset").is_first_distinct()
        )
        chosen.append(best)
        scored = scored.join(best, on="sense", how="anti", maintain_order="left")
        scored = scored.join(best, on=["lemma", "synset"], how="anti", maintain_order="left")
    return pl.concat(chosen).select("sense", "synset")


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


def _same_kind(
    defined: pl.DataFrame, vectors: Matrix, pairs: pl.DataFrame, sure: pl.DataFrame, ontology: Ontology
) -> pl.Series:
    """Above zero where the definition reads like the synset's type, and below where it does not."""
    types, sure = np.full(len(defined), NOWHERE), sure.unique("sense", keep="none")
    types[sure["sense"].to_numpy()] = sure["type"].to_numpy()
    kinds = learn_kinds(defined.with_columns(defined=True), vectors, types, types != NOWHERE, ontology)
    wanted = pairs["type"].to_numpy()
    fit = (kinds.read @ kinds.affinity)[pairs["sense"].to_numpy(), kinds.of_type[wanted]]
    return pl.Series(np.where((wanted == NOWHERE) | (len(kinds.affinity) == 1), 0, np.sqrt(fit) - 0.55))


def _like_family(
    vectors: Matrix, pairs: pl.DataFrame, sure: pl.DataFrame, hierarchy: Hierarchy
) -> np.ndarray:
    """The likeness of each definition to those of the synset's children and siblings, its own word aside."""
    links, size = hierarchy.parents, hierarchy.synsets
    up = matrix(links["synset"], links["ancestor"], 1, (size, size))
    likeness, folds, sure_folds = np.zeros(len(pairs)), folds_of(pairs["lemma"]), folds_of(sure["lemma"])
    for fold in range(FOLDS):
        others, asked = sure.filter(sure_folds != fold), pairs.filter(folds == fold)
        own = matrix(others["synset"], others["sense"], 1, (size, vectors.shape[0])) @ vectors
        below = unit_rows(Matrix(up.T @ own))
        below.data[below.data < 0.04] = 0
        below.eliminate_zeros()
        family = unit_rows(Matrix(below + own + up @ below))
        likeness[folds == fold] = paired_dot(vectors, family, asked["sense"], asked["synset"])
    return likeness
