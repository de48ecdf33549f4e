"""The synsets that name the semantic types."""

import numpy as np
import polars as pl

from genus.build.anchors import with_cue_hits
from genus.build.branches import loose_branches
from genus.build.inputs import Inputs
from genus.build.ontology import lineages, vague_types
from genus.build.thesaurus import Hierarchy
from genus.extractors.analogy import parts

LEAST_WITNESSES = 4
LEAST_PURITY = 0.55
LEAST_KNOWN_PURITY = 0.15  # the same, for a synset that has the noun
LEAST_OVERLAP = 0.25
LEAST_NEARNESS = 1.5  # as much as this many of a gap's children, and a tenth of them all
LEAST_SHARE = 0.25  # of a noun's witnesses, below the gap that it fills


def anchor_synsets(inputs: Inputs, mentions: pl.DataFrame) -> pl.DataFrame:
    """`synset` and its one `type`, with the `anchor` and `lemma` that name it, if any do.

    The witnesses of a synset are the words below it that have an anchor as their genus or their head. They
    help to choose among a noun's synsets, and place a noun that the thesaurus lacks.
    """
    anchors, hierarchy, ontology = inputs.anchors, inputs.hierarchy, inputs.ontology
    witnesses = _witnesses(inputs, mentions)
    lines = pl.DataFrame({"above": lineages(ontology)}).with_row_index("type").explode("above").cast(pl.Int64)
    below = _below(witnesses, hierarchy)
    support = _support(anchors, witnesses, below, _purities(witnesses, below, lines))
    known = anchors.join(hierarchy.members, on="lemma").join(support, on=["anchor", "synset"], how="left")
    hits, overlap, purity = pl.col("hits"), pl.col("overlap").fill_null(0), pl.col("purity").fill_null(0)
    gainsaid = (purity < LEAST_KNOWN_PURITY) & (pl.col("heard").fill_null(0) >= LEAST_WITNESSES)
    only = ~pl.col("given") | (pl.len().over("anchor") == 1)
    fitting = with_cue_hits(known, _family_words(known, hierarchy), "synset").filter(
        (hits >= 2) | ~gainsaid & ((hits > 0) | (hits == 0) & (only | (overlap > 0.1)))
    )
    # A child shares its parent's cues, so where the noun names both, the parent is meant.
    parents = fitting.filter(hits >= 2, ~gainsaid).select("anchor", ancestor="synset")
    chosen = _best(
        fitting.join(parents.join(hierarchy.links, on="ancestor"), on=["anchor", "synset"], how="anti"),
        fit=1.5 * hits.clip(0).sqrt() + (pl.col("size") + 1).log10() * (0.3 + purity) + 5 * overlap * purity,
    )
    missing = anchors.filter("listed").join(hierarchy.members, on="lemma", how="anti")
    vague = pl.col("type").is_in(np.flatnonzero(vague_types(ontology)).tolist())

    def cued(options: pl.DataFrame) -> pl.DataFrame:
        found = with_cue_hits(options, _family_words(options, hierarchy), "synset")
        return found.filter((hits > 0) | ~pl.col("given"))

    gaps = _gaps(missing, witnesses, chosen, hierarchy, lines).with_columns(depth=0)
    gaps = cued(gaps).sort("own", "anchor", descending=[True, False]).unique("synset", keep="first")
    in_gaps = _best(gaps, fit=pl.col("nearness"))
    placed = _best(
        cued(
            missing.join(in_gaps, on="anchor", how="anti")
            .join(support, on="anchor")
            .filter(pl.col("shared") >= LEAST_WITNESSES, purity >= LEAST_PURITY, overlap >= LEAST_OVERLAP)
            .filter(~vague, ~pl.col("narrow"))  # any branch below a type would pass for it
        ),
        fit=overlap,
    )
    same_type = pl.col("type") == pl.col("type").first().over("synset")
    named = pl.concat([chosen, in_gaps, placed]).filter(same_type)
    named = named.unique(["lemma", "synset"], keep="first", maintain_order=True)
    return pl.concat([named, loose_branches(named, witnesses, hierarchy, ontology)], how="diagonal_relaxed")


def _best(options: pl.DataFrame, fit: pl.Expr) -> pl.DataFrame:
    return (
        options.sort(fit.round(6), "depth", "synset", descending=[True, True, False], nulls_last=True)
        .unique("anchor", keep="first")
        .sort("turn", "anchor")
        .select("anchor", "type", "lemma", "synset")
    )


