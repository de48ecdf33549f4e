"""Hypernyms from phrases such as "Y such as X" and "X is a Y"."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array
from scipy.special import expit

from genus.extractors.counting import CorpusCounts
from genus.extractors.counting.matches import Flaw
from genus.extractors.counting.sparse import Floats, factorise, pmi, row_products, with_values
from genus.extractors.counting.vectors import all_vectors
from genus.extractors.results import PAIRS, best_candidates
from genus.progress import stage

PAIR = ["noun", "hypernym"]
DISCOUNTS = {
    Flaw.AMBIGUOUS: 0.6,
    Flaw.SINGULAR: 0.4,
    Flaw.ALONE: 0.7,
    Flaw.RELATIONAL: 0.5,
    Flaw.PARTICULAR: 0.3,
    Flaw.ATTACHED: 0.7,
}
HEAD_CREDIT = 0.5  # what "stringed instruments such as violins" does for violin -> instrument
PRIOR_PAIRS = 30  # a phrase's stated trust weighs as much as this many pairs that the links can judge
LEAST_EXAMPLES = 3  # different hypernyms that must bear out a new phrase
LEAST_TRUST = 0.2  # of a new phrase
DIMENSIONS = 50
LEAST_SUPPORT = 0.15  # from similar nouns, to settle an ambiguous sentence
LEAST_SCORE = 0.05
LONGEST_QUOTE = 300  # characters

BIAS = -1.0
WEIGHTS = {"weight": 0.5, "share": 0.5, "reversed": -1.0, "smoothed": 1.0, "similarity": 2.0}


def pairs(counts: CorpusCounts, links: pl.DataFrame) -> pl.DataFrame:
    """`links` (lemma, hypernym) tell which phrases to trust. They never vouch for a pair directly."""
    vectors = all_vectors(counts)
    with stage("Patterns"):
        table = _candidates(counts, _weigh(counts, links), vectors)
        odds = BIAS + sum(weight * table[feature].to_numpy() for feature, weight in WEIGHTS.items())
        lemmas = counts.nouns["lemma"]
        scored = table.with_columns(
            lemma=lemmas.gather(table["noun"]),
            hypernym=lemmas.gather(table["hypernym"]),
            score=expit(odds),
            evidence=pl.lit(""),
        )
        best = best_candidates(scored.filter(pl.col("score") >= LEAST_SCORE))
        evidence = pl.format(
            '"{}" (matches: {}, phrases: {}, reversed: {})', "quote", "matches", "phrases", "against"
        )
        return _quote(counts, best).with_columns(evidence=evidence).select(list(PAIRS)).cast(PAIRS)


def trusted_phrases(counts: CorpusCounts, links: pl.DataFrame) -> pl.DataFrame:
    """The language's phrases, and those that join accepted links often enough, each with its `trust`."""
    stated = [trust for _, _, trust in counts.grammar.phrases()]
    listed = pl.DataFrame({"stated": pl.Series(stated, dtype=pl.Float64)}).with_row_index("phrase")
    rows = counts.nouns.select("lemma", row=pl.int_range(pl.len(), dtype=pl.Int32))
    accepted = (
        pl.DataFrame(
            {name: links.get_column(name, default=[]) for name in ("lemma", "hypernym")},
            {"lemma": pl.String, "hypernym": pl.String},
        )
        .join(rows, on="lemma")
        .join(rows, left_on="hypernym", right_on="lemma")
        .select(noun="row", hypernym="row_right", right=True)
        .unique()
    )
    judged = (
        counts.matches.filter(~_has(Flaw.AMBIGUOUS))
        .join(accepted, on="noun", how="semi")
        .unique(["phrase", *PAIR])
        .join(accepted, on=PAIR, how="left")
        .group_by("phrase")
        .agg(pl.col("right").sum(), judged=pl.len(), examples=pl.col("hypernym").filter("right").n_unique())
        .join(listed.cast({"phrase": pl.UInt64}), on="phrase", how="full", coalesce=True)
        .with_columns(pl.col("right", "judged", "examples").fill_null(0))
    )
    # Links are never complete, so precision is measured against what the listed phrases reach on them.
    stated_right = sum(
        judged.drop_nulls().sort("phrase").select(pl.col("stated") * pl.col("judged")).to_series()
    )
    completeness = (judged.drop_nulls()["right"].sum() + 3) / (stated_right + 3)
    prior = (
        pl.when(pl.col("stated").is_null()).then(3 if counts.small else PRIOR_PAIRS).otherwise(PRIOR_PAIRS)
    )
    trust = (pl.col("right") / max(completeness, 0.2) + prior * pl.col("stated").fill_null(0)) / (
        pl.col("judged") + prior
    )
    learned = (pl.col("examples") >= LEAST_EXAMPLES) & (trust >= LEAST_TRUST)
    return judged.filter(pl.col("stated").is_not_null() | learned).with_columns(trust=trust.clip(0.05, 0.8))


