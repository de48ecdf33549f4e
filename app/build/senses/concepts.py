"""Synonyms as one concept, and the thesaurus as links between concepts."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.special import softmax

from genus.build.senses.inventory import Inventory
from genus.build.thesaurus import Hierarchy
from genus.extractors.algebra import Matrix, matrix
from genus.models.network import SHARPNESS, Network, Readings
from genus.models.vectors import Packed, in_slices, mean_rows, nearest, pack, unit, unpack
from genus.progress import stage

NEIGHBOURS = 16
ROWS_AT_ONCE = 20_000


@dataclass(frozen=True)
class Concepts:
    """A concept has the number of its most usual sense. One that is in no synset is a concept of its own."""

    of_sense: pl.Series
    links: pl.DataFrame  # the thesaurus's: concept, parent, distance (more than 1 past synsets with no word)
    parents: Matrix  # concepts by concepts
    ancestors: Matrix  # the same, holding distances
    neighbours: Matrix  # senses by concepts: the synsets that are defined most alike, with shares
    closeness: np.ndarray  # of each sense to its nearest neighbour


def gather_concepts(hierarchy: Hierarchy, inventory: Inventory, network: Network) -> Concepts:
    senses, shape = inventory.senses, (len(inventory), len(inventory))
    use = (
        (pl.col("frequency") + 20 * pl.col("genus_uses") + 1)
        * pl.col("usage") ** 2
        * pl.col("match").fill_null(1)
    )
    concepts = (
        senses.drop_nulls("placed")
        .sort(pl.col("marked"), -use.round(4), "order", "lemma")
        .unique("placed", keep="first", maintain_order=True)
        .select(synset="placed", concept="sense")
    )
    found = senses.join(concepts, left_on="placed", right_on="synset", how="left", maintain_order="left")
    of_sense = found.select(pl.coalesce("concept", "sense")).to_series()

    def between_concepts(links: pl.DataFrame) -> pl.DataFrame:
        above = concepts.select(ancestor="synset", parent="concept")
        found = links.join(concepts, on="synset").join(above, on="ancestor")
        return found.select("concept", "parent", "distance").sort("concept", "parent")

    links, closure = (
        between_concepts(hierarchy.parents(concepts["synset"])),
        between_concepts(hierarchy.closure),
    )
    with stage("Finding similar definitions"):
        neighbours, closeness = _neighbours(senses.with_columns(of_sense), inventory.readings, network)
    return Concepts(
        of_sense,
        links,
        matrix(links["concept"], links["parent"], 1, shape),
        matrix(closure["concept"], closure["parent"], closure["distance"], shape),
        neighbours,
        closeness,
    )


def _neighbours(senses: pl.DataFrame, readings: Readings, network: Network) -> tuple[Matrix, np.ndarray]:
    size, members = len(senses), senses.drop_nulls("synset")
    closeness = np.full(size, np.nan, np.float32)
    if members.is_empty():
        return matrix([], [], [], (size, size)), closeness

    def likeness_vectors(part: slice) -> Packed:
        topics = unit(unpack(readings.meaning[part]) @ network.topics)
        return pack(unit(np.hstack([unpack(readings.hyponym[part]), topics])))

    vectors = np.concatenate(in_slices(likeness_vectors, size, ROWS_AT_ONCE))
    concepts, places = np.unique(members["concept"], return_inverse=True)
    weight = members.select(pl.when("defined").then("match").otherwise(0.3)).to_series()
    index = mean_rows(matrix(places, members["sense"], weight, (len(concepts), size)), vectors)

    asking = senses.filter(pl.col("defined") | pl.col("bare"))
    rows, own = asking["sense"].to_numpy(), asking["concept"].to_numpy()
    columns, cosines = nearest(vectors[rows], index, NEIGHBOURS)
    cosines[concepts[columns] == own[:, None]] = -1
    closeness[rows] = cosines.max(axis=1)
    weights = softmax(SHARPNESS * cosines, axis=1) * (cosines > -1)
    return matrix(
        rows.repeat(columns.shape[1]), concepts[columns].ravel(), weights.ravel(), (size, size)
    ), closeness