def _witnesses(inputs: Inputs, mentions: pl.DataFrame) -> pl.DataFrame:
    """`lemma` and `synset` of words of few senses, with the `type` and anchor that each `witnessed`."""
    plain = inputs.hierarchy.members.filter(pl.len().over("lemma") <= 2).select("lemma", "synset")
    defined = mentions.filter(pl.col("genus") >= 0.5).select("lemma", "hypernym")
    headed = parts(plain["lemma"], longest_suffix=0).filter(pl.col("kind") == inputs.compound_head)
    return (
        pl.concat([defined, headed.select("lemma", hypernym="part")])
        .unique()
        .join(inputs.anchors.select("type", witnessed="anchor", hypernym="lemma"), on="hypernym")
        .join(plain, on="lemma")
    )


def _gaps(
    missing: pl.DataFrame,
    witnesses: pl.DataFrame,
    chosen: pl.DataFrame,
    hierarchy: Hierarchy,
    lines: pl.DataFrame,
) -> pl.DataFrame:
    """The synsets without a word that a `missing` noun may name: its witnesses, and other anchors of its
    type, stand just below, and few anchors of unrelated types do."""
    own = (
        pl.concat(
            [
                witnesses.select(
                    "synset", anchor="witnessed", weight=1 / pl.len().over("lemma", "witnessed"), own=True
                ),
                missing.select("anchor", above="type")
                .join(chosen.join(lines, on="type").select("above", "synset"), on="above")
                .select("synset", "anchor", weight=1.0, own=False),
            ]
        )
        .group_by("anchor", "synset")
        .agg(pl.col("weight", "own").max())
    )
    anchors_below = (
        chosen.unique("synset", keep="first")
        .join(hierarchy.closure, on="synset")
        .select("type", synset="ancestor")
    )
    related = anchors_below.join(lines, on="type").group_by("synset", type="above").len("related")
    return (
        own.with_columns(total=pl.col("weight").sum().over("anchor"))
        .join(hierarchy.closure.filter(pl.col("distance") <= 4), on="synset")
        .join(hierarchy.members, left_on="ancestor", right_on="synset", how="anti")
        .group_by("anchor", synset="ancestor")
        .agg(
            nearness=(pl.col("weight") / pl.col("distance") ** 2).sum().round(6),
            own=pl.col("weight").filter("own", pl.col("distance") == 1).sum().round(6),
            direct=pl.col("weight").filter(pl.col("distance") == 1).sum().round(6),
            share=(pl.col("weight") / pl.col("total")).sum().round(6),
        )
        .join(hierarchy.links.group_by(synset="ancestor").len("children"), on="synset")
        .filter(
            pl.col("nearness") >= LEAST_NEARNESS + pl.col("children") / 10, pl.col("share") >= LEAST_SHARE
        )
        .join(missing, on="anchor")
        .join(anchors_below.group_by("synset").len("anchors"), on="synset", how="left")
        .join(related, on=["synset", "type"], how="left")
        .filter(
            (pl.col("related").fill_null(0) + 0.5 >= LEAST_KNOWN_PURITY * pl.col("anchors").fill_null(0))
            | (pl.col("direct") > LEAST_WITNESSES)
        )
    )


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
    narrower = typed.join(lines.filter(pl.col("type") != pl.col("above")), on="type")
    narrower = narrower.group_by("synset", type="above").agg(narrower=pl.col("typed").max())
    heard = pl.max_horizontal(pl.col("everyone").cast(pl.Int64) - pl.col("vague").fill_null(0), "typed")
    return (
        typed.join(vague, on=["synset", "type"], how="left")
        .join(narrower, on=["synset", "type"], how="left")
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
            "heard",
            narrow=pl.col("narrower").fill_null(0) > 0.9 * pl.col("typed"),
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
            pl.concat([hierarchy.parents, hierarchy.links]).select(synset="ancestor", relative="synset"),
            words.select(synset="relative", relative="relative"),
        ]
    )
    relatives = family.join(options, on="synset", how="semi").join(words, on="relative")
    return relatives.select("synset", cue=pl.concat_list("cue", pl.col("cue").str.split(" "))).explode("cue")
