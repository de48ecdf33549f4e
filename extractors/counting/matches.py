"""Nouns joined by a phrase that may say that one is a kind of the other."""

from dataclasses import dataclass
from enum import IntFlag, auto

import numpy as np
import polars as pl

from genus.extractors.counting.chunks import Chunks, covered
from genus.extractors.counting.grammar import Kind, spell_out
from genus.extractors.counting.hashing import Hashes, Mask, Phrasebook, Places, extend, lottery, outermost
from genus.extractors.counting.lexicon import Mentions
from genus.extractors.counting.text import EDGE, Tally, Text, among
from genus.loader.corpus.shard import Tag

LONGEST_PHRASE = 5  # tokens of a phrase that is to be learned
LONGEST_REACH = 6  # tokens from a phrase to the noun phrase after it
LONGEST_LIST = 20

MATCHES = pl.Schema(
    {
        "noun": pl.Int32(),
        "above": pl.Int32(),  # its hypernym
        "head": pl.Int32(),  # of a multiword hypernym, or -1
        "phrase": pl.UInt64(),  # its place in `Grammar.phrases`, or the hash of one that is not there
        "flaws": pl.UInt8(),
        "sentence": pl.Int32(),
        "shard": pl.UInt32(),
    }
)


class Flaw(IntFlag):
    """Reasons to trust a match less."""

    AMBIGUOUS = auto()  # "symptoms in children such as fever" has two readings
    SINGULAR = auto()  # "an animal like a cat"
    ALONE = auto()  # no list
    RELATIONAL = auto()  # "is a cause of"
    PARTICULAR = auto()  # "the film is a success"
    ATTACHED = auto()  # "in summer, cats and other animals"


@dataclass(frozen=True)
class Joints:
    """Occurrences of phrases, each with the chunk after it."""

    starts: Places
    right: Places
    phrases: Hashes
    kinds: Places

    def __getitem__(self, chosen: Mask) -> "Joints":
        return Joints(self.starts[chosen], self.right[chosen], self.phrases[chosen], self.kinds[chosen])


def find_matches(text: Text, words: Mentions, terms: Mentions, rate: float) -> pl.DataFrame:
    """Every match of the language's phrases, and this share of those of any other phrase."""
    listed = text.grammar.phrases()
    starts, ends, numbers = Phrasebook(spell_out([phrase for phrase, _, _ in listed])).find(text.words)
    longest = outermost(starts, ends)
    starts, ends, numbers = starts[longest], ends[longest], numbers[longest]
    phrases = covered(len(text.tags), starts, ends)
    reader = Reader(text, Chunks(text, words, terms.outermost(), phrases))
    kinds = np.array([kind for _, kind, _ in listed], np.intp)[numbers]
    joints = [reader.listed_joints(starts, ends, numbers, kinds), *reader.other_joints(phrases, rate)]
    return pl.concat([found for some in joints for found in reader.read(some)])


