"""The small network that reads an encoder's vectors for a semantic type and a likely hypernym."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import softmax

from genus.models.encoder import DEFINITION, HEADWORD, WIDTH, States
from genus.models.vectors import Floats, Packed, in_slices, pack, unit

TEXTS_AT_ONCE = 2_000
# The network was taught with and without the headword. At full weight, a word's usual sense colours the
# reading of its rare ones: a sedan chair would be an Automobile.
PART_WEIGHTS = np.array([[0.6], [1], [1], [1]], np.float32)
SHARPNESS = 20.0  # turns the dot product of a `hyponym` and a `hypernym` vector into log-odds


@dataclass(frozen=True)
class Readings:
    """What was read in some texts, a row for each. All but `types` are vectors of length one."""

    headword: Packed  # the headword, as its definition colours it
    meaning: Packed  # the definition; close to others that say the same
    hyponym: Packed  # close to the `hypernym` vector of its hypernym, and so to its siblings' own
    hypernym: Packed
    types: Packed  # the chance of each semantic type being the narrowest that is true

    def __len__(self) -> int:
        return len(self.types)

    def __getitem__(self, rows: ArrayLike | slice) -> "Readings":
        return Readings(
            *(part[rows if isinstance(rows, slice) else np.asarray(rows)] for part in vars(self).values())
        )

    @staticmethod
    def join(parts: Sequence["Readings"]) -> "Readings":
        return Readings(*map(np.concatenate, zip(*(vars(part).values() for part in parts), strict=True)))


@dataclass(frozen=True)
class Network:
    """One hidden layer, and a direct path past it. Its inputs are a text's three vectors and its genus's."""

    type_names: NDArray[np.str_]
    centre: Floats  # the mean input
    hidden: Floats
    hidden_bias: Floats
    output: Floats  # from the inputs and the hidden layer, to the types and the two vectors
    output_bias: Floats
    topics: Floats  # the main directions in which meanings differ

    @classmethod
    def load(cls, file: Path) -> "Network":
        with np.load(file) as arrays:
            return cls(**_with_floats(dict(arrays), np.float32))

    def save(self, file: Path) -> None:
        np.savez_compressed(file, **_with_floats(vars(self), np.float16))

    def read(self, states: States, genera: States, genus_rows: NDArray[Any]) -> Readings:
        """`genus_rows` gives each text's genus as a row of `genera`, or -1 if it has none."""

        def read_some(part: slice) -> Readings:
            inputs = network_inputs(states[part], genera, genus_rows[part]) - self.centre
            flat = (inputs * PART_WEIGHTS).reshape(len(inputs), len(self.hidden)) * WIDTH**0.5
            hidden = np.maximum(flat @ self.hidden + self.hidden_bias, 0)
            outputs = np.hstack([flat, hidden]) @ self.output + self.output_bias
            types, vectors = np.hsplit(outputs, [len(self.type_names)])
            directions = inputs[:, HEADWORD], inputs[:, DEFINITION], *np.hsplit(vectors, 2)
            headword, meaning, hyponym, hypernym = (pack(unit(part)) for part in directions)
            return Readings(headword, meaning, hyponym, hypernym, pack(softmax(types, axis=1), np.int16))

        return Readings.join(in_slices(read_some, max(len(states), 1), TEXTS_AT_ONCE))


def network_inputs(states: States, genera: States, genus_rows: NDArray[Any]) -> Floats:
    genus = np.zeros((len(states), 1, WIDTH), np.int8)
    genus[genus_rows >= 0, 0] = genera[genus_rows[genus_rows >= 0], HEADWORD]
    return unit(np.hstack([states, genus]))


def _with_floats(arrays: dict[str, Any], kind: type[np.floating[Any]]) -> dict[str, Any]:
    return {name: array.astype(kind) if array.dtype.kind == "f" else array for name, array in arrays.items()}
