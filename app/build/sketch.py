"""A first-pass taxonomy in arrays. Extractors learn from it; Cypher chooses the links that users see."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from genus.extractors.algebra import Matrix, matrix

LONGEST_CHAIN = 12
NOWHERE = -1


@dataclass(frozen=True)
class Sketch:
    guess: NDArray[np.int64]  # each sense's parent by its own evidence alone
    guess_chance: NDArray[np.float64]
    parent: NDArray[np.int64]  # the same, but the thesaurus and the anchors come first
    type: NDArray[np.int64]  # the semantic type that the chain reaches
    type_chance: NDArray[np.float64]

    def ancestors(self, concept: NDArray[np.int64], steps: int) -> Matrix:
        """Senses by concepts: the chance of each concept that guesses alone lead to within `steps`.

        The thesaurus plays no part: through its hyponyms, a word would be told its own place in it.
        """
        size = len(self.guess)
        senses, chance = np.arange(size), np.ones(size)
        at, found = senses, matrix([], [], [], (size, size))
        for _ in range(steps):
            going = self.guess[at] != NOWHERE
            senses, chance, at = senses[going], (chance * self.guess_chance[at])[going], self.guess[at][going]
            found = found.maximum(matrix(senses, concept[at], chance, (size, size)))
        return found


def sketch(guesses: pl.DataFrame, thesaurus: pl.DataFrame, anchored: NDArray[np.int64]) -> Sketch:
    """Both tables have `sense`, `target_sense` and `score`; `anchored` is each sense's own type."""
    size = len(anchored)
    guess, guess_chance = _best(guesses, size)
    taught, taught_chance = _best(thesaurus, size)
    parent = np.where(anchored != NOWHERE, NOWHERE, np.where(taught != NOWHERE, taught, guess))
    chance = np.where(taught != NOWHERE, taught_chance, guess_chance)
    types, type_chance = anchored.copy(), (anchored != NOWHERE).astype(np.float64)
    linked = np.flatnonzero(parent != NOWHERE)
    for _ in range(LONGEST_CHAIN):
        types[linked] = types[parent[linked]]
        type_chance[linked] = type_chance[parent[linked]] * chance[linked]
    guess[anchored != NOWHERE] = NOWHERE
    return Sketch(guess, guess_chance, parent, types, type_chance)


def _best(links: pl.DataFrame, size: int) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
    best = links.sort("score", "target_sense", descending=[True, False]).unique("sense", keep="first")
    parent, chance = np.full(size, NOWHERE), np.zeros(size)
    senses = best["sense"].to_numpy()
    parent[senses], chance[senses] = best["target_sense"].to_numpy(), best["score"].to_numpy()
    return parent, chance
