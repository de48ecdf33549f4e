"""Lemmas: the edit that spaCy made to this word with this tag, else to most words that end like it."""

from dataclasses import dataclass
from os.path import commonprefix

import numpy as np
import polars as pl
from numpy.typing import NDArray

from genus.loader.corpus.student import words as w
from genus.loader.corpus.student.hashing import Index, Keys
from genus.loader.corpus.text import Characters, Places, to_characters

CLUES = [w.LOWERED, *range(w.ENDING + w.LONGEST_ENDING, w.ENDING, -1)]  # the most telling first
LETTERS = [2**30, *range(w.LONGEST_ENDING, 0, -1)]  # that each clue covers


@dataclass(frozen=True)
class Lemmatiser:
    clues: Index
    edits: Places  # for each clue, and last for none: letters to drop, and the span of `endings` to add
    endings: Characters

    def lemmatise(
        self, words: w.Words, ids: Places, tags: NDArray[np.uint8]
    ) -> tuple[Characters, Places, Places]:
        """The lemmas of some words, as spans of an array."""
        found = self.clues.find(_keys(words, ids, tags))
        best = found[np.arange(len(found)), (found >= 0).argmax(axis=1)]
        starts, ends = words.starts[ids], words.ends[ids]
        drop, start, end = self.edits[best].T
        drop = np.where(ends - starts - drop + end - start > 0, drop, 0)
        offset = len(words.lowered)
        spans = np.stack([[starts, start + offset], [ends - drop, end + offset]]).transpose(0, 2, 1)
        pieces, starts, ends = w.gather(np.concatenate([words.lowered, self.endings]), *spans.reshape(2, -1))
        joined = np.arange(len(ids), dtype=np.int32)
        return np.delete(pieces, ends[::2]), starts[::2] - joined, ends[1::2] - joined - 1


def teach_lemmas(words: w.Words, tags: NDArray[np.uint8], lemmas: pl.Series) -> Lemmatiser:
    forms = pl.Series(w.to_strings(words.lowered)).gather(words.ids)
    tokens = pl.DataFrame({"form": forms, "word": words.ids, "tag": tags, "lemma": lemmas.str.to_lowercase()})
    usual = (
        tokens.group_by("form", "tag", "lemma")
        .agg(pl.len(), pl.min("word"))
        .sort("len", "lemma", "form", "tag", descending=[True, False, False, False])
        .unique(["form", "tag"], keep="first", maintain_order=True)
    )
    edits = []
    for form, lemma in usual.select("form", "lemma").iter_rows():
        kept = len(form if form == lemma else commonprefix([form, lemma]))  # noqa: RUF071
        edits.append((len(form) - kept, lemma[kept:]))
    votes = pl.DataFrame(edits, {"drop": pl.Int32, "add": pl.String}, orient="row").with_columns(
        tokens=usual["len"]
    )
    keys = _keys(words, usual["word"].to_numpy(), usual["tag"].to_numpy())
    rules = (
        pl.concat(
            votes.with_columns(key=keys[:, clue]).filter(pl.col("drop") <= letters)
            for clue, letters in enumerate(LETTERS)
        )
        .group_by("key", "drop", "add")
        .agg(pl.len(), pl.sum("tokens"))
        .filter((pl.col("tokens") > 1) | (pl.col("drop") > 0))  # once, spaCy may just have missed a plural
        .sort("len", "drop", "add", "key", descending=[True, False, False, False])
        .unique("key", keep="first", maintain_order=True)
        .select("key", "drop", "add", end=pl.col("add").str.len_chars().cum_sum())
    )
    table = rules.select("drop", pl.col("end").shift(fill_value=0).alias("start"), "end").to_numpy()
    return Lemmatiser(
        Index(rules["key"].to_numpy()),
        np.vstack([table, [0, 0, 0]]).astype(np.int32),
        to_characters("".join(rules["add"])),
    )


def _keys(words: w.Words, ids: Places, tags: NDArray[np.uint8]) -> Keys:
    clues = words.traits[:, CLUES][ids] * len(CLUES) + np.arange(len(CLUES))
    return np.asarray(clues * 31 + tags[:, None], np.int64)
