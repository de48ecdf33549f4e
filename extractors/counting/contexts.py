"""What stands around nouns. One sighting is one key: a context's hash above a noun's number."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array, csr_array, hstack

from genus.extractors.counting.hashing import MULTIPLIER, Hashes, Places, extend
from genus.extractors.counting.lexicon import Mentions
from genus.extractors.counting.text import EDGE, Tally, Text, among
from genus.loader.corpus.shard import Tag

NOUN_BITS = np.uint64(24)
NOUN_MASK = np.uint64((1 << 24) - 1)
BLOCKS = 32  # keys are added up one range at a time
FARTHEST_NEIGHBOUR = 4  # tokens
FARTHEST_COMPANION = 8  # nouns
FRAMES = ((1, 1), (2, 0), (0, 2), (2, 1), (1, 2), (2, 2))  # words before and after the blank


def _keys(contexts: Hashes, nouns: Places) -> Hashes:
    keys: Hashes = (contexts * MULTIPLIER >> NOUN_BITS << NOUN_BITS) + nouns.astype(np.uint64)
    return keys


def neighbour_keys(text: Text, mentions: Mentions) -> Hashes:
    """The content word on each side, with the side and any preposition; past an adjective, the next too."""
    content = among(text.tags, Tag.NOUN, Tag.PROPN, Tag.VERB, Tag.ADJ, EDGE)
    places, tally = np.flatnonzero(content), Tally(content)
    listing = (text.tags == Tag.CCONJ) | text.spelled([","])
    linking = among(text.tags, Tag.ADP, Tag.AUX, Tag.SCONJ, Tag.PART, Tag.PUNCT) & ~listing
    links, commas = np.where(linking, text.hashes[text.lemmas], np.uint64(0)).cumsum(), Tally(listing)
    keys = []
    for step, origins in ((-1, mentions.starts), (1, mentions.ends - 1)):
        nouns = mentions.nouns
        for _ in range(2):
            found = places[tally.before[origins] - 1 if step < 0 else tally.before[origins + 1]]
            left, right = np.minimum(found, origins), np.maximum(found, origins)
            link, tags = links[right - 1] - links[left], text.tags[found]
            listed = commas(left + 1, right) > 0
            relation = np.where(listed, np.uint64(0), link + np.uint64(2 + step))  # a list has no sides
            near = (right - left <= FARTHEST_NEIGHBOUR) & (tags != EDGE)
            near &= ~listed | ((link == 0) & (tags == Tag.NOUN))
            keys.append(_keys(extend(text.hashes[text.lemmas[found]], relation), nouns)[near])
            onward = (tags == Tag.ADJ) & (link == 0) & ~listed
            origins, nouns = found[onward], nouns[onward]
    return np.sort(np.concatenate(keys))


def frame_keys(text: Text, mentions: Mentions) -> Hashes:
    """The 3- to 5-grams in which the noun is the blank."""
    keys = []
    for before, after in FRAMES:
        frames = np.full(len(mentions.starts), before, np.uint64)
        inside = np.ones(len(frames), np.bool_)
        for count, step, nearest in ((before, -1, mentions.starts - 1), (after, 1, mentions.ends)):
            for distance in range(count):
                frames = extend(frames, text.words.take(nearest + step * distance, mode="clip"))
            if count > 1:
                inside &= text.tags[nearest] != EDGE
        keys.append(_keys(frames, mentions.nouns)[inside])
    return np.sort(np.concatenate(keys))


def companion_keys(sentences: Places, nouns: Places, sampled: Places) -> Hashes:
    """The other nouns in the sentence of each sampled one. Here a context is a noun's number."""
    numbers = nouns.astype(np.uint64)
    contexts = (numbers % np.uint64(BLOCKS)) * np.uint64(2**64 // BLOCKS) | (numbers << NOUN_BITS)
    padded, keys = np.append(sentences, -1), []
    for step in (-1, 1):
        origins = sampled
        for distance in range(1, FARTHEST_COMPANION + 1):
            origins = origins[padded[origins + step * distance] == sentences[origins]]
            keys.append(contexts[origins + step * distance] | numbers[origins])
    return np.sort(np.concatenate(keys))


def _blocks(parts: list[Hashes]) -> Iterator[tuple[Hashes, Places, NDArray[np.float32]]]:
    """The contexts, nouns and counts of the shards' sorted keys."""
    bounds = np.arange(1, BLOCKS, dtype=np.uint64) * np.uint64(2**64 // BLOCKS)
    pieces = [np.split(part, np.searchsorted(part, bounds)) for part in parts or [bounds[:0]]]
    for block in zip(*pieces, strict=True):
        keys = np.sort(np.concatenate(block))
        firsts, counts = _runs(keys)
        keys = keys[firsts]
        yield keys >> NOUN_BITS, (keys & NOUN_MASK).astype(np.intp), counts.astype(np.float32)


def _runs(values: Hashes) -> tuple[Places, Places]:
    firsts = np.flatnonzero(np.append(True, values[1:] != values[:-1])[: len(values)])
    return firsts, np.diff(firsts, append=len(values))


def context_matrix(parts: list[Hashes], rows: NDArray[np.int32], height: int, least: int) -> csr_array:
    """Nouns by contexts, without the contexts that fewer than `least` nouns share."""
    blocks = []
    for contexts, nouns, counts in _blocks(parts):
        _, sizes = _runs(contexts)
        kept = np.repeat(sizes >= least, sizes)
        columns = np.append(0, sizes[sizes >= least].cumsum()).astype(np.int32)
        blocks.append(csc_array((counts[kept], rows[nouns[kept]], columns), (height, len(columns) - 1)))
    return hstack(blocks, format="csc").tocsr()


def companion_matrix(parts: list[Hashes], rows: NDArray[np.int32], height: int, least: int) -> csr_array:
    """Nouns by the nouns that share at least `least` of their sampled sentences."""
    cells = []
    for contexts, nouns, counts in _blocks(parts):
        kept = counts >= least
        cells.append((counts[kept], rows[nouns[kept]], rows[contexts[kept] & NOUN_MASK]))
    values, lines, columns = (np.concatenate(column) for column in zip(*cells, strict=True))
    return csr_array((values, (lines, columns)), (height, height))
