"""Hypernyms from phrases such as "Y such as X" and "X is a Y"."""

from collections.abc import Collection

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from genus.extractors.algebra import paired_dense_dot
from genus.extractors.counting import CorpusCounts
from genus.extractors.counting.matches import Flaw
from genus.extractors.counting.scoring import best_pairs, named
from genus.extractors.counting.sparse import Floats, factorise, pmi, with_values
from genus.extractors.counting.vectors import all_vectors
from genus.extractors.protocol import Materials
from genus.extractors.results import PAIRS
from genus.progress import stage

PAIR = ["noun", "above"]
FLAW_DISCOUNT = 0.5  # for each flaw of a match
HEAD_CREDIT = 0.5  # what "stringed instruments such as violins" adds to violin -> instrument
PRIOR_PAIRS = 30  # a phrase's stated trust weighs as much as this many pairs that the links can judge
LEAST_EXAMPLES = 3  # different hypernyms that must bear out a new phrase
LEAST_TRUST = 0.25  # of a new phrase
DIMENSIONS = 50
LEAST_SMOOTHED, LEAST_FIT = 0.25, 0.3  # for other nouns to settle an ambiguous sentence
LONGEST_QUOTE = 400  # characters

COUNTED = {
    "strength": 1,  # of all its matches
    "variety": 1,  # of phrases
    "share": 1,  # of the noun's matches
    "reversal": -1,
}
COMPARED = {  # these need a corpus that is not small
    "smoothed": 1,
    "fit": 1,  # likeness to the hypernym's other hyponyms
    "similarity": 1,  # to the hypernym
    "classing": 1,  # how often the hypernym is used as one
    "classed": 1,  # how often it has a hypernym itself
}


def extract(materials: Materials) -> pl.DataFrame:
    return pairs(materials.counts, materials.links)


def pairs(counts: CorpusCounts, links: pl.DataFrame, among: Collection[str] = ()) -> pl.DataFrame:
    """`links` (lemma, hypernym) tell which phrases to trust. They never vouch for a pair directly."""
    vectors = all_vectors(counts)
    with stage("Patterns"):
        table = _describe(counts, _add_up(counts, trusted_phrases(counts, links)), vectors)
        signs, bias = (COUNTED, 1.5) if counts.small else (COUNTED | COMPARED, -1.0)
        best = best_pairs(named(counts, table), signs, not counts.small, bias, among)
        wording = '"{}" (matches: {}, phrases: {}, reversed: {})'
        evidence = pl.format(wording, pl.lit(_quotes(counts, best)), "matches", "phrases", "against")
        return best.with_columns(evidence=evidence).select(list(PAIRS))


def trusted_phrases(counts: CorpusCounts, links: pl.DataFrame) -> pl.DataFrame:
    """The language's phrases, and others that join accepted links often enough, each with its `trust`."""
    stated = pl.Series("stated", [trust for _, _, trust in counts.grammar.phrases()], pl.Float64)
    listed = stated.to_frame().with_row_index("phrase").cast({"phrase": pl.UInt64})
    table = (
        _judge(counts, links)
        .join(listed, on="phrase", how="full", coalesce=True)
        .with_columns(pl.exclude("stated").fill_null(0))
        .sort("phrase")
    )
    # Links are never complete, so a phrase is measured against what the listed ones reach on them.
    reached, promised = table.drop_nulls().select("right", pl.col("stated") * pl.col("judged")).sum().row(0)
    completeness = min(max((reached + 3) / (round(promised) + 3), 0.35), 1)
    new, right = pl.col("stated").is_null(), pl.col("right")
    beyond_chance = right - right.sqrt() - pl.col("backward")
    doubt = 2 if counts.small else PRIOR_PAIRS
    trust = (
        pl.when(new)
        .then(beyond_chance / completeness / (pl.col("judged") + doubt))
        .otherwise((right / completeness + PRIOR_PAIRS * pl.col("stated")) / (pl.col("judged") + PRIOR_PAIRS))
    )
    learned = (pl.col("examples") >= LEAST_EXAMPLES) & (trust >= LEAST_TRUST)
    return table.filter(~new | learned).with_columns(trust=trust.clip(0.05, 0.8))


def _judge(counts: CorpusCounts, links: pl.DataFrame) -> pl.DataFrame:
    """For each phrase, its pairs whose noun has links, and how many of them are links or their reverse."""
    rows = counts.nouns.select("lemma", row=pl.int_range(pl.len(), dtype=pl.Int32))
    accepted = (
        links.select(pl.col("lemma", "hypernym").cast(pl.String))
        .join(rows, on="lemma")
        .join(rows, left_on="hypernym", right_on="lemma")
        .select(noun="row", above="row_right", right=True)
        .unique()
    )
    return (
        counts.matches.filter(~_has(Flaw.AMBIGUOUS))
        .select("phrase", *PAIR)
        .join(accepted, on="noun", how="semi")
        .unique()
        .join(accepted, on=PAIR, how="left")
        .join(accepted.select(noun="above", above="noun", backward=True), on=PAIR, how="left")
        .group_by("phrase")
        .agg(
            pl.col("right", "backward").sum(),
            judged=pl.len(),
            examples=pl.col("above").filter("right").n_unique(),
        )
    )


