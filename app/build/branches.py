"""Types for the branches of a thesaurus that would reach none, or only a vague one."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from genus.build.ontology import descent, vague_types
from genus.build.sketch import NOWHERE
from genus.build.thesaurus import Hierarchy
from genus.loader.records import Ontology

NOISE = 0.5  # the share of witnesses that speak of another sense
COMMON = 0.1  # added to the share of each type, so that a few witnesses of a rare one prove little
NEW_ANCHOR = 6.0  # the log-odds that a branch must gain to get a type of its own


def synset_types(anchored: pl.DataFrame, hierarchy: Hierarchy, ontology: Ontology) -> pl.DataFrame:
    """`synset` and `type`: that of the nearest anchored synset, itself or above. Vague types come last."""
    own = anchored.drop_nulls("synset").select("synset", "type", distance=pl.lit(0))
    above = hierarchy.closure.join(own.select("type", ancestor="synset"), on="ancestor").select(own.columns)
    found = pl.concat([own, above])
    vague = pl.Series(vague_types(ontology)).gather(found["type"])
    ranked = found.sort(pl.col("distance") > 0, vague, "distance", "type")
    return ranked.unique("synset", keep="first").drop("distance")


def loose_branches(
    named: pl.DataFrame, witnesses: pl.DataFrame, hierarchy: Hierarchy, ontology: Ontology
) -> pl.DataFrame:
    """`synset` and `type`: the fewest new anchors that explain the `witnesses` (lemma, synset, type) best.

    The best typing of a tree is found by adding up each type's support from the leaves, then choosing
    from the top.
    """
    if witnesses.is_empty():
        return named.clear().select("type", "synset")
    vague, reached = vague_types(ontology), synset_types(named, hierarchy, ontology)
    types = np.full(hierarchy.synsets, NOWHERE)
    types[reached["synset"].to_numpy()] = reached["type"].to_numpy()
    astray = (types == NOWHERE) | vague[types]
    free = astray.copy()
    free[named["synset"].to_numpy()] = False
    worded = np.isin(np.arange(len(free)), hierarchy.members["synset"].to_numpy())
    parents, levels = _tree(hierarchy, free)

    rows = astray.cumsum() - 1
    support = np.zeros((astray.sum(), len(vague)))
    heard = witnesses.unique(["lemma", "synset", "type"]).sort("lemma", "synset", "type")
    heard = heard.with_columns(weight=1 / pl.len().over("lemma")).filter(astray[heard["synset"].to_numpy()])
    said = _likelihoods(witnesses["type"], ontology)[heard["type"].to_numpy()]
    np.add.at(support, rows[heard["synset"].to_numpy()], said * heard["weight"].to_numpy()[:, None])
    support[:, vague] = 0
    allowed = worded[astray, None] & ~vague
    above_anchors, barred = _barred(named, hierarchy, ontology)
    allowed[rows[above_anchors[astray[above_anchors]]]] &= ~barred[astray[above_anchors]]

    def with_own_type(synsets: NDArray[np.int64]) -> NDArray[np.float64]:
        return np.where(allowed[rows[synsets]], support[rows[synsets]].round(6) - NEW_ANCHOR, -np.inf)

    for level in reversed(levels):
        level = level[parents[level] != NOWHERE]
        best = np.maximum(support[rows[level]], with_own_type(level).max(axis=1, keepdims=True))
        np.add.at(support, rows[parents[level]], best)
    anchored = np.zeros(len(free), dtype=bool)
    for level in levels:
        inherited = np.where(parents[level] == NOWHERE, NOWHERE, types[parents[level]])
        own, kept = with_own_type(level), np.where(inherited == NOWHERE, vague.argmax(), inherited)
        anchored[level] = own.max(axis=1) > support[rows[level], kept]
        types[level] = np.where(anchored[level], own.argmax(axis=1), inherited)
    return pl.DataFrame({"type": types[anchored], "synset": np.flatnonzero(anchored).astype(np.uint32)})


def _tree(hierarchy: Hierarchy, free: NDArray[np.bool_]) -> tuple[NDArray[np.int64], list[NDArray[np.int64]]]:
    """One parent for each `free` synset, among the free ones; and those synsets by level, from the top."""
    links = hierarchy.links.sort("synset", "ancestor").unique("synset", keep="first").to_numpy()
    parents = np.full(len(free), NOWHERE)
    links = links[free[links].all(axis=1)]
    parents[links[:, 0]] = links[:, 1]
    levels = [np.flatnonzero(free & (parents == NOWHERE))]
    while len(levels[-1]):
        levels.append(np.flatnonzero(np.isin(parents, levels[-1])))
    return parents, levels


def _likelihoods(witnessed: pl.Series, ontology: Ontology) -> NDArray[np.float64]:
    """Types by types: how much likelier than chance a witness of the first is under the second, as a log."""
    under = descent(ontology)
    share = np.bincount(witnessed, minlength=len(under)) / max(len(witnessed), 1) @ under
    share += COMMON * under.mean(axis=0)  # of two types with the same witnesses, the narrower wins
    odds = np.log(NOISE + (1 - NOISE) * under / (share + COMMON))
    return np.where(under.T & ~under | vague_types(ontology)[:, None], 0, odds)  # a broader witness is silent


def _barred(
    named: pl.DataFrame, hierarchy: Hierarchy, ontology: Ontology
) -> tuple[NDArray[np.uint32], NDArray[np.bool_]]:
    """Synsets, and the types that each may not have: any whose main noun is below it, as a person is below
    "causal agent", and any that does not cover half of the anchors below it."""
    under = descent(ontology)
    below = named.with_columns(main=pl.col("anchor") == pl.col("anchor").min().over("type"))
    groups = (
        below.join(hierarchy.closure, on="synset")
        .group_by("ancestor")
        .agg("type", mains=pl.col("type").filter("main"))
    )
    barred = [
        (under[types].mean(axis=0) < 0.5) | np.isin(np.arange(len(under)), mains)
        for _, types, mains in groups.rows()
    ]
    return groups["ancestor"].to_numpy(), np.array(barred, dtype=bool).reshape(-1, len(under))
