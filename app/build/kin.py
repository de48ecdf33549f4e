"""Each sense's neighbours, and the ancestors that they vote for."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from genus.build.senses import Inventory
from genus.build.usage import WordSpace
from genus.extractors import inheritance
from genus.extractors.algebra import Matrix, matrix, numbered, scaled_rows, shares

NEAR = 2  # steps
MOST_USERS = 20  # of the definitions that name a word
# How far each kind of neighbour is trusted: senses defined alike, those that the definition names,
# those whose definitions name the word, those of words that the corpus uses alike, and the thesaurus's
# closest in wording and in meaning.
TRUST = {"alike": 1.0, "named": 0.8, "naming": 0.5, "used": 0.6, "worded": 0.6, "meant": 0.6}
MOST_PLACED = 25_000  # a thesaurus with more defined senses is well heard among those defined alike


@dataclass(frozen=True)
class Lineage:
    """Senses by concepts."""

    near: Matrix
    whole: Matrix


def thesaurus_lineage(inventory: Inventory) -> Lineage:
    placed = inventory.senses.drop_nulls("synset")
    above = (
        placed.select("sense", "synset")
        .join(inventory.hierarchy.closure, on="synset")
        .join(placed.select("concept", ancestor="synset").unique(), on="ancestor")
    )
    shape = len(inventory), len(inventory)
    near = above.filter(pl.col("distance") <= NEAR)
    return Lineage(*(matrix(part["sense"], part["concept"], 1, shape) for part in (near, above)))


def pooled(neighbours: dict[str, Matrix]) -> Matrix:
    return Matrix(sum(TRUST[kind] * near for kind, near in neighbours.items()), dtype=np.float32)


def neighbours_in_thesaurus(inventory: Inventory) -> dict[str, Matrix]:
    """Few of a sense's closest neighbours are in a small thesaurus, so its senses are searched apart."""
    senses = inventory.senses
    placed = np.flatnonzero(senses["defined"] & senses["synset"].is_not_null())
    if not inheritance.NEIGHBOURS**2 < len(placed) <= MOST_PLACED:
        return {}
    word = numbered(senses["lemma"]).to_numpy()
    return {
        "worded": inheritance.defined_alike(inventory.vectors, word, placed),
        "meant": inheritance.meant_alike(inventory.meanings, word, placed),
    }


def neighbours_by_use(senses: pl.DataFrame, space: WordSpace) -> Matrix:
    """Senses by senses. The corpus speaks of words, so its neighbours join mostly their main senses."""
    weight = (pl.col("prior") + 1.5 * pl.col("synset").is_not_null()).exp()
    seen = senses.with_columns(word=space.rows(senses["lemma"]), share=weight / weight.sum().over("lemma"))
    seen = seen.filter(pl.col("word") < len(space.lemmas))
    frequencies = np.zeros(len(space.lemmas), dtype=np.int64)
    frequencies[seen["word"].to_numpy()] = seen["frequency"].to_numpy()
    main, shape = seen.filter(pl.col("share") > 0.2), (len(senses), len(space.lemmas))
    used = (
        matrix(seen["sense"], seen["word"], seen["prior_lead"].exp(), shape)
        @ inheritance.used_alike(space.vectors[:-1], frequencies)
        @ matrix(main["sense"], main["word"], main["share"], shape).T
    )
    return Matrix(used)


def neighbours_by_name(senses: pl.DataFrame, heads: pl.DataFrame) -> dict[str, Matrix]:
    """`heads` has `sense`, `hypernym`, `target_sense` and `score`: the nouns that head definitions."""
    shape = len(senses), len(senses)
    named = matrix(heads["sense"], heads["target_sense"], heads["score"] + 0.1, shape)
    # Whichever sense the user means, so that a word's own place in the thesaurus plays no part.
    users = (
        heads.sort("score", "sense", descending=[True, False])
        .filter(pl.int_range(pl.len()).over("hypernym") < MOST_USERS)
        .join(senses.select(hypernym="lemma", own="sense"), on="hypernym")
    )
    naming = shares(matrix(users["own"], users["sense"], users["score"] + 0.25, shape), doubt=0.5)
    return {
        "named": shares(named, doubt=0.3),
        "naming": scaled_rows(naming, (senses["prior_lead"] / 2).exp()),
    }
