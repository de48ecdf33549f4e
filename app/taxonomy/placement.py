"""The synsets that name the semantic types."""

import polars as pl

from genus.loader.records import Ontology
from genus.taxonomy.anchors import with_cue_hits
from genus.taxonomy.kinds import VAGUE_SHARE, lineages
from genus.taxonomy.thesaurus import Hierarchy

LEAST_WITNESSES = 4
LEAST_PURITY = 0.55
LEAST_OVERLAP = 0.25


def anchor_synsets(
    anchors: pl.DataFrame, hierarchy: Hierarchy, mentions: pl.DataFrame, ontology: Ontology
) -> pl.DataFrame:
    """`synset` and its one `type`, with the `anchor` and `lemma` that name it, if any do.

    The witnesses of a synset are the words below it whose definitions have an anchor as their genus. They
    help to choose among a noun's synsets, and place a noun that the thesaurus lacks.
    """
    plain = hierarchy.members.filter(pl.len().over("lemma") <= 2).select("lemma", "synset")
    witnesses = (
        mentions.filter(pl.col("genus") >= 0.5)
        .select("lemma", "hypernym")
        .unique()
        .join(anchors.select("type", witnessed="anchor", hypernym="lemma"), on="hypernym")
        .join(plain, on="lemma")
    )
    lines = pl.DataFrame({"above": lineages(ontology)}).with_row_index("type").explode("above").cast(pl.Int64)
    below = _below(witnesses, hierarchy)
    support = _support(anchors, witnesses, below, _purities(witnesses, below, lines))
    known = anchors.join(hierarchy.members, on="lemma").join(support, on=["anchor", "synset"], how="left")
    overlap, purity = pl.col("overlap").fill_null(0), pl.col("purity").fill_null(0)
    chosen = (
        with_cue_hits(known, _family_words(known, hierarchy), "synset")
        .filter((pl.col("hits") > 0) | ~pl.col("given") | (pl.len().over("anchor") == 1) | (overlap > 0.1))
        .with_columns(
            fit=1.5 * pl.col("hits").sqrt()
            + (pl.col("size") + 1).log10() * (0.3 + purity)
            + 5 * overlap * purity
        )
    )
    placed = (
        anchors.filter("listed")
        .join(hierarchy.members, on="lemma", how="anti")
        .join(support, on="anchor")
        .filter(
            pl.col("shared") >= LEAST_WITNESSES, pl.col("purity") >= LEAST_PURITY, overlap >= LEAST_OVERLAP
        )
        .with_columns(fit=overlap)
    )
    best = [
        found.sort("fit", "depth", "synset", descending=[True, True, False], nulls_last=True)
        .unique("anchor", keep="first")
        .sort("turn", "anchor")
        .select("anchor", "type", "lemma", "synset")
        for found in (chosen, placed)
    ]
    same_type = pl.col("type") == pl.col("type").first().over("synset")
    named = pl.concat(best).filter(same_type).unique(["lemma", "synset"], keep="first", maintain_order=True)
    return pl.concat([named, _loose_branches(named, witnesses, lines, hierarchy)], how="diagonal_relaxed")


def synset_types(anchored: pl.DataFrame, hierarchy: Hierarchy) -> pl.DataFrame:
    """`synset` and `type`: that of the nearest anchored synset, itself or above."""
    own = anchored.drop_nulls("synset").select("synset", "type", distance=pl.lit(0))
    above = hierarchy.closure.join(own.select("type", ancestor="synset"), on="ancestor").select(own.columns)
    return pl.concat([own, above]).sort("distance", "type").unique("synset", keep="first").drop("distance")


