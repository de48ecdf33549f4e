"""Counts a corpus in two passes over its shards: one chooses the nouns, the other gathers their contexts."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_array

from genus.extractors.counting import contexts
from genus.extractors.counting.cache import cached_surveys
from genus.extractors.counting.grammar import Grammar, load_grammar
from genus.extractors.counting.hashing import Hashes, Mask, Places, extend, lottery
from genus.extractors.counting.lexicon import Lexicon, Mentions, list_nouns
from genus.extractors.counting.matches import MATCHES, find_matches
from genus.extractors.counting.nouns import mend_lemmas, merge_surveys
from genus.extractors.counting.text import Text
from genus.loader.corpus.store import ShardFile
from genus.loader.language import Language
from genus.loader.workers import Workers
from genus.progress import stage

MOST_SAMPLED = 10_000_000  # mentions whose contexts are counted, in a corpus of any size
WIDEST_SAMPLE = 25.0  # times the square root of a noun's frequency
UNSURVEYED_SAMPLE = 2_000  # mentions of a noun whose frequency the survey does not tell
LEARNING_TOKENS = 80_000_000  # new phrases are learned from about this much text
SMALL_CORPUS = 200_000  # tokens; in a larger one, what is seen once is chance


@dataclass(frozen=True, eq=False)
class CorpusCounts:
    """The rows of every matrix, and the numbers in `matches`, are the rows of `nouns`."""

    nouns: pl.DataFrame  # lemma and frequency, sorted by lemma
    neighbours: csr_array  # by the content words next to them
    frames: csr_array  # by the n-grams whose blank they fill
    companions: csr_array  # by the nouns in their sampled sentences
    sentences: NDArray[np.int64]  # how many of each noun's sentences were sampled
    matches: pl.DataFrame  # MATCHES
    shards: list[ShardFile]
    grammar: Grammar

    @property
    def tokens(self) -> int:
        return sum(shard.tokens for shard in self.shards)

    @property
    def small(self) -> bool:
        return self.tokens < SMALL_CORPUS


@dataclass(frozen=True)
class ShardCounts:
    nouns: Places
    frequencies: Places
    sentences: Places
    keys: tuple[Hashes, Hashes, Hashes]  # of neighbours, frames and companions
    matches: pl.DataFrame


def count_corpus(
    shards: Sequence[ShardFile], language: Language, known: Collection[str], workers: Workers, cache: Path
) -> CorpusCounts:
    """Count the known nouns and the corpus's own. The order of the shards does not matter."""
    grammar, files = load_grammar(language), sorted(shards, key=lambda shard: shard.key)
    tokens = sum(file.tokens for file in files)
    survey = merge_surveys(cached_surveys(files, grammar, workers, cache / "counts"))
    with stage("Counting contexts", tokens) as advance:
        listed = pl.Series("lemma", list(known) if files else [], pl.String)
        mends = mend_lemmas(survey, listed, grammar)
        nouns = list_nouns(survey, mends, listed, grammar, tokens)
        del survey
        rates = sampling_rates(nouns["surveyed"].to_numpy())
        rates[nouns["capital"].to_numpy()] = 0  # the contexts of Fermi tell nothing about the fermi
        count = partial(
            count_shard, lexicon=Lexicon(nouns, mends, grammar), rates=rates, grammar=grammar, tokens=tokens
        )

        def results() -> Iterator[ShardCounts]:
            for file, result in zip(files, workers.map(count, files), strict=True):
                advance(file.tokens)
                yield result

        return _add_up(results(), nouns["lemma"], files, grammar)


def sampling_rates(frequencies: NDArray[np.int64]) -> NDArray[np.float32]:
    """Rare nouns keep all their mentions and frequent ones a share, within one budget. NaN means unknown."""
    width, roots = WIDEST_SAMPLE, np.sqrt(frequencies)
    while np.minimum(frequencies, width * roots).sum() > MOST_SAMPLED:
        width *= 0.9
    rates: NDArray[np.float32] = (width / np.where(roots > 0, roots, np.nan)).astype(np.float32)
    return rates


def count_shard(
    file: ShardFile, lexicon: Lexicon, rates: NDArray[np.float32], grammar: Grammar, tokens: int
) -> ShardCounts:
    text = Text(file.load(), grammar)
    words, terms = lexicon.find_words(text), lexicon.find_terms(text)
    mentions = words + terms
    frequencies = np.bincount(mentions.nouns, minlength=len(rates))
    quota = 5 + UNSURVEYED_SAMPLE * file.tokens / max(tokens, 1)
    shares = np.where(np.isnan(rates), quota / frequencies.clip(min=1), rates)

    def drawn(some: Mentions) -> Mask:
        return lottery(extend(text.words[some.ends], some.starts.astype(np.uint64))) < shares[some.nouns]

    whole = mentions.outermost()
    sentences = text.sentence_of(whole.starts)
    once = np.sort(np.unique(sentences * len(rates) + whole.nouns, return_index=True)[1])
    sampled = np.flatnonzero(drawn(whole[once]))
    keys = (
        contexts.neighbour_keys(text, mentions[drawn(mentions)]),
        contexts.frame_keys(text, whole[drawn(whole)]),
        contexts.companion_keys(sentences[once], whole.nouns[once], sampled),
    )
    seen = np.flatnonzero(frequencies)
    samples = np.bincount(whole.nouns[once[sampled]], minlength=len(rates))
    matches = find_matches(text, words, terms, LEARNING_TOKENS / max(tokens, 1))
    return ShardCounts(seen, frequencies[seen], samples[seen], keys, matches)


def _add_up(
    results: Iterator[ShardCounts], lemmas: pl.Series, files: list[ShardFile], grammar: Grammar
) -> CorpusCounts:
    frequencies, sentences = np.zeros((2, len(lemmas)), np.int64)
    keys: list[list[Hashes]] = [[], [], []]
    matches = [MATCHES.to_frame()]
    for number, result in enumerate(results):
        frequencies[result.nouns] += result.frequencies
        sentences[result.nouns] += result.sentences
        for parts, part in zip(keys, result.keys, strict=True):
            parts.append(part)
        matches.append(result.matches.with_columns(shard=pl.lit(number, pl.UInt32)))
    seen = frequencies > 0
    rows, height = np.append(seen.cumsum() - 1, -1).astype(np.int32), int(seen.sum())
    small = sum(file.tokens for file in files) < SMALL_CORPUS
    found = pl.concat(matches)
    return CorpusCounts(
        pl.DataFrame({"lemma": lemmas, "frequency": frequencies}).filter(seen),
        companions=contexts.companion_matrix(keys.pop(), rows, height, 1 if small else 2),
        frames=contexts.context_matrix(keys.pop(), rows, height, 2 if small else 3),
        neighbours=contexts.context_matrix(keys.pop(), rows, height, 2),
        sentences=sentences[seen],
        matches=found.with_columns(
            pl.Series(c, rows[found[c].to_numpy()]) for c in ("noun", "above", "head")
        ),
        shards=files,
        grammar=grammar,
    )
