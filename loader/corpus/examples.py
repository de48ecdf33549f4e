"""Corpus lines that show a noun in use."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

from genus.loader.corpus.shard import Shard, Tag
from genus.loader.corpus.store import ShardFile

_JOINT = re.compile(r"[\s-]+")


@dataclass(frozen=True)
class Example:
    source: Path
    line: int  # from 1; where the paragraph starts, in hard-wrapped text
    text: str


def examples(shards: Iterable[ShardFile], lemma: str, limit: int) -> list[Example]:
    """Sentences with a noun or multiword term, in any inflection. Uses as a common noun come first."""
    term = _JOINT.sub(" ", unicodedata.normalize("NFC", lemma).lower()).strip()
    if not term:
        return []
    # A shard must have these. A word in a script without case, such as Korean, may lie in several tokens.
    pieces = [piece for piece in re.findall(r"\w+", term) if piece.islower()]
    nouns: list[Example] = []
    others: list[Example] = []
    for file in shards:
        if len(nouns) >= limit:
            break
        words = file.vocabulary().lower()
        if not all(piece in words for piece in pieces):
            continue
        shard = file.load()
        for sentence, as_noun in islice(_sentences_with(shard, term), limit):
            example = Example(*file.locate(int(shard.lines[sentence])), shard.text(sentence))
            (nouns if as_noun else others).append(example)
    return (nouns + others)[:limit]


def _sentences_with(shard: Shard, term: str) -> Iterator[tuple[int, bool]]:
    """Each sentence once, and whether a common noun is among the term's tokens; those where one is first."""
    starts = _likely_starts(shard, term)
    seen: set[int] = set()
    others = []
    for start, sentence in zip(starts, np.searchsorted(shard.sentences, starts, "right") - 1, strict=True):
        end = _match(shard, term, int(start), int(shard.sentences[sentence + 1]))
        if end and Tag.NOUN not in shard.tags[start:end]:
            others.append(int(sentence))
        elif end and sentence not in seen:
            seen.add(int(sentence))
            yield int(sentence), True
    yield from ((sentence, False) for sentence in dict.fromkeys(others) if sentence not in seen)


def _likely_starts(shard: Shard, term: str) -> NDArray[np.intp]:
    """A quick sieve: tokens that begin the term, followed by enough others that are pieces of it."""
    words = pl.Series(shard.vocabulary).str.to_lowercase().str.replace_all(_JOINT.pattern, " ")
    opens, sizes = (
        words.to_frame("word")
        .select(
            opens=pl.lit(term).str.starts_with(pl.col("word")),
            size=pl.lit(term).str.contains(pl.col("word"), literal=True)
            * (pl.col("word").str.len_chars() + 1),
        )
        .get_columns()
    )
    sizes_at = np.maximum(sizes.to_numpy()[shard.forms], sizes.to_numpy()[shard.lemmas])
    starts = np.flatnonzero(opens.to_numpy()[shard.forms] | opens.to_numpy()[shard.lemmas])
    reached = np.concatenate([[0], np.cumsum(sizes_at)])
    gaps = np.append(np.flatnonzero(sizes_at == 0), len(sizes_at))
    return starts.compress(reached[gaps[np.searchsorted(gaps, starts)]] - reached[starts] >= len(term))


def _match(shard: Shard, term: str, start: int, limit: int) -> int:
    """The end of the tokens from `start` whose forms or lemmas spell the term, or 0."""
    rests = {term}
    for place in range(start, limit):
        spellings = {shard.vocabulary[ids[place]].lower() for ids in (shard.forms, shard.lemmas)}
        if spellings == {"-"}:
            rests = {rest for rest in rests if rest.startswith(" ")}
            continue
        spellings = {_JOINT.sub(" ", word) for word in spellings}
        if shard.glued is None or not shard.glued[place]:
            rests = {rest for rest in rests if place == start or rest.startswith(" ")}
        rests = {
            rest.lstrip().removeprefix(word)
            for rest in rests
            for word in spellings
            if rest.lstrip().startswith(word)
        }
        if "" in rests:
            return place + 1
        if not rests:
            break
    return 0
