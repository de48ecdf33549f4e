"""Score the pool in three steps: shortlist the links, order each shortlist, and say how sure each link is."""

from dataclasses import replace

import numpy as np
import polars as pl

from genus.build.ranker.chains import Chains
from genus.build.ranker.features import LinkFeatures
from genus.build.ranker.pool import LINK, USE, Evidence, gather_pool
from genus.build.types.ontology import NO_TYPE
from genus.extractors.algebra import matrix, shares
from genus.models.shipped import Models
from genus.models.vectors import dots, mean_rows
from genus.progress import stage

SHORTLIST = 4
LEAST_SHORTLISTED = 0.1  # of the best link's score
OWN_READING = 2.0  # a definition's say in its sense's type, in hyponyms
CLEAR_GENUS, LEAST_FAMILY = 0.5, 0.2
GUESS_ABOVE = 0.5  # what is left of the score of a guess that lies above the genus
STEPS_UP = 5  # that are climbed to see whether one hypernym lies above another


def rank_links(evidence: Evidence, models: Models) -> tuple[pl.DataFrame, Evidence]:
    """`sense`, `lemma`, `hypernym`, `target_sense` and `score`, with the features behind it. The score is the
    chance that the link is true, and that no nearer or likelier one of the sense is.

    The evidence comes back with each hypernym's type revised by its hyponyms."""
    with stage("Gathering possible links"):
        pool = gather_pool(evidence)
    with stage("Scoring links"):
        describe = LinkFeatures(evidence).describe
        shortlist = pl.concat(_shortlist(some) for some in models.in_batches("shortlist", pool, describe))
        del pool, describe
        evidence = _typed_by_hyponyms(evidence, shortlist)
        shortlist = _in_context(shortlist, evidence)
        shortlist = _with_places(
            shortlist, "choice", _keeping_to_genus(shortlist, models.chances("choice", shortlist))
        )
        shortlist = shortlist.with_columns(score=models.chances("confidence", shortlist).cast(pl.Float64))
    return shortlist.sort("sense", -pl.col("score"), "target_sense"), evidence


def own_types(evidence: Evidence) -> np.ndarray:
    """The type of each sense by itself: the one that it anchors, else the one that it reads as."""
    anchored = evidence.senses["type"].to_numpy()
    return np.where(anchored == NO_TYPE, evidence.read_types, anchored)


def thesaurus_links(evidence: Evidence) -> pl.DataFrame:
    """A thesaurus's link is no surer than the match of the sense's definitions to its synset."""
    senses = evidence.senses.drop_nulls("synset")
    links = senses.join(evidence.concepts.links, on="concept", maintain_order="left_right")
    # A word is not shown as its own hypernym if the parent has another.
    others = senses.select("usage", parent="concept", other="sense", word="lemma").sort(
        -pl.col("usage"), "other"
    )
    own_word = links.filter(pl.col("lemma") == evidence.senses["lemma"].gather(links["parent"])).select(
        "sense", "lemma", "parent"
    )
    others = others.join(own_word, on="parent", maintain_order="left").filter(
        pl.col("word") != pl.col("lemma")
    )
    others = others.unique(["sense", "parent"], keep="first").select("sense", "parent", "other")
    links = links.join(others, on=["sense", "parent"], how="left", maintain_order="left")
    links = links.select(
        "sense", "lemma", "synset", "distance", target_sense=pl.coalesce("other", "parent"), score="match"
    )
    return links.with_columns(
        pl.col("score").cast(pl.Float64), hypernym=evidence.senses["lemma"].gather(links["target_sense"])
    )


def provisional(links: pl.DataFrame, evidence: Evidence) -> Chains:
    """The chains that follow from each sense's first link, if it is no anchor."""
    anchored = evidence.senses["anchored"].gather(links["sense"])
    return Chains(links.filter(~anchored), own_types(evidence))


def _with_places(links: pl.DataFrame, name: str, scores: pl.Series) -> pl.DataFrame:
    score = pl.col(name)
    ordered = links.with_columns(scores.alias(name)).sort("sense", -score, "target_sense")
    return ordered.with_columns(
        pl.int_range(pl.len()).over("sense").alias(f"{name}_place"),
        (score - score.first().over("sense")).alias(f"{name}_lead"),
        (score / score.sum().over("sense")).alias(f"{name}_share"),
        (score / score.sum().over(USE)).alias(f"{name}_share_in_word"),
    )


