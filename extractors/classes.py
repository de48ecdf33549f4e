"""How much a sense resembles the things that lie under a concept."""

import numpy as np
from numpy.typing import ArrayLike

from genus.extractors.algebra import Dense, Matrix, cells, paired_dense_dot

DOUBT = 1.0  # in members: a class of one or two says little


class Classes:
    """`members` is senses by concepts, and `vectors` has a row of length one, or zero, for each sense."""

    def __init__(self, members: Matrix, vectors: Dense) -> None:
        self.members, self.vectors = members, vectors
        self.has_vector = np.asarray(vectors.any(axis=1))
        self.sums = members.T @ vectors
        self.squares = np.einsum("ij,ij->i", self.sums, self.sums)

    def likeness(self, senses: ArrayLike, concepts: ArrayLike) -> Dense:
        """The cosine of each sense with the other members of the concept."""
        senses, concepts = np.asarray(senses), np.asarray(concepts)
        own = cells(self.members, senses, concepts) * self.has_vector[senses]
        product = paired_dense_dot(self.vectors, self.sums, senses, concepts)
        length = np.sqrt((self.squares[concepts] - 2 * own * product + own**2).clip(0))
        return np.asarray((product - own) / (length + DOUBT), dtype=np.float32)