def _has(flaw: Flaw) -> pl.Expr:
    return pl.col("flaws") & int(flaw) > 0


def _add_up(counts: CorpusCounts, phrases: pl.DataFrame) -> pl.DataFrame:
    """One row a pair, with the place of its best sentence. Weights are summed as whole thousandths."""
    weight, trust = pl.col("weight"), pl.col("trust") * 1000
    trust *= FLAW_DISCOUNT ** pl.col("flaws").bitwise_count_ones()
    matches = counts.matches.join(phrases.select("phrase", "trust"), on="phrase").with_columns(
        weight=trust, clear=~_has(Flaw.AMBIGUOUS), direct=True
    )
    heads = matches.filter(pl.col("head") >= 0, pl.col("head") != pl.col("noun"))
    return (
        pl.concat([matches, heads.with_columns(above="head", weight=weight * HEAD_CREDIT, direct=False)])
        .with_columns(weight.ceil().cast(pl.Int64))
        .sort("direct", "clear", "weight", "shard", "sentence", descending=True)
        .group_by(PAIR)
        .agg(
            pl.col("direct", "shard", "sentence").first(),
            weight=weight.sum() / 1000,
            clear=(weight * pl.col("clear")).sum() / 1000,
            matches=pl.len(),
            phrases=pl.col("phrase").n_unique(),
        )
        .sort(PAIR)
    )


def _describe(counts: CorpusCounts, table: pl.DataFrame, vectors: Floats) -> pl.DataFrame:
    """The features of each pair that a clear sentence, or the likeness of other nouns, bears out."""
    nouns, above, weights, clear = (table[name].to_numpy() for name in (*PAIR, "weight", "clear"))
    size, frequency = len(vectors), counts.nouns["frequency"].to_numpy()
    as_noun, as_hypernym = (np.bincount(side, weights, size) for side in (nouns, above))
    matrix = csr_array((clear.astype(np.float32), (nouns, above)), (size, size))
    matrix.eliminate_zeros()
    left, values, right = factorise(with_values(matrix, pmi(matrix) * np.log1p(matrix.data)), DIMENSIONS)
    hyponyms, own = matrix.sqrt().T, np.sqrt(clear)
    likeness = (
        paired_dense_dot(vectors, hyponyms @ vectors, nouns, above)
        - own * np.square(vectors).sum(axis=1)[nouns]
    )
    backwards = table.select(noun="above", above="noun", against="matches", opposed="weight")
    settled = (pl.col("smoothed") >= LEAST_SMOOTHED) & (pl.col("fit") >= LEAST_FIT) & (not counts.small)
    return (
        table.with_columns(
            strength=np.log(weights),
            variety=pl.col("phrases").log(),
            share=np.log(weights / (as_noun[nouns] + 1)),
            smoothed=np.sqrt(paired_dense_dot(left * values, right, nouns, above).clip(min=0)),
            fit=likeness / (hyponyms.sum(axis=1)[above] - own + 1),
            similarity=paired_dense_dot(vectors, vectors, nouns, above),
            classing=np.log((as_hypernym[above] + 1) / (frequency[above] + 50)),
            classed=np.log1p(as_noun[above]),
        )
        .join(backwards, on=PAIR, how="left", maintain_order="left")
        .fill_null(0)
        .filter("direct", (pl.col("clear") > 0) | settled)
        .with_columns(reversal=pl.col("opposed") / (pl.col("opposed") + pl.col("weight")))
    )


def _quotes(counts: CorpusCounts, table: pl.DataFrame) -> pl.Series:
    quotes = [""] * len(table)
    places = table.with_row_index().group_by("shard").agg("index", "sentence", "lemma")
    for number, rows, sentences, lemmas in places.iter_rows():
        shard = counts.shards[number].load()
        texts = {sentence: shard.text(sentence) for sentence in set(sentences)}
        for row, sentence, lemma in zip(rows, sentences, lemmas, strict=True):
            quotes[row] = _excerpt(texts[sentence], lemma)
    return pl.Series(quotes, dtype=pl.String)


def _excerpt(sentence: str, lemma: str) -> str:
    start = max(min(sentence.lower().find(lemma[:-1]) - LONGEST_QUOTE // 2, len(sentence) - LONGEST_QUOTE), 0)
    end = start + LONGEST_QUOTE
    return "…" * (start > 0) + sentence[start:end] + "…" * (end < len(sentence))
