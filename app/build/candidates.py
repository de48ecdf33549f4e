"""The candidate edges and readings that reach the graph."""

import numpy as np
import polars as pl

from genus.build.draft import CANDIDATES, READINGS
from genus.build.ranker.objections import with_objections
from genus.build.ranker.pool import LINK, USE, Evidence, in_likely_senses
from genus.build.ranker.ranking import thesaurus_links
from genus.build.types.ontology import NO_TYPE
from genus.build.weights import FLOOR, VOTING_SCORE
from genus.models.shipped import Models

LEAST_RIVAL = 0.1
MOST_RIVALS = 3  # of the ranker's for one sense, its best included


def as_candidates(table: pl.DataFrame, algorithm: str) -> pl.DataFrame:
    """`table` in the draft's columns; those that it lacks are empty."""
    given = table.select(name for name in table.columns if name in CANDIDATES)
    filled = pl.concat([CANDIDATES.to_frame(), given], how="diagonal_relaxed").with_columns(
        pl.col("source").fill_null("corpus"),
        pl.col("joint").fill_null(False),
        pl.col("score").round(2).clip(0.01, 0.99),
        algorithm=pl.lit(algorithm),
    )
    return filled.select(CANDIDATES.names()).cast(CANDIDATES)


def candidates_and_readings(
    evidence: Evidence, ranked: pl.DataFrame, models: Models
) -> tuple[pl.DataFrame, pl.DataFrame]:
    attested = thesaurus_links(evidence).with_columns(attested=True)
    ranked = ranked.select(*LINK, "lemma", "hypernym", "score", "genus", "target_match", evidence=_reasons())
    ranked = _with_synonyms(ranked, attested, evidence).with_columns(attested=False)
    links = with_objections(pl.concat([attested, ranked], how="diagonal_relaxed"), evidence)
    ranked = links.filter(~pl.col("attested")).sort(
        "sense", pl.col("objection").is_not_null(), maintain_order=True
    )
    ranked = ranked.unique(USE, keep="first", maintain_order=True)
    place = pl.int_range(pl.len()).over("sense")
    rivals = ranked.filter((place == 0) | (pl.col("score") >= LEAST_RIVAL), place < MOST_RIVALS)
    candidates = pl.concat(
        [
            _from_thesauri(links.filter("attested"), evidence),
            as_candidates(rivals.with_columns(source=pl.lit("all the evidence")), "ranker"),
            _from_extractors(evidence, ranked, rivals),
        ]
    )
    return candidates.sort("lemma", "algorithm", "hypernym", "sense"), _readings(evidence, ranked, models)


def _reasons() -> pl.Expr:
    reasons = {
        "named in the definition": pl.col("genus").is_not_null(),
        "the head of the term": pl.col("closed").is_not_null(),
        "above a synonym that the definition gives": pl.col("through_synonym").is_not_null(),
        "above similar senses": (pl.col("under_votes").fill_nan(0) >= 0.2)
        | pl.col("inheritance").is_not_null(),
        "found in the corpus": pl.coalesce("pattern", "asymmetric").is_not_null(),
    }
    given = pl.concat_str(
        (pl.when(holds).then(pl.lit(text)) for text, holds in reasons.items()),
        separator="; ",
        ignore_nulls=True,
    )
    return given.replace("", "fits the meaning")


def _with_synonyms(ranked: pl.DataFrame, attested: pl.DataFrame, evidence: Evidence) -> pl.DataFrame:
    """A sense that is defined as "synonym of X" shares the parent of X."""
    said = evidence.stated.filter("synonym", "by_rule").unique("sense", keep="first").select(USE)
    synonyms = in_likely_senses(said, evidence, most=1).select(
        "sense", word="hypernym", synonym="target_sense"
    )
    best = pl.concat([attested, ranked], how="diagonal_relaxed").unique("sense", keep="first")
    shared = synonyms.join(best.drop("lemma"), left_on="synonym", right_on="sense").filter(
        pl.col("score") >= FLOOR
    )
    shared = shared.with_columns(
        lemma=evidence.senses["lemma"].gather(shared["sense"]),
        evidence=pl.format("the hypernym of its synonym {}", "word"),
    )
    shared = shared.filter(pl.col("lemma") != pl.col("hypernym")).select(ranked.columns).sort("sense")
    return pl.concat(
        [shared, ranked.join(shared, on="sense", how="anti", maintain_order="left")], how="vertical_relaxed"
    )


def _from_thesauri(links: pl.DataFrame, evidence: Evidence) -> pl.DataFrame:
    members = evidence.inputs.hierarchy.members.select("synset", "lemma", "source", "key")
    found = links.join(members, on=["synset", "lemma"]).with_columns(
        evidence=pl.format("a link of {}", "source"), joint=pl.len().over("sense") > 1
    )
    found = found.sort(*USE, pl.col("objection").is_not_null(), "target_sense")
    return as_candidates(found.unique(USE, keep="first"), "thesaurus")


def _from_extractors(evidence: Evidence, ranked: pl.DataFrame, rivals: pl.DataFrame) -> pl.DataFrame:
    """Those that back one of the ranker's, or are strong enough to vote in a cluster. A hypernym that the
    extractor gave as a word gets the sense that the ranker found for it."""
    pairs = evidence.pairs
    of_senses = pairs.drop_nulls("sense").join(ranked.select(*USE, meant="target_sense"), on=USE, how="left")
    of_senses = of_senses.with_columns(target_sense=pl.coalesce("target_sense", "meant")).drop("meant")
    clustered = pl.col("lemma").is_in(evidence.memberships["lemma"].implode())
    strong = (pl.col("score") >= VOTING_SCORE) & ((pl.col("algorithm") != "inheritance") | clustered)
    kept = []
    for found, link in ((of_senses, USE), (pairs.filter(pl.col("sense").is_null()), ["lemma", "hypernym"])):
        backing = found.filter(~strong).join(rivals, on=link, how="semi")
        kept += [found.filter(strong), backing]
    return pl.concat(kept)


def _readings(evidence: Evidence, ranked: pl.DataFrame, models: Models) -> pl.DataFrame:
    types, read = evidence.types, evidence.read_types
    readings = evidence.senses.select(
        *("sense", "lemma", "defined", "bare", "match", "genus_uses"),
        type=read,
        type_share=types.descent.mean(axis=0)[read],
        **types.with_types(np.arange(len(read)), read),
    )
    best = ranked.group_by("sense").agg(best_link=pl.col("score").max())
    readings = readings.filter(pl.col("type") != NO_TYPE).join(
        best, on="sense", how="left", maintain_order="left"
    )
    confidence = (
        pl.when(pl.col("match").is_null()).then(models.chances("type_link", readings)).otherwise("true")
    )
    readings = readings.with_columns(score="true", confidence=confidence)
    readings = readings.with_columns(pl.col("score", "confidence").cast(pl.Float64).round(2))
    return evidence.inputs.named_types(readings).select(READINGS.names()).cast(READINGS)
