"""How much each sense of a word is used, and the order of senses that follows."""

from dataclasses import replace

import numpy as np
import polars as pl

from genus.build.descriptions import Descriptions
from genus.build.inputs import Inputs
from genus.build.senses.inventory import Inventory
from genus.build.types.agreement import TypeChances
from genus.extractors.algebra import Matrix, matrix, numbered, shares
from genus.extractors.counting.vectors import WordSpace
from genus.models.network import Readings
from genus.models.shipped import Models
from genus.models.vectors import Packed, dots, mean_rows
from genus.progress import stage

LEAST_ORDERED = 200  # words of several senses; a smaller thesaurus is taken to be in order
ORDERED = 0.12  # of the way from chance to full agreement with the model


def estimate_usage(
    inputs: Inputs,
    inventory: Inventory,
    mentions: pl.DataFrame,
    descriptions: Descriptions,
    space: WordSpace,
    models: Models,
) -> Inventory:
    """Adds each sense's `usage` (its share of the word's), and the word's `frequency` and
    `genus_uses`. A bare word's type now also goes by the words that are used like it."""
    with stage("Estimating the use of senses"):
        uses = mentions.group_by(lemma="hypernym").agg(genus_uses=pl.col("genus").sum().round(2))
        senses = inventory.senses.with_columns(word=numbered(inventory.senses["lemma"]))
        for counts in (inputs.counts.nouns, uses):
            senses = senses.join(counts, on="lemma", how="left", maintain_order="left")
        senses = senses.with_columns(pl.col("frequency", "genus_uses").fill_null(0))
        by_use = _types_by_use(senses, inventory.readings, space)
        features = _features(inputs, senses, inventory.readings, mentions, descriptions, space, by_use)
        features = features.select("sense", chance=models.chances("usage", features))
        senses = _with_usage(senses.join(features, on="sense", how="left", maintain_order="left"))

        types = inventory.readings.types.copy()
        blended = senses["bare"].to_numpy() & by_use.any(axis=1) & (not inputs.counts.small)
        types[blended] = types[blended] // 2 + by_use[blended] // 2
    return replace(inventory, senses=senses, readings=replace(inventory.readings, types=types))


def _types_by_use(senses: pl.DataFrame, readings: Readings, space: WordSpace) -> Packed:
    """The types of the words that the corpus uses like each sense's. Those of one sense count most."""
    rows, weight = space.rows(senses["lemma"]), senses.select(1 / pl.len().over("lemma") ** 2).to_series()
    of_words = matrix(rows, senses["sense"], weight, (space.alike.shape[1], len(senses)))
    return mean_rows(shares(Matrix(space.alike @ of_words)), readings.types, normalise=False)[rows]


