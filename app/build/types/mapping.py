"""From the types that the network knows, and the ILIs that name them, to the project's own ontology."""

from dataclasses import replace

import numpy as np
import polars as pl
from scipy.special import softmax

from genus.build.thesaurus import Hierarchy
from genus.build.types.glosses import type_glosses
from genus.build.types.ontology import lineages, vague_types
from genus.loader.read import read_ontology
from genus.loader.records import Ontology, plain
from genus.models.network import SHARPNESS, TEXTS_AT_ONCE, Readings
from genus.models.vectors import Packed, in_slices, pack, unpack

LEAST_NARROWER = 0.25
# In CPA these are in different branches, though every institution is also a group of people.
NARROWER = {"Human Group": "Institution"}


def narrowed(readings: Readings, known: list[str]) -> Readings:
    """Where the narrower of two such types is plausible, the broader one's chance goes to it."""
    types = readings.types.copy()
    for names in NARROWER.items():
        broader, narrower = map(known.index, names)
        rows = unpack(types[:, narrower]) >= LEAST_NARROWER
        types[rows, narrower] = pack(
            (unpack(types[rows, narrower]) + unpack(types[rows, broader])).clip(0, 1), np.int16
        )
        types[rows, broader] = 0
    return replace(readings, types=types)


def in_ontology(readings: Readings, known: list[str], ontology: Ontology, names: pl.DataFrame) -> Packed:
    """The chances of the ontology's types. A `known` type that it lacks counts for the nearest above.

    The user's own types are read by their names, whose `row` is in `names`: each takes as much of the
    chance as its name, among those of all types, fits the text as a hypernym."""
    if ontology.types == known:
        return readings.types
    shipped, numbers = (
        read_ontology(None),
        {plain(name): number for number, name in enumerate(ontology.types)},
    )
    counts_for = np.zeros((len(known), len(ontology.types)), np.float32)
    for lineage in lineages(shipped):
        kept = [numbers[name] for up in lineage if (name := plain(shipped.types[up])) in numbers]
        counts_for[known.index(shipped.types[lineage[0]]), kept[:1]] = 1
    own, name_vectors = type_glosses(ontology)["own"].to_numpy(), unpack(readings.hypernym[names["row"]])

    def mapped(part: slice) -> Packed:
        by_network = unpack(readings.types[part]) @ counts_for
        by_name = np.zeros_like(by_network)
        by_name[:, names["type"]] = softmax(
            SHARPNESS * unpack(readings.hyponym[part]) @ name_vectors.T, axis=1
        )
        chances = by_name * own + by_network * (by_name @ ~own)[:, None]
        return pack(chances / chances.sum(axis=1, keepdims=True).clip(1e-9), np.int16)

    return np.concatenate(in_slices(mapped, len(readings), TEXTS_AT_ONCE))


def listed_synsets(hierarchy: Hierarchy, ontology: Ontology) -> pl.DataFrame:
    """`synset` and `type` by ILI, and whether the synset `names` the type or only heads a branch of it."""
    glosses = type_glosses(ontology)
    listed = pl.concat(
        glosses.select("type", ili=column, names=column == "ilis").explode("ili")
        for column in ("ilis", "branches")
    )
    found = listed.join(hierarchy.synsets, on="ili", maintain_order="left_right")
    return found.select("synset", "type", "names")


def synset_types(hierarchy: Hierarchy, ontology: Ontology) -> pl.DataFrame:
    """`synset` and `type`: that of the nearest listed synset at or above it, if possible not vague."""
    listed = listed_synsets(hierarchy, ontology).select("type", ancestor="synset")
    itself = listed.select("type", "ancestor", synset="ancestor", distance=0)
    found = pl.concat([itself, hierarchy.closure.join(listed, on="ancestor")], how="diagonal_relaxed")
    vague = pl.Series(vague_types(ontology)).gather(found["type"])
    return (
        found.sort("synset", vague & (found["distance"] > 0), "distance", "type")
        .unique("synset", keep="first", maintain_order=True)
        .select("synset", "type")
    )