class Reader:
    """Works out which nouns a phrase joins."""

    def __init__(self, text: Text, chunks: Chunks) -> None:
        self.text, self.chunks = text, chunks
        tags, grammar = chunks.tags, text.grammar
        self.unpunctuated = Tally((tags != Tag.PUNCT) | text.spelled([";"]))
        self.auxiliaries = Tally(tags == Tag.AUX)
        self.negated = chunks.in_gaps(text.spelled(grammar.negations)) > 0
        self.particular = text.spelled(grammar.particular)[chunks.starts - 1]
        starts, ends, _ = Phrasebook(spell_out(grammar.exclusions)).find(text.words)
        self.excluded = np.zeros(len(chunks.starts), np.bool_)
        following = np.searchsorted(chunks.starts, ends)
        self.excluded[following[chunks.starts[following] - ends <= 1]] = True
        self.excluded[np.searchsorted(chunks.ends, ends)[chunks.tags[starts] == Tag.ADJ]] = True

        solid = ~among(tags, Tag.DET, Tag.NUM, Tag.ADJ, Tag.ADV)
        self.opener = np.flatnonzero(solid)[Tally(solid).before[chunks.starts] - 1]  # the token before it
        self.prepositional = tags[self.opener] == Tag.ADP
        clausal = chunks.in_gaps(among(tags, Tag.AUX, Tag.PRON, Tag.SCONJ, Tag.PUNCT, EDGE)) > 0
        self.attached = self.prepositional & ~clausal  # it may belong to the chunk before

    def listed_joints(self, starts: Places, ends: Places, numbers: Places, kinds: Places) -> Joints:
        chunks = self.chunks
        right = np.searchsorted(chunks.starts, ends)
        reach = chunks.starts[right]
        simple = among(chunks.tags, Tag.DET, Tag.NUM, Tag.ADJ) | self.text.spelled(list('"“«:,'))
        simple |= self.text.spelled([""]) & (chunks.tags != EDGE)  # a morpheme fused with the one before
        modifying = simple | among(chunks.tags, Tag.ADV, Tag.VERB, Tag.CCONJ)
        strangers = np.where(
            kinds == Kind.EXAMPLES, Tally(~simple)(ends, reach), Tally(~modifying)(ends, reach)
        )
        fitting = (strangers == 0) & (reach - ends <= LONGEST_REACH) & (chunks.gaps[right] <= starts)
        return Joints(starts, right, numbers.astype(np.uint64), kinds)[fitting]

    def other_joints(self, phrases: Mask, rate: float) -> list[Joints]:
        """Short gaps that hold more than a preposition or a comma, read in both directions."""
        chunks, tags = self.chunks, self.chunks.tags
        lengths = chunks.starts - chunks.gaps
        telling = chunks.in_gaps(among(tags, Tag.ADV, Tag.SCONJ, Tag.AUX, Tag.VERB, Tag.ADJ)) > 0
        telling |= chunks.in_gaps(tags != Tag.DET) > 1
        usable = telling & ~chunks.listed & (chunks.in_gaps(phrases | (tags == EDGE)) == 0)
        right = np.flatnonzero(usable & (lengths <= LONGEST_PHRASE) & (chunks.noun >= 0))
        right = right[lottery(right.astype(np.uint64)) < rate]
        starts = chunks.gaps[right]
        hashes = self.text.words[starts]
        for offset in range(1, LONGEST_PHRASE):
            longer = np.flatnonzero(lengths[right] > offset)
            hashes[longer] = extend(hashes[longer], self.text.words[starts[longer] + offset])
        verbal = chunks.in_gaps(among(tags, Tag.AUX, Tag.VERB))[right] > 0
        directions = np.full(len(right), Kind.EXAMPLES), np.where(verbal, Kind.DEFINITIONS, Kind.OTHERS)
        return [Joints(starts, right, extend(hashes, kinds.astype(np.uint64)), kinds) for kinds in directions]

    def read(self, joints: Joints) -> list[pl.DataFrame]:
        joints = joints[~self.negated[joints.right]]
        tight = self.unpunctuated(self.chunks.gaps[joints.right], joints.starts) == 0
        return [
            *self._examples(joints[tight & (joints.kinds == Kind.EXAMPLES)]),
            self._others(joints[tight & (joints.kinds == Kind.OTHERS)]),
            self._definitions(joints[joints.kinds == Kind.DEFINITIONS]),
        ]

    def _examples(self, joints: Joints) -> list[pl.DataFrame]:
        chunks, first, near = self.chunks, joints.right, joints.right - 1
        opening = chunks.first_of_list[near]
        near = np.where(self.excluded[opening], opening - 1, near)  # "animals other than dogs such as"
        last = chunks.last_of_list[first]
        last = np.where(chunks.closing[last], last, np.maximum(first, last - 1))  # or a clause may follow
        ambiguous = self.attached[near] | chunks.closing[near]
        flaws = ambiguous * Flaw.AMBIGUOUS | (first == last) * Flaw.ALONE
        return [
            self._matches(joints, first, last, hypernyms, flaws | ~chunks.plural[hypernyms] * Flaw.SINGULAR)
            for hypernyms in (near, np.where(ambiguous, near - 1, 0))
        ]

    def _others(self, joints: Joints) -> pl.DataFrame:
        chunks, last = self.chunks, joints.right - 1
        first = chunks.first_of_list[last]
        first += (first < last) & self.prepositional[first] & ~self.attached[first]  # "In summer, cats"
        flaws = (
            (first == last) * Flaw.ALONE
            | self.attached[first] * Flaw.ATTACHED
            | ~chunks.plural[joints.right] * Flaw.SINGULAR
            | chunks.governs[joints.right] * Flaw.RELATIONAL
        )
        return self._matches(joints, first, last, joints.right, flaws)

    def _definitions(self, joints: Joints) -> pl.DataFrame:
        chunks, tags, near = self.chunks, self.chunks.tags, joints.right - 1
        first = np.searchsorted(chunks.sentence, chunks.sentence[joints.right])
        ends, starts = chunks.ends[first], np.maximum(chunks.ends[first], joints.starts)
        aside = (tags[ends] == Tag.PUNCT) & (tags[starts - 1] == Tag.PUNCT)  # "Brandy (from Dutch) is a"
        aside &= (tags[self.opener[first]] == EDGE) & (self.auxiliaries(ends, starts) == 0) & (first <= near)
        opens = among(tags[self.opener[near]], EDGE, Tag.SCONJ, Tag.PUNCT) & (
            chunks.ends[near] == joints.starts
        )
        subjects = np.where(aside, first, np.where(opens, near, 0))
        subjects[self.negated[subjects]] = 0
        flaws = self.particular[subjects] * Flaw.PARTICULAR | chunks.governs[joints.right] * Flaw.RELATIONAL
        return self._matches(joints, subjects, subjects, joints.right, flaws)

    def _matches(
        self, joints: Joints, first: Places, last: Places, hypernyms: Places, flaws: Places
    ) -> pl.DataFrame:
        """A row for each chunk from `first` to `last` that is exactly one noun."""
        chunks = self.chunks
        sizes = (last - first + 1).clip(max=LONGEST_LIST) * (chunks.noun[hypernyms] >= 0)
        rows = np.repeat(np.arange(len(sizes)), sizes)
        items = first[rows] + np.arange(len(rows)) - (sizes.cumsum() - sizes)[rows]
        above = hypernyms[rows]
        kept = chunks.whole[items] & (chunks.noun[items] >= 0) & (chunks.noun[items] != chunks.noun[above])
        kept &= chunks.sentence[items] == chunks.sentence[above]
        rows, items, above = rows[kept], items[kept], above[kept]
        heads = np.where(chunks.head[above] == chunks.noun[above], -1, chunks.head[above])
        columns = chunks.noun[items], chunks.noun[above], heads, joints.phrases[rows], flaws[rows]
        return pl.DataFrame([*columns, chunks.sentence[items], np.zeros(len(rows), np.uint32)], MATCHES)
