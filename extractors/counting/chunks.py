"""A text as noun phrases and the gaps between them."""

import numpy as np

from genus.extractors.counting.grammar import spell_out
from genus.extractors.counting.hashing import Mask, Phrasebook, Places
from genus.extractors.counting.lexicon import Mentions
from genus.extractors.counting.text import EDGE, Tally, Text, among
from genus.loader.corpus.shard import Tag


def covered(size: int, starts: Places, ends: Places) -> Mask:
    """The tokens inside any of the spans."""
    mask = np.zeros(size, np.bool_)
    while len(starts):
        mask[starts] = True
        longer = starts + 1 < ends
        starts, ends = starts[longer] + 1, ends[longer]
    return mask


class Chunks:
    """Noun phrases without their determiners. The first and last are blanks at the ends of the text.

    An array about gaps describes the gap before each chunk.
    """

    def __init__(self, text: Text, words: Mentions, terms: Mentions, phrases: Mask) -> None:
        grammar, size = text.grammar, len(text.tags)
        self.tags = tags = text.tags.copy()
        starts, ends, _ = Phrasebook(spell_out(grammar.empty_heads)).find(text.words)
        empty = (tags[starts - 1] != Tag.NOUN) & (tags[ends] != Tag.PROPN)
        tags[covered(size, starts[empty], ends[empty])] = Tag.DET
        joined = text.joiners | np.roll(text.joiners, 1) | np.roll(text.joiners, -1)
        tags[joined & ~among(tags, Tag.NOUN, Tag.PROPN, EDGE)] = Tag.ADJ
        tags[phrases & among(tags, Tag.NOUN, Tag.PROPN, Tag.ADJ)] = Tag.ADV
        tags[covered(size, terms.starts, terms.ends)] = Tag.NOUN
        self._find_spans(grammar.head_first)

        noun_at, length_at = np.full(size, -1), np.ones(size, np.intp)
        noun_at[words.starts] = words.nouns
        self.head = noun_at[self.heads]  # the noun of one word, or -1
        anchors = terms.starts if grammar.head_first else terms.ends - 1
        noun_at[anchors], length_at[anchors] = terms.nouns, terms.ends - terms.starts
        self.noun = noun_at[self.heads]  # the longest term around the head, or -1
        vague = text.vocabulary.is_in(grammar.vague_nouns).to_numpy()
        self.head[vague[text.lemmas[self.heads]] | vague[text.forms[self.heads]]] = -1
        self.noun[(self.head < 0) & (length_at[self.heads] == 1)] = -1
        self.plural = text.words[self.heads] != text.hashes[text.lemmas[self.heads]]
        self.governs = text.spelled(grammar.of).take(self.ends, mode="clip")
        self.whole = (length_at[self.heads] == self.ends - self.starts) & ~self.governs
        self.sentence = Tally(tags == EDGE).before[self.starts] - 1
        self.gaps = np.append(0, self.ends[:-1])
        self._find_lists(text)

    def _find_spans(self, head_first: bool) -> None:
        nouns = among(self.tags, Tag.NOUN, Tag.PROPN)
        borders = np.flatnonzero(np.diff(nouns | (self.tags == Tag.ADJ))) + 1
        starts, ends = borders[::2], borders[1::2]
        places, tally = np.flatnonzero(nouns), Tally(nouns)
        nominal = tally(starts, ends) > 0
        starts, ends = starts[nominal], ends[nominal]
        if head_first:
            starts = places[tally.before[starts]]
        else:
            ends = places[tally.before[ends] - 1] + 1
        last = len(nouns) - 1
        self.starts: Places = np.concatenate([[0], starts, [last]])
        self.ends: Places = np.concatenate([[0], ends, [last]])
        self.heads = self.starts if head_first else self.ends - 1

    def _find_lists(self, text: Text) -> None:
        """Chunks joined by commas and at most one last conjunction form a list."""
        commas, quotes = text.spelled([",", "、", "·"]), text.spelled(list("\"'“”‘’«»"))
        conjunctions = self.tags == Tag.CCONJ
        self.closing = self.in_gaps(conjunctions) > 0
        foreign = ~(commas | quotes | conjunctions | (self.tags == Tag.DET))
        joined = (self.in_gaps(foreign) == 0) & (self.closing | (self.in_gaps(commas) > 0))
        self.closing &= joined
        self.listed = joined & ~np.roll(self.closing, 1)
        openers = np.flatnonzero(~self.listed)
        lists = np.cumsum(~self.listed) - 1
        self.first_of_list = openers[lists]
        self.last_of_list = np.append(openers[1:], len(lists))[lists] - 1

    def in_gaps(self, marked: Mask) -> Places:
        return Tally(marked)(self.gaps, self.starts).astype(np.intp)
