"""Gather each word's definitions and synsets into senses."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from genus.build.descriptions import Descriptions
from genus.build.inputs import Inputs
from genus.build.senses.likeness import Likeness, unless_other_kind
from genus.build.senses.merging import SAME_SENSE, SAME_SYNSET, SAME_UNGLOSSED, definition_pairs, merge
from genus.build.senses.synsets import synset_options
from genus.build.types.mapping import synset_types
from genus.extractors.algebra import matrix, numbered, shares
from genus.models.network import Readings
from genus.models.shipped import Models
from genus.models.vectors import mean_rows, pack, unpack
from genus.progress import stage

SURE_MATCH = 0.8  # a definition that matches its synset less surely leaves the gloss to the synset


@dataclass(frozen=True)
class Inventory:
    # sense (its row), lemma, gloss, labels, marked, capital, keys, defined, bare (nothing describes it),
    # position (in its entries), sources (that define it), and from a thesaurus: synset, order, size,
    # match (the chance that the definitions are the synset's) and synset_type. Later stages add columns.
    senses: pl.DataFrame
    sense_of_definition: pl.Series
    readings: Readings  # a row for each sense

    def __len__(self) -> int:
        return len(self.senses)


def gather_senses(
    inputs: Inputs, mentions: pl.DataFrame, descriptions: Descriptions, models: Models
) -> Inventory:
    with stage("Gathering senses"):
        likeness = Likeness(inputs, descriptions)
        same = definition_pairs(inputs.definitions, likeness)
        # A marked definition is half as likely to be the same sense as a plain one.
        marked = inputs.definitions["marked"]
        one_marked = marked.gather(same["definition"]) != marked.gather(same["other"])
        same = same.select(
            one="definition",
            other="other",
            chance=unless_other_kind(models.chances("same_sense", same)) / (1 + one_marked.cast(pl.Float32)),
            needed=SAME_SENSE,
        )
        options = synset_options(inputs, mentions, descriptions, likeness)
        options = options.select(
            "definition",
            "synset",
            "lemma",
            "glossed",
            chance=unless_other_kind(models.chances("synset", options)),
        )
        options = _with_stated_matches(options, inputs)
        del likeness

        parts = _parts(inputs, descriptions)
        matches = options.join(parts.select("part", "synset", "lemma"), on=["synset", "lemma"])
        matches = matches.select(
            one="definition",
            other="part",
            chance="chance",
            needed=pl.when("glossed").then(SAME_SYNSET).otherwise(SAME_UNGLOSSED),
        )
        parts = parts.with_columns(sense=numbered(merge(len(parts), pl.concat([same, matches]))))
        senses = _senses(parts, matches, inputs)
        readings = _readings(parts, senses, descriptions.readings)
    return Inventory(senses, parts["sense"].head(len(inputs.definitions)), readings)


def _with_stated_matches(options: pl.DataFrame, inputs: Inputs) -> pl.DataFrame:
    """A file that gives both definitions and links says itself which synset each definition belongs to."""
    definitions, synsets = (
        inputs.definitions[options["definition"]],
        inputs.hierarchy.synsets[options["synset"]],
    )
    stated = (definitions["source"] == synsets["source"]) & (definitions["source_synset"] != "")
    same = (definitions["source_synset"] == synsets["source_id"]).cast(pl.Float32)
    return options.with_columns(chance=pl.when(stated).then(same).otherwise("chance"))


def _parts(inputs: Inputs, descriptions: Descriptions) -> pl.DataFrame:
    """Senses are made of definitions, words in synsets, and bare words. Each has its `row` of readings."""
    hierarchy = inputs.hierarchy
    definitions = inputs.definitions.with_columns(row="definition", defines=True)
    synonyms = pl.when(pl.col("words").list.len() > 1).then(pl.col("words").list.sort().list.join(", "))
    members = (
        hierarchy.members.join(descriptions.rows_of("synset"), on="synset", maintain_order="left")
        .join(hierarchy.synsets.select("synset", "gloss"), on="synset", maintain_order="left")
        .join(hierarchy.words, on="synset", maintain_order="left")
        .select(
            *("lemma", "synset", "key", "order", "size", "row"),
            glossed=pl.col("gloss") != "",
            text=pl.when(pl.col("gloss") != "").then("gloss").otherwise(synonyms),
        )
    )
    described = pl.concat([definitions, members], how="diagonal")
    bare = descriptions.words.join(described, on="lemma", how="anti", maintain_order="left")
    parts = pl.concat([described, bare], how="diagonal")
    return parts.with_columns(pl.col("defines", "glossed").fill_null(False)).with_row_index("part")


def _gloss_preferences() -> list[pl.Expr]:
    """A synset with hyponyms keeps its own gloss, since their chains were written for it. Otherwise the gloss
    is an unmarked definition that surely matches the synset, from the largest dictionary."""
    sureness = pl.when("defines").then(pl.col("match").fill_null(1)).when("glossed").then(SURE_MATCH)
    keeps_gloss = pl.col("glossed") & (pl.col("size") > 0)
    return [
        ~keeps_gloss,
        sureness.is_null(),
        pl.col("marked").fill_null(False),
        -(sureness * 10).floor().clip(None, 9),
        ~pl.col("defines"),
        -pl.len().over("source").cast(pl.Int64),
        pl.col("source"),
    ]


def _senses(parts: pl.DataFrame, matches: pl.DataFrame, inputs: Inputs) -> pl.DataFrame:
    """A sense has the gloss and labels of one of its parts."""
    sense = parts["sense"]
    matches = matches.filter(sense.gather(matches["one"]) == sense.gather(matches["other"]))
    parts = parts.join(matches.select(part="one", match="chance"), on="part", how="left")
    senses = (
        parts.sort("sense", *_gloss_preferences())
        .group_by("sense", maintain_order=True)
        .agg(
            pl.col("lemma", "labels", "marked").first(),
            pl.col("synset", "order", "size", "match").max(),
            gloss=pl.col("text").first(),
            capital=pl.col("capital").all() & pl.col("defines").any(),
            keys=pl.col("key").drop_nulls().unique(maintain_order=True),
            position=pl.col("number").mean(),
            sources=pl.col("defines").sum(),
        )
        .join(
            synset_types(inputs.hierarchy, inputs.ontology).rename({"type": "synset_type"}),
            on="synset",
            how="left",
        )
    )
    return senses.sort("sense").with_columns(
        pl.col("gloss").fill_null(""),
        pl.col("labels").fill_null([]),
        pl.col("marked").fill_null(False),
        defined=pl.col("sources") > 0,
        bare=pl.col("keys").list.len() == 0,
        match=pl.when(pl.col("synset").is_not_null()).then(pl.col("match").fill_null(1)),
    )


def _readings(parts: pl.DataFrame, senses: pl.DataFrame, read: Readings) -> Readings:
    """The mean over each sense's descriptions. Its synset's type counts as far as the match is sure."""
    telling = parts.filter(pl.col("defines") | pl.col("glossed") | (pl.len().over("sense") == 1))
    weights = shares(matrix(telling["sense"], telling["row"], 1, (len(senses), len(read))))
    directions = read.headword, read.meaning, read.hyponym, read.hypernym
    headword, meaning, hyponym, hypernym = (mean_rows(weights, part) for part in directions)
    readings = Readings(headword, meaning, hyponym, hypernym, mean_rows(weights, read.types, normalise=False))
    typed = senses.drop_nulls("synset_type")
    chances = unpack(readings.types[typed["sense"]]) * (1 - typed["match"].to_numpy()[:, None])
    chances[np.arange(len(typed)), typed["synset_type"]] += typed["match"].to_numpy()
    readings.types[typed["sense"]] = pack(chances.clip(0, 1), np.int16)
    return readings