def _features(
    inputs: Inputs,
    senses: pl.DataFrame,
    readings: Readings,
    mentions: pl.DataFrame,
    descriptions: Descriptions,
    space: WordSpace,
    by_use: Packed,
) -> pl.DataFrame:
    """Of the senses of words that have several."""
    rivals = senses.filter(pl.len().over("lemma") > 1).join(
        descriptions.words, on="lemma", maintain_order="left"
    )
    own, word, alone = rivals["sense"], rivals["word"], descriptions.readings
    under = TypeChances(readings.types[own], inputs.ontology)
    in_family, rows = np.ascontiguousarray(under.under[:, under.family] * ~under.vague), np.arange(len(own))

    words = senses.select("word", hypernym="lemma").unique()
    named = mentions.filter("nominal").join(words, on="hypernym", maintain_order="left")
    shape = len(senses), len(senses)
    as_genus = matrix(named["word"], named["sense"], named["genus"] ** 2, shape)
    as_any = matrix(named["word"], named["sense"], 1, shape)
    siblings = shares(matrix(senses["word"], senses["sense"], 1, shape))
    distinct, places = np.unique(word, return_inverse=True)

    def fit(weights: Matrix, theirs: Packed, mine: Packed, normalise: bool = True) -> np.ndarray:
        return dots(mean_rows(weights[distinct], theirs, normalise), mine, places, own)

    fits = {
        "alone_meaning": dots(readings.meaning, alone.meaning, own, rivals["row"]),
        "alone_headword": dots(readings.headword, alone.headword, own, rivals["row"]),
        "alone_hyponym": dots(readings.hyponym, alone.hyponym, own, rivals["row"]),
        "alone_type": dots(readings.types, alone.types, own, rivals["row"]),
        "alone_family": dots(in_family, alone.types, rows, rivals["row"]),
        "use_type": dots(readings.types, by_use, own, own),
        "use_family": dots(in_family, by_use, rows, own),
        "genus_fit": fit(as_genus, readings.hyponym, readings.hypernym),
        "genus_type": fit(shares(as_genus), readings.types, readings.types, normalise=False),
        "mention_fit": fit(as_any, readings.meaning, readings.meaning),
        "central_meaning": fit(siblings, readings.meaning, readings.meaning),
        "central_kind": fit(siblings, readings.hyponym, readings.hyponym),
        "central_type": fit(siblings, readings.types, readings.types, normalise=False),
    }
    company = named.with_columns(cosine=space.similarity(named["lemma"], named["hypernym"])).drop_nulls(
        "cosine"
    )
    company = company.group_by("sense").agg(
        corpus_genus=(pl.col("cosine") * pl.col("genus")).sum() / (pl.col("genus").sum() + 0.5),
        corpus_nouns=pl.col("cosine").sum() / (pl.len() + 2),
    )
    compared = pl.col(*fits, "corpus_genus", "corpus_nouns", "sources", "position")
    return (
        rivals.with_columns(**fits)
        .join(company, on="sense", how="left", maintain_order="left")
        .with_columns(pl.col("sources").cast(pl.Int64))
        .with_columns(
            (compared - compared.max().over("lemma")).name.suffix("_lead"),
            senses=pl.len().over("lemma"),
            place=pl.col("position").rank().over("lemma"),
            labelled=pl.col("labels").list.len(),
            gloss_length=pl.when("defined").then(pl.col("gloss").str.len_bytes()),
            in_thesaurus=pl.when(pl.col("match").is_not_null().any().over("lemma")).then(
                pl.col("match").fill_null(0)
            ),
        )
    )


def in_order(senses: pl.DataFrame) -> pl.DataFrame:
    """Adds `rank`: by the thesaurus's order if it has one; then a sense that names a type; then by use."""
    preferences = "marked", "order", ~pl.col("anchored"), ~pl.col("defined"), -pl.col("usage"), "sense"
    rank = pl.int_range(1, pl.len() + 1, dtype=pl.UInt32).over("lemma")
    return senses.sort("lemma", *preferences, nulls_last=True).with_columns(rank=rank).sort("sense")


def _with_usage(senses: pl.DataFrame) -> pl.DataFrame:
    """The thesaurus's `order` counts beside the model's chance, or is dropped if it is none."""
    chance, order = pl.col("chance").fill_null(1).round(4) + 1e-4, pl.col("order")
    is_ordered = _is_ordered(senses.with_columns(usage=chance))
    senses = senses.with_columns(pl.when(is_ordered).then(order))
    chance /= order.fill_null(order.max().over("lemma") + 1).fill_null(1).sqrt()
    return senses.with_columns(usage=chance / chance.sum().over("lemma")).drop("chance")


def _is_ordered(senses: pl.DataFrame) -> bool:
    """Whether the thesaurus lists a word's commonest sense first. Many list them in no order at all."""
    words = (
        senses.drop_nulls("order")
        .filter("defined")
        .group_by("lemma")
        .agg(
            agrees=pl.col("order").sort_by("usage", "sense").last() == pl.col("order").min(),
            by_chance=1 / pl.len(),
        )
        .filter(pl.col("by_chance") < 1)
    )
    if len(words) < LEAST_ORDERED:
        return True
    agreement, by_chance = words.select(pl.mean("agrees", "by_chance")).row(0)
    return bool(agreement - by_chance >= ORDERED * (1 - by_chance))