def _loose_branches(
    named: pl.DataFrame, witnesses: pl.DataFrame, lines: pl.DataFrame, hierarchy: Hierarchy
) -> pl.DataFrame:
    """Synsets that would reach no type, or one near the top, though their witnesses agree on a better one."""
    breadths = lines.group_by(type="above").agg(breadth=pl.len() / lines["type"].n_unique())
    reached = synset_types(named, hierarchy).join(breadths, on="type")
    settled = reached.filter(pl.col("breadth") <= VAGUE_SHARE / 3)
    astray = witnesses.join(settled, on="synset", how="anti")
    above_anchors = named.join(hierarchy.closure, on="synset").select("type", synset="ancestor")
    loose = (
        _purities(astray, _below(astray, hierarchy), lines)
        .filter(pl.col("typed") >= LEAST_WITNESSES, pl.col("typed") > LEAST_PURITY * pl.col("everyone"))
        .join(hierarchy.members, on="synset", how="semi")
        .join(named, on="synset", how="anti")
        .join(breadths.filter(pl.col("breadth") < 0.4 * VAGUE_SHARE), on="type")
        .sort("breadth", "type")
        .unique("synset", keep="first")
        .join(above_anchors, on=["synset", "type"], how="anti")  # "causal agent" is broader than a person
        .join(reached.select("synset", had="type"), on="synset", how="left")
        .join(lines.select(had="type", type="above"), on=["had", "type"], how="anti")
    )
    covered = hierarchy.closure.join(loose.select("type", ancestor="synset"), on="ancestor")
    return loose.join(covered, on=["synset", "type"], how="anti").select("type", "synset").sort("synset")


def _below(witnesses: pl.DataFrame, hierarchy: Hierarchy) -> pl.DataFrame:
    above = witnesses.join(hierarchy.closure, on="synset")
    return above.select("lemma", "type", "witnessed", synset="ancestor").unique()


def _purities(witnesses: pl.DataFrame, below: pl.DataFrame, lines: pl.DataFrame) -> pl.DataFrame:
    """For each synset and type: the witnesses that are `typed` so or more narrowly, and their share
    (`purity`) of those `heard`. Witnesses of a broader type say nothing either way."""
    words = pl.col("lemma").n_unique()
    typed = below.join(lines, on="type").group_by("synset", type="above").agg(typed=words)
    vague = (
        typed.join(lines.filter(pl.col("type") != pl.col("above")), on="type")
        .join(below.group_by("synset", above="type").agg(vague=words), on=["synset", "above"])
        .group_by("synset", "type")
        .agg(pl.col("vague").sum())
    )
    heard = pl.max_horizontal(pl.col("everyone").cast(pl.Int64) - pl.col("vague").fill_null(0), "typed")
    return (
        typed.join(vague, on=["synset", "type"], how="left")
        .join(below.group_by("synset").agg(everyone=words), on="synset")
        .join(witnesses.join(lines, on="type").group_by(type="above").agg(all_typed=words), on="type")
        .with_columns(heard=heard, purity=pl.col("typed") / (heard + 1))
    )


def _support(
    anchors: pl.DataFrame, witnesses: pl.DataFrame, below: pl.DataFrame, purities: pl.DataFrame
) -> pl.DataFrame:
    """For each anchor and synset: the witnesses that they share, and how well those two sets `overlap`."""
    own = below.group_by("synset", anchor="witnessed").agg(own=pl.col("lemma").n_unique())
    all_own = witnesses.group_by(anchor="witnessed").agg(all_own=pl.col("lemma").n_unique())
    # A noun that definitions seldom use is placed by its whole type, if it is the type's first.
    by_whole_type = (pl.col("all_own").fill_null(0) < 3 * LEAST_WITNESSES) & pl.col("first")
    shared = pl.when(by_whole_type).then("typed").otherwise(pl.col("own").fill_null(0))
    total = pl.when(by_whole_type).then("all_typed").otherwise(pl.col("all_own").fill_null(0))
    return (
        anchors.select("anchor", "type", first=pl.col("type").is_first_distinct())
        .join(purities, on="type")
        .join(own, on=["anchor", "synset"], how="left")
        .join(all_own, on="anchor", how="left")
        .select(
            "anchor",
            "synset",
            "purity",
            shared=shared,
            overlap=2 * shared / (total + pl.col("heard")),
            depth=-pl.col("everyone").cast(pl.Int64),
        )
    )


def _family_words(options: pl.DataFrame, hierarchy: Hierarchy) -> pl.DataFrame:
    """The words of each synset, its children and its near ancestors."""
    words = hierarchy.members.select(relative="synset", cue="lemma")
    family = pl.concat(
        [
            hierarchy.closure.filter(pl.col("distance") <= 3).select("synset", relative="ancestor"),
            hierarchy.parents.select(synset="ancestor", relative="synset"),
            words.select(synset="relative", relative="relative"),
        ]
    )
    relatives = family.join(options, on="synset", how="semi").join(words, on="relative")
    return relatives.select("synset", cue=pl.concat_list("cue", pl.col("cue").str.split(" "))).explode("cue")
