"""The shape of an ontology, with its types as numbers."""

import numpy as np
from numpy.typing import NDArray

from genus.loader.records import Ontology, plain

NO_TYPE = -1
VAGUE_SHARE = 0.25  # of all types
VAGUE_NAMES = ["abstract entity", "animate", "eventuality", "part", "physical object part"]  # in CPA


def lineages(ontology: Ontology) -> list[list[int]]:
    """Each type's number, then those of its ancestors through first parents."""
    numbers = {name: number for number, name in enumerate(ontology.types)}
    parents = {numbers[child]: numbers[parent] for child, parent in ontology.links.reverse().iter_rows()}
    lines = [[number] for number in numbers.values()]
    for lineage in lines:
        while lineage[-1] in parents:
            lineage.append(parents[lineage[-1]])
    return lines


def descent(ontology: Ontology) -> NDArray[np.bool_]:
    """Types by types: whether the first is the second or lies under it."""
    under = np.zeros((len(ontology.types),) * 2, dtype=bool)
    for lineage in lineages(ontology):
        under[lineage[0], lineage] = True
    return under


def vague_types(ontology: Ontology) -> NDArray[np.bool_]:
    """For each type, whether it is so high up that it tells little."""
    return np.asarray(
        (descent(ontology).mean(axis=0) > VAGUE_SHARE)
        | np.isin([plain(name) for name in ontology.types], VAGUE_NAMES)
    )


def families(ontology: Ontology) -> NDArray[np.int64]:
    """For each type, the highest one at or above it that is not vague: Bird gives Animal."""
    vague = vague_types(ontology)
    return np.array(
        [next((up for up in line[::-1] if not vague[up]), line[0]) for line in lineages(ontology)]
    )
