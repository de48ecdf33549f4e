"""The nouns to count, and where a text mentions them."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from genus.extractors.counting.grammar import Grammar, tokenisations
from genus.extractors.counting.hashing import Lookup, Mask, Phrasebook, Places, hash_words, outermost
from genus.extractors.counting.nouns import mend_words, name_terms, own_terms, own_words
from genus.extractors.counting.survey import Survey
from genus.extractors.counting.text import EDGE, Text, among
from genus.loader.corpus.shard import Tag

LONGEST_TERM = 8  # tokens
ALWAYS_CAPITAL = 200  # times as a name for each time as a common noun, as with "Buddhism"


@dataclass(frozen=True)
class Mentions:
    starts: Places
    ends: Places
    nouns: Places

    def __getitem__(self, chosen: Places | Mask) -> "Mentions":
        return Mentions(self.starts[chosen], self.ends[chosen], self.nouns[chosen])

    def __add__(self, other: "Mentions") -> "Mentions":
        starts, ends = np.append(self.starts, other.starts), np.append(self.ends, other.ends)
        return Mentions(starts, ends, np.append(self.nouns, other.nouns))

    def outermost(self) -> "Mentions":
        return self[outermost(self.starts, self.ends)]


def list_nouns(
    survey: Survey, mends: pl.DataFrame, known: pl.Series, grammar: Grammar, tokens: int
) -> pl.DataFrame:
    """The known nouns and the corpus's own, sorted, with what the survey saw of each."""
    words, terms = mend_words(survey.words, mends), name_terms(survey.terms, mends, grammar)
    own = pl.concat(
        [
            own_words(words, survey.forms, known, grammar, tokens),
            own_terms(terms, words, grammar, tokens)
            .filter(~pl.col("singular").is_in(known.implode()))
            .get_column("lemma"),
        ]
    )
    lemma, noun, name = pl.col("lemma"), pl.col("noun"), pl.col("name")
    return (
        pl.DataFrame({"lemma": pl.concat([known, own]).unique()})
        .join(words.select("lemma", "noun", "name"), on="lemma", how="left")
        .join(terms.group_by("lemma").agg(pl.col("count").sum()), on="lemma", how="left")
        .fill_null(0)
        .with_columns(known=lemma.is_in(known.implode()), capital=name > ALWAYS_CAPITAL * noun)
        .select("lemma", "known", "capital", surveyed=noun + pl.col("count"))
        .sort("lemma")
    )


class Lexicon:
    """Finds the nouns of `list_nouns`, by their row."""

    def __init__(self, nouns: pl.DataFrame, mends: pl.DataFrame, grammar: Grammar) -> None:
        self.words = Lookup(hash_words(nouns["lemma"].to_list()), np.arange(len(nouns)))
        self.mends = Lookup(
            hash_words(mends["written"].to_list()), self.words.get(hash_words(mends["mended"].to_list()))
        )
        self.known = np.append(nouns["known"].to_numpy(), False)  # row -1 is no noun
        self.capital = np.append(nouns["capital"].to_numpy(), False)
        terms = (
            nouns.with_row_index()
            .filter(pl.col("lemma").str.contains(r"\W"))
            .sort(~pl.col("known"), pl.col("lemma").str.len_chars(), "lemma", descending=True)
        )
        runs = [
            (run, row)
            for row, lemma in terms.select("index", "lemma").iter_rows()
            for run in tokenisations(lemma)
            if 1 < len(run) <= LONGEST_TERM
        ]
        stems = iter(grammar.stems(pl.Series([word for run, _ in runs for word in run], dtype=pl.String)))
        # Of terms with the same stems the last stays: a known one, and the shortest.
        self.terms = Phrasebook({tuple(next(stems) for _ in run): row for run, row in runs})

    def find_words(self, text: Text) -> Mentions:
        places = np.flatnonzero((text.tags == Tag.NOUN) | text.lone_names)
        rows = self.words.get(text.hashes)
        by_lemma, by_form = rows[text.lemmas[places]], rows[text.forms[places]]
        nouns = np.where(self.known[by_form] & ~self.known[by_lemma], by_form, by_lemma)
        mended = self.mends.get(text.hashes)[text.forms[places]]
        nouns = np.where(mended >= 0, mended, nouns)
        common = (text.tags[places] == Tag.NOUN) | (text.tags[places - 1] == EDGE) | self.capital[nouns]
        return Mentions(places, places + 1, nouns)[common & (nouns >= 0)]

    def find_terms(self, text: Text) -> Mentions:
        found = [self.terms.find(spelling) for spelling in text.spellings]
        starts, ends, nouns = np.concatenate(found, axis=1)
        first, last = text.tags[starts], text.tags[ends - 1]
        nominal = among(first, Tag.NOUN, Tag.PROPN) | among(last, Tag.NOUN, Tag.PROPN)
        phrase = among(first, Tag.DET, Tag.ADP, Tag.AUX, Tag.PRON, Tag.PART, Tag.CCONJ, Tag.SCONJ)
        fitting = np.flatnonzero(nominal & (~phrase | text.joiners[starts + 1]))
        _, once = np.unique((starts * (LONGEST_TERM + 1) + ends - starts)[fitting], return_index=True)
        return Mentions(starts, ends, nouns)[fitting[once]]
