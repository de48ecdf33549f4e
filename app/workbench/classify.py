"""Rank hypernyms for any terms."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

import polars as pl

from genus.build.draft import Draft
from genus.extractors import analogy
from genus.loader.language import load_language
from genus.project import Project

STEP = 0.7  # what a score keeps for each step up the chain
WEAK = 0.2  # a known term with no better answer is guessed at too
USUAL_HYPERNYMS = 15
USUAL = 0.5  # what is usual counts for less than anything that the term itself shows
LEAST_SUPPORT = 5  # words
_RANKED = pl.Schema({"lemma": pl.String(), "hypernym": pl.String(), "score": pl.Float64()})


@dataclass(frozen=True)
class Ranked:
    hypernym: str
    score: float  # for ordering only; it is no probability


@dataclass(frozen=True)
class Classified:
    term: str
    hypernyms: list[Ranked]


def classify(
    project: Project, terms: Iterable[str], lang: str | None = None, top: int = 5
) -> list[Classified]:
    """A known term answers with its chains and candidates, and one with too few of them by its parts."""
    lang, terms = project.language(lang), list(terms)
    lemmas = [" ".join(unicodedata.normalize("NFC", term).lower().split()) for term in terms]
    language = load_language(lang, project.path)
    nouns = {row["name"]: row["noun"] for row in project.run("read/type_nouns", lang=lang)}

    def in_graph(words: Iterable[str]) -> pl.DataFrame:
        rows = project.run("read/classify", lemmas=sorted(set(words)), lang=lang, step=STEP, nouns=nouns)
        return pl.DataFrame(rows, _RANKED)

    found = in_graph(lemmas)
    answered = found.filter(pl.col("score") >= WEAK)
    weak = set(lemmas) - set(answered["lemma"])
    if short := sorted(set(lemmas) - set(answered.filter(pl.len().over("lemma") >= top)["lemma"])):
        head = language.data("definitions").get("compound_head", "")
        guessed = _guess(pl.Series("lemma", short), weak, project.draft(lang), head)
        rejected = found.filter(pl.col("score") < 0)
        above = guessed.join(in_graph(guessed["hypernym"]), left_on="hypernym", right_on="lemma")
        above = above.select(
            "lemma", hypernym="hypernym_right", score=STEP * pl.col("score") * pl.col("score_right")
        )
        found = pl.concat([found, guessed, above]).join(rejected, on=["lemma", "hypernym"], how="anti")
    best = (
        found.filter(pl.col("lemma") != pl.col("hypernym"), pl.col("score") >= 0)
        .group_by("lemma", "hypernym")
        .agg(pl.col("score").max().round(3))
        .sort("score", "hypernym", descending=[True, False])
        .rows_by_key("lemma")
    )
    return [
        Classified(term, [Ranked(*row) for row in best.get(lemma, [])[:top]])
        for term, lemma in zip(terms, lemmas, strict=True)
    ]


def _guess(terms: pl.Series, weak: set[str], draft: Draft, compound_head: str) -> pl.DataFrame:
    """By the terms' parts and, for the `weak`, by the usual hypernyms of undefined terms as long."""
    links = draft.candidates.filter(pl.col("score") >= 0.5, pl.col("algorithm") != "analogy")
    by_parts = analogy.pairs(terms, links, draft.words["lemma"], compound_head).select(_RANKED.names())
    length = pl.col("lemma").str.count_matches(" ").clip(upper_bound=2).alias("length")
    placed = links.filter(pl.col("algorithm") == "thesaurus").join(
        draft.senses.filter(pl.col("sense").is_in(draft.definitions["sense"].implode())),
        on="lemma",
        how="anti",
    )
    usual = (
        placed.with_columns(words=pl.col("lemma").n_unique().over(length))
        .group_by(length, "hypernym")
        .agg(pl.col("words").first(), support=pl.col("lemma").n_unique())
        .with_columns(score=pl.col("support") / pl.col("words"))
        .filter(pl.col("score") >= 0.02, pl.col("support") >= LEAST_SUPPORT)
        .with_columns(pl.col("score") * USUAL)
        .sort("score", "hypernym", descending=[True, False])
        .group_by("length")
        .head(USUAL_HYPERNYMS)
    )
    asked = terms.to_frame().filter(pl.col("lemma").is_in(weak)).with_columns(length)
    return pl.concat([by_parts, asked.join(usual, on="length").select(_RANKED.names())])
