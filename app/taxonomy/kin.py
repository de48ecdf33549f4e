"""Each sense's neighbours, and the ancestors that they vote for."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from genus.extractors import inheritance
from genus.extractors.algebra import Matrix, matrix, shares
from genus.taxonomy.senses import Inventory
from genus.taxonomy.usage import WordSpace

NEAR = 2  # steps
# How far each kind of neighbour is trusted: senses defined alike, those that the definition names,
# those whose definitions name the word, and those of words that the corpus uses alike.
TRUST = {"alike": 1.0, "named": 0.8, "naming": 0.5, "used": 0.6}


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


def neighbours_by_likeness(
    inventory: Inventory, prior: pl.Series, space: WordSpace, words: pl.DataFrame
) -> dict[str, Matrix]:
    """Senses by senses. A word's corpus neighbours count for all its senses, each by its main ones."""
    senses, size = inventory.senses.with_columns(prior=prior), len(inventory)
    alike = inheritance.defined_alike(inventory.vectors, senses["lemma"].rank("dense").to_numpy())
    frequencies = pl.Series(space.lemmas, dtype=pl.String).replace_strict(
        words["lemma"], words["frequency"], default=0
    )
    close = inheritance.used_alike(space.vectors[:-1], frequencies.to_numpy().astype(np.int64))
    weight = (pl.col("prior") + 1.5 * pl.col("synset").is_not_null()).exp()
    seen = senses.select("sense", word=space.rows(senses["lemma"]), share=weight / weight.sum().over("lemma"))
    seen = seen.filter(pl.col("word") < len(space.lemmas))
    main, shape = seen.filter(pl.col("share") > 0.2), (size, len(space.lemmas))
    used = (
        matrix(seen["sense"], seen["word"], 1, shape)
        @ close
        @ matrix(main["sense"], main["word"], main["share"], shape).T
    )
    return {"alike": alike, "used": Matrix(used)}


def neighbours_by_name(inventory: Inventory, heads: pl.DataFrame) -> dict[str, Matrix]:
    """`heads` has `sense`, `hypernym`, `target_sense` and `score`: the nouns that head definitions."""
    size = len(inventory)
    named = matrix(heads["sense"], heads["target_sense"], heads["score"] + 0.25, (size, size))
    # Whichever sense the user means, so that a word's own place in the thesaurus plays no part.
    users = heads.sort("score", "sense", descending=[True, False]).filter(
        pl.int_range(pl.len()).over("hypernym") < 20
    )
    users = users.join(inventory.senses.select(hypernym="lemma", own="sense"), on="hypernym")
    naming = matrix(users["own"], users["sense"], users["score"] + 0.25, (size, size))
    return {"named": shares(named, doubt=0.3), "naming": shares(naming, doubt=0.5)}
