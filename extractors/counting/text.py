"""A shard laid out for counting."""

from collections.abc import Collection
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray

from genus.extractors.counting.grammar import Grammar
from genus.extractors.counting.hashing import Hashes, Mask, Places, hash_words
from genus.loader.corpus.shard import Shard, Tag

EDGE = len(Tag)  # the tag of the blank token on both sides of every sentence
Tags = NDArray[np.uint8]


def among(tags: Tags, *wanted: int) -> Mask:
    bits = np.uint32(sum(1 << tag for tag in set(wanted)))
    return ((bits >> tags) & 1).astype(np.bool_)


class Tally:
    """Tells how many marked tokens any stretch of text holds."""

    def __init__(self, marked: Mask) -> None:
        self.before = np.zeros(len(marked) + 1, np.int32)
        np.cumsum(marked, out=self.before[1:])

    def __call__(self, starts: Places, ends: Places) -> NDArray[np.int32]:
        return self.before[ends] - self.before[starts]


class Text:
    """A shard's tokens with an edge between sentences, so that looking at a neighbour is always safe."""

    def __init__(self, shard: Shard, grammar: Grammar) -> None:
        self.grammar = grammar
        written = pl.Series([*shard.vocabulary, ""], dtype=pl.String)
        self.vocabulary = written.str.to_lowercase()
        self.hashes = hash_words(self.vocabulary.to_list())
        self.edges = shard.sentences + np.arange(len(shard.sentences))
        self.forms = np.insert(shard.forms, shard.sentences, len(shard.vocabulary)).astype(np.intp)
        self.lemmas = np.insert(shard.lemmas, shard.sentences, len(shard.vocabulary)).astype(np.intp)
        self.tags: Tags = np.insert(shard.tags, shard.sentences, EDGE)
        self.words: Hashes = self.hashes[self.forms]
        self.lower: Mask = (written == self.vocabulary).to_numpy()[self.forms]
        lower_case = written.str.contains(r"^\p{Ll}").to_numpy()[self.forms]  # a script may have no case
        self.tags[(self.tags == Tag.PROPN) & self.lower & lower_case] = Tag.NOUN
        self.joiners = self.spelled(grammar.possessives) & (self.tags != Tag.AUX)
        if shard.glued is not None:
            glued = np.insert(shard.glued, shard.sentences, False)
            self.joiners |= self.spelled(["-", "/"]) & glued & np.roll(glued, -1)

    def spelled(self, words: Collection[str]) -> Mask:
        """The tokens that are one of these words."""
        found: Mask = self.vocabulary.is_in(list(words)).to_numpy()[self.forms]
        return found

    def sentence_of(self, places: Places) -> Places:
        return np.searchsorted(self.edges, places) - 1

    @cached_property
    def lone_names(self) -> Mask:
        """Proper nouns of one word, which may be common nouns with a capital."""
        names = self.tags == Tag.PROPN
        lone: Mask = names & ~np.roll(names, 1) & ~np.roll(names, -1)
        return lone

    @cached_property
    def spellings(self) -> tuple[Hashes, Hashes]:
        """Tokens as multiword terms are matched: stems as written, and with head nouns as lemmas."""
        stems = self.hashes
        if self.grammar.plural_endings:
            stems = hash_words(self.grammar.stems(self.vocabulary).to_list())
        heads = self.tags == Tag.NOUN
        if not self.grammar.head_first:
            heads &= ~np.roll(heads, -1)
        return stems[self.forms], stems[np.where(heads, self.lemmas, self.forms)]