def _keeping_to_genus(links: pl.DataFrame, chances: pl.Series) -> pl.Series:
    """A guess that lies above the definition's clear genus gives way to it, unless it is far likelier."""
    clear = (pl.col("genus") >= CLEAR_GENUS) & ~pl.col("alone") & ~pl.col("target_bare")
    agrees = pl.max_horizontal("chain_family", "chain_true") >= LEAST_FAMILY
    broader = pl.col("genus").is_null() & pl.col("above_named") & (clear & agrees).any().over("sense")
    return chances * links.select(pl.when(broader).then(GUESS_ABOVE).otherwise(1.0)).to_series()


def _shortlist(scored: pl.DataFrame) -> pl.DataFrame:
    links = _with_places(scored, "shortlist", scored["chance"]).drop("chance")
    best = pl.col("shortlist") - pl.col("shortlist_lead")
    likely = (pl.col("shortlist_place") < SHORTLIST) & (pl.col("shortlist") >= LEAST_SHORTLISTED * best)
    best_of_genus = (pl.col("genus_lead") == 0) & pl.struct(USE).is_first_distinct()
    return links.filter(likely | best_of_genus).cast({pl.Float64: pl.Float32})


def _typed_by_hyponyms(evidence: Evidence, shortlist: pl.DataFrame) -> Evidence:
    """Many definitions that name a noun as their genus say more of its kind than its own one does."""
    senses, readings = evidence.senses, evidence.inventory.readings
    open_to_doubt = senses["synset_type"].is_null()
    named = shortlist.filter(pl.col("genus").is_not_null(), open_to_doubt.gather(shortlist["target_sense"]))
    own = senses.select(pl.when("defined").then(OWN_READING).otherwise(OWN_READING / 4)).to_series()
    shape = len(senses), len(senses)
    weights = matrix(named["target_sense"], named["sense"], named["shortlist"], shape)
    weights += matrix(senses["sense"], senses["sense"], own, shape)
    readings = replace(readings, types=mean_rows(shares(weights), readings.types, normalise=False))
    return replace(evidence, inventory=replace(evidence.inventory, readings=readings))


def _in_context(links: pl.DataFrame, evidence: Evidence) -> pl.DataFrame:
    """Adds where each link would lead, and who else would take it, if every sense took its best."""
    scored = links.select(*LINK, score=pl.col("shortlist").cast(pl.Float64))
    chains = provisional(pl.concat([thesaurus_links(evidence).select(scored.columns), scored]), evidence)
    own, target, concept = (links[name].to_numpy() for name in (*LINK, "concept"))
    reached = chains.type[target]

    taken = links["shortlist"].to_numpy() * (links["shortlist_place"] == 0).to_numpy()
    targets, rows = np.unique(concept, return_inverse=True)
    hyponyms = matrix(rows, own, taken, (len(targets), len(chains.parent)))
    vectors = evidence.inventory.readings.hyponym
    links = links.with_columns(
        **{f"chain_{name}": chances for name, chances in evidence.types.with_types(own, reached).items()},
        chain_vague=evidence.types.vague[reached] | (reached == NO_TYPE),
        chain_returns=chains.top[target] == own,
        target_link=chains.score[target],
        taken=taken,
        takers_cosine=dots(vectors, mean_rows(hyponyms, vectors), own, rows),
    )
    takers = pl.col("taken").sum().over("concept") - pl.col("taken")
    of_word = pl.col("taken").sum().over("hypernym") - pl.col("taken")
    of_sense = pl.col("taken").sum().over("target_sense") - pl.col("taken")
    links = links.with_columns(
        takers=takers.round(3), takers_share=((of_sense + 0.1) / (of_word + 0.5)).round(3)
    )
    nested = _nested(links, chains, evidence)
    below = nested.group_by("sense", concept="upper").agg(
        rival_below=pl.col("lower_score").max(), above_named=pl.col("lower_named").any()
    )
    above = nested.group_by("sense", concept="lower").agg(rival_above=pl.col("upper_score").max())
    for rivals in (below, above):
        links = links.join(rivals, on=["sense", "concept"], how="left", maintain_order="left")
    return links.with_columns(pl.col("above_named").fill_null(False))


def _nested(links: pl.DataFrame, chains: Chains, evidence: Evidence) -> pl.DataFrame:
    """The pairs of one sense's hypernyms of which the `upper` lies above the `lower`."""
    concept, at = evidence.senses["concept"].to_numpy(), links["target_sense"].to_numpy()
    named = pl.col("genus") >= CLEAR_GENUS
    uppers, found = links.select("sense", upper="concept", upper_score="shortlist"), []
    for _ in range(STEPS_UP):
        at = chains.parent[at]
        lowers = links.select(
            "sense", lower="concept", lower_score="shortlist", lower_named=named, upper=concept[at]
        )
        found.append(lowers.filter(pl.col("lower") != pl.col("upper")).join(uppers, on=["sense", "upper"]))
    return pl.concat(found)
