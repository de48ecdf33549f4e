"""How far what a definition reads as agrees with a type, or with another reading."""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from genus.build.types.ontology import NO_TYPE, descent, families, vague_types
from genus.loader.records import Ontology
from genus.models.vectors import Floats, Packed, dots, in_slices, pack, unpack

ROWS_AT_ONCE = 20_000
MAJORITY, PLURALITY = 0.5, 0.25


class TypeChances:
    """The chances of the types, with a row for each of some texts or senses."""

    def __init__(self, exact: Packed, ontology: Ontology) -> None:
        self.exact, self.descent = exact, descent(ontology)
        self.vague, self.family = vague_types(ontology), families(ontology)

    @cached_property
    def under(self) -> Packed:
        """The chance that each type is true, whether or not a narrower one is too."""
        totals = self.descent.astype(np.float32)

        def add_up(part: slice) -> Packed:
            return pack((unpack(self.exact[part]) @ totals).clip(0, 1), np.int16)

        return np.concatenate(in_slices(add_up, max(len(self.exact), 1), ROWS_AT_ONCE))

    def narrowest(self, least: float) -> NDArray[np.int64]:
        """For each row, the deepest type that has at least this chance of being true."""
        depth = self.descent.sum(axis=1).astype(np.int8)
        likely = self.under >= least * np.iinfo(self.under.dtype).max
        return np.where(likely.any(axis=1), (likely * depth).argmax(axis=1), NO_TYPE)

    @cached_property
    def likely(self) -> NDArray[np.int64]:
        """What each row reads as: the narrowest type of a majority or, if that is vague, of a plurality."""
        majority = self.narrowest(MAJORITY)
        telling = np.flatnonzero(~self.vague)
        if not telling.size:
            return majority
        best = telling[self.under[:, telling].argmax(axis=1)]
        plausible = self.chance_of(np.arange(len(best)), best) >= PLURALITY
        # Where the vague type itself is the likeliest, it is the answer: a microbe is no more than Animate.
        undecided = (majority == NO_TYPE) | self.vague[majority] & (self.exact.argmax(axis=1) != majority)
        return np.where(undecided & plausible, best, majority)

    def chance_of(self, rows: ArrayLike, types: ArrayLike) -> Floats:
        """That each type is true of its row."""
        types = np.asarray(types)
        return np.where(types == NO_TYPE, np.nan, unpack(self.under[np.asarray(rows), types]))

    def with_types(self, rows: ArrayLike, types: ArrayLike) -> dict[str, Floats]:
        """Features of rows paired with types."""
        rows, types = np.asarray(rows), np.asarray(types)
        unknown = np.where(types == NO_TYPE, np.nan, 0).astype(np.float32)
        above = pack(self.descent & ~self.vague, np.int16)
        return {
            "true": self.chance_of(rows, types),
            "exact": unpack(self.exact[rows, types]) + unknown,
            "family": self.chance_of(rows, self.family[types]) + unknown,
            "broader": dots(self.exact, above, rows, types) + unknown,
        }

    def with_rows(self, rows: ArrayLike, others: ArrayLike) -> dict[str, Floats]:
        """Features of rows paired with other rows."""
        return {
            "same_type": dots(self.exact, self.exact, rows, others),
            "type_below": dots(self.under, self.exact, rows, others),
            "type_above": dots(self.exact, self.under, rows, others),
        }
