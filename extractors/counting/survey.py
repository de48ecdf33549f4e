"""The first pass: a shard's words and would-be terms. It does not depend on any other input."""

import re
from dataclasses import dataclass

import numpy as np
import polars as pl

from genus.extractors.counting.grammar import Grammar
from genus.extractors.counting.hashing import Mask, Places, extend
from genus.extractors.counting.text import EDGE, Text, among
from genus.loader.corpus.shard import Tag
from genus.loader.corpus.store import ShardFile

WORD = r"^[\p{L}\p{M}]+(?:[-'’][\p{L}\p{M}]+)*['’]?$"
INTRODUCERS = Tag.DET, Tag.ADJ, Tag.ADP, Tag.PRON, Tag.VERB, Tag.CCONJ, EDGE
SMALL_SHARD = 100_000  # tokens; in a larger one, a phrase seen once is forgotten

WORDS = pl.Schema(
    {
        "lemma": pl.String(),
        "count": pl.Int64(),  # with any tag
        "noun": pl.Int64(),
        "lower": pl.Int64(),  # as a noun with no capital, or one that opens a sentence
        "heading": pl.Int64(),  # as the head of a noun phrase, after one of the INTRODUCERS
        "name": pl.Int64(),  # as a proper noun of one word
        "graded": pl.Int64(),  # as an adjective after an adverb or a copula
    }
)
FORMS = pl.Schema({"written": pl.String(), "lemma": pl.String(), "count": pl.Int64()})  # of nouns
TERMS = pl.Schema(
    {
        "key": pl.UInt64(),  # the same for a singular and its plural
        "written": pl.String(),
        "singular": pl.String(),
        "head": pl.String(),
        "modifier": pl.String(),
        "count": pl.Int64(),
    }
)


@dataclass(frozen=True)
class Survey:
    words: pl.DataFrame
    forms: pl.DataFrame
    terms: pl.DataFrame


def survey_shard(file: ShardFile, grammar: Grammar) -> Survey:
    text = Text(file.load(), grammar)
    wordlike = text.vocabulary.str.contains(WORD).to_numpy()[text.forms]
    plain = text.lower | (np.roll(text.tags, 1) == EDGE)
    free = text.vocabulary.is_in(grammar.free_words).to_numpy()
    usable = wordlike & (plain | (text.tags == Tag.PROPN)) & ~free[text.forms] & ~free[text.lemmas]
    if grammar.participle_endings:
        participles = text.vocabulary.str.contains(
            f"(?:{'|'.join(map(re.escape, grammar.participle_endings))})$"
        )
        usable &= ~(participles.to_numpy()[text.forms] & (text.tags == Tag.ADJ))
    terms = [_terms(text, _occurrences(text, shape, usable), len(shape.split())) for shape in grammar.terms]
    found = pl.concat([TERMS.to_frame(), *terms])
    if file.tokens > SMALL_SHARD:
        found = found.filter(pl.col("count").sum().over("key") > 1)
    return Survey(_words(text, plain), _forms(text), found)


def _words(text: Text, plain: Mask) -> pl.DataFrame:
    before, nouns = np.roll(text.tags, 1), text.tags == Tag.NOUN
    continuing = nouns | (text.tags == Tag.PROPN) | ((text.tags == Tag.ADJ) & (not text.grammar.head_first))
    uses = {
        "count": text.tags != EDGE,
        "noun": nouns,
        "lower": nouns & plain,
        "heading": nouns & among(before, *INTRODUCERS) & ~np.roll(text.joiners | continuing, -1),
        "name": text.lone_names,
        "graded": (text.tags == Tag.ADJ) & among(before, Tag.ADV, Tag.AUX),
    }
    counts = {use: np.bincount(text.lemmas[mask], minlength=len(text.hashes)) for use, mask in uses.items()}
    return pl.DataFrame({"lemma": text.vocabulary, **counts}, WORDS).filter(pl.col("count") > 0)


def _forms(text: Text) -> pl.DataFrame:
    nouns, size = text.tags == Tag.NOUN, len(text.vocabulary)
    pairs, counts = np.unique(text.forms[nouns] * size + text.lemmas[nouns], return_counts=True)
    return pl.DataFrame(
        [text.vocabulary.gather(pairs // size), text.vocabulary.gather(pairs % size), pl.Series(counts)],
        FORMS,
    )


def _occurrences(text: Text, shape: str, usable: Mask) -> Places:
    """Where a tag pattern such as "NOUN de NOUN" begins, unless it is a piece of a longer compound."""
    slots = [slot.split("|") for slot in shape.split()]
    bound = among(text.tags, Tag.NOUN, Tag.PROPN) | text.joiners
    fits = ~np.roll(bound, 1) & ~np.roll(bound, -len(slots))
    for offset, slot in enumerate(slots):
        allowed = among(text.tags, *(Tag[item] for item in slot if item in Tag.__members__))
        if words := [item for item in slot if item not in Tag.__members__]:
            allowed |= text.spelled(words)
        fits &= np.roll(allowed & usable, -offset)
    return np.flatnonzero(fits)


def _terms(text: Text, starts: Places, length: int) -> pl.DataFrame:
    keys, wordings = text.spellings[1][starts], text.words[starts]
    for offset in range(1, length):
        keys = extend(keys, text.spellings[1][starts + offset])
        wordings = extend(wordings, text.words[starts + offset])
    _, first, counts = np.unique(wordings, return_index=True, return_counts=True)
    starts = starts[first]
    forms = [text.vocabulary.gather(text.forms[starts + offset]) for offset in range(length)]
    lemmas = [text.vocabulary.gather(text.lemmas[starts + offset]) for offset in range(length)]
    head, modifier = (0, length - 1) if text.grammar.head_first else (length - 1, 0)
    singular = [pl.lit(form) for form in forms]
    singular[head] = pl.lit(lemmas[head])
    agrees = (forms[head] != lemmas[head]).to_numpy()
    for offset in range(head + 1, length):
        agrees = agrees & (text.tags[starts + offset] == Tag.ADJ)
        adjective = _singular_adjective(pl.lit(forms[offset]), pl.lit(lemmas[offset]), text.grammar)
        singular[offset] = pl.when(pl.Series(agrees)).then(adjective).otherwise(singular[offset])
    return pl.select(
        key=pl.Series(keys[first]),
        written=_spell([pl.lit(form) for form in forms]),
        singular=_spell(singular),
        head=lemmas[head],
        modifier=lemmas[modifier],
        count=pl.Series(counts, dtype=pl.Int64),
    )


def _singular_adjective(form: pl.Expr, lemma: pl.Expr, grammar: Grammar) -> pl.Expr:
    """Unlike the lemma, this keeps the gender."""
    singular = lemma
    for plural, ending in grammar.singular_adjectives.items():
        changed = form.str.strip_suffix(plural) + ending
        singular = pl.when(form.str.ends_with(plural)).then(changed).otherwise(singular)
    return singular


def _spell(words: list[pl.Expr]) -> pl.Expr:
    return pl.concat_str(words, separator=" ").str.replace_all("(['’]) ", "${1}")