def _has(flaw: Flaw) -> pl.Expr:
    return pl.col("flaws") & int(flaw) > 0


def _weigh(counts: CorpusCounts, links: pl.DataFrame) -> pl.DataFrame:
    """The matches of trusted phrases. Weights are whole thousandths, so their sums are exact."""
    weight = pl.col("trust") * 1000
    for flaw, discount in DISCOUNTS.items():
        weight *= pl.when(_has(flaw)).then(discount).otherwise(1.0)
    vague = counts.nouns["lemma"].is_in(counts.grammar.vague_nouns).arg_true().cast(pl.Int32).implode()
    return (
        counts.matches.join(trusted_phrases(counts, links).select("phrase", "trust"), on="phrase")
        .filter(~pl.col("hypernym").is_in(vague), ~pl.col("noun").is_in(vague))
        .with_columns(weight=weight.ceil().cast(pl.Int64), clear=~_has(Flaw.AMBIGUOUS))
    )


def _candidates(counts: CorpusCounts, matches: pl.DataFrame, vectors: Floats) -> pl.DataFrame:
    weight = pl.col("weight")
    heads = matches.filter(pl.col("head") >= 0).with_columns(
        hypernym="head", weight=(weight * HEAD_CREDIT).cast(pl.Int64)
    )
    table = (
        pl.concat([matches.with_columns(direct=True), heads.with_columns(direct=False)])
        .sort("direct", "clear", "weight", "shard", "sentence", descending=True)
        .group_by(PAIR)
        .agg(
            pl.col("direct", "shard", "sentence").first(),
            weight=weight.sum() / 1000,
            best=weight.max() / 1000,
            clear=(weight * pl.col("clear")).sum() / 1000,
            matches=pl.len(),
            phrases=pl.col("phrase").n_unique(),
        )
        .sort(PAIR)
    )
    nouns, hypernyms = (table[name].to_numpy() for name in PAIR)
    backwards = table.select(noun="hypernym", hypernym="noun", against="matches", opposed="weight")
    smoothed = _smooth(nouns, hypernyms, table["clear"].to_numpy(), len(vectors))
    frequency = counts.nouns["frequency"].to_numpy()
    weights = table["weight"].to_numpy()
    as_noun, as_hypernym = (np.bincount(side, weights, len(vectors)) for side in (nouns, hypernyms))
    typical = csr_array(
        (np.sqrt(table["clear"].to_numpy()).astype(np.float32), (hypernyms, nouns)), (len(vectors),) * 2
    )
    sums = typical @ vectors
    own = np.sqrt(table["clear"].to_numpy())
    fit = (row_products(vectors, sums, nouns, hypernyms) - own * vectors.any(axis=1)[nouns]) / (
        typical.sum(axis=1)[hypernyms] - own + 1
    )
    return (
        table.with_columns(
            smoothed=smoothed,
            similarity=row_products(vectors, vectors, nouns, hypernyms),
            share=np.log(weights / (as_noun[nouns] + 1)),
            fit=fit,
            classing=np.log((as_hypernym[hypernyms] + 1) / (frequency[hypernyms] + 50)),
            generality=np.log((as_hypernym[hypernyms] + 1) / (as_noun[hypernyms] + 1)),
            breadth=np.log(as_hypernym[hypernyms] + 1),
            ngen=np.log((as_hypernym[nouns] + 1) / (as_noun[nouns] + 1)),
            nf=np.log(frequency[nouns]),
        )
        .join(backwards, on=PAIR, how="left")
        .fill_null(0)
        .filter("direct", (pl.col("clear") > 0) | (pl.col("smoothed") >= LEAST_SUPPORT))
        .with_columns(weight=weight.log(), reversed=pl.col("opposed") / (pl.col("opposed") + weight))
    )


def _smooth(nouns, hypernyms, weights, size: int) -> Floats:
    """Each pair's value in a low-rank copy of the PPMI matrix: how like other hyponyms the noun is."""
    matrix = csr_array((weights.astype(np.float32), (nouns, hypernyms)), (size, size))
    matrix.eliminate_zeros()
    left, values, right = factorise(with_values(matrix, pmi(matrix) * np.log1p(matrix.data)), DIMENSIONS)
    return np.sqrt(row_products(left * values, right, nouns, hypernyms).clip(min=0))


def _quote(counts: CorpusCounts, table: pl.DataFrame) -> pl.DataFrame:
    quotes = [""] * len(table)
    for number, rows, sentences in (
        table.with_row_index().group_by("shard").agg("index", "sentence").iter_rows()
    ):
        shard = counts.shards[number].load()
        texts = {sentence: shard.text(sentence) for sentence in set(sentences)}
        for row, sentence in zip(rows, sentences, strict=True):
            quotes[row] = texts[sentence]
    return table.with_columns(quote=pl.Series(quotes, dtype=pl.String))
