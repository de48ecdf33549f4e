"""Gather a word's definitions and synsets into senses."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.sparse.csgraph import connected_components

from genus.build.alignment import match_synsets
from genus.build.anchors import anchor_definitions
from genus.build.inputs import Inputs
from genus.build.placement import anchor_synsets
from genus.build.sketch import NOWHERE
from genus.build.thesaurus import Hierarchy
from genus.build.wording import Wording
from genus.extractors.algebra import (
    Dense,
    Matrix,
    as_table,
    bags,
    matrix,
    numbered,
    paired_dense_dot,
    paired_dot,
    unit_dense,
)
from genus.extractors.inheritance import defined_alike

SAME_SENSE = 0.35  # the similarity at which two dictionaries define the same sense
SAME_WORDS = 0.22  # the same, when there are too few definitions to learn their meanings from
SAME_ONLY_SENSE = 0.05  # the same, when each gives the word one sense
MOST_COMPARED = 100  # definitions of a word in one dictionary


@dataclass(frozen=True)
class Inventory:
    # sense, lemma, gloss, labels, marked, capital, keys, position (in its dictionary), sources, defined,
    # synset, evidence (that the definition is the synset's), size (of the hierarchy below the synset),
    # concept (the one sense that stands for its synset), type (that it anchors),
    # context (the hypernym that sets it apart, for a sense found in the corpus)
    senses: pl.DataFrame
    sense_of_definition: pl.Series
    vectors: Matrix  # the words of each sense's definitions
    meanings: Dense  # and their dense vector; zero for an undefined sense
    alike: Matrix  # senses by senses: those of other words that are defined most alike
    hierarchy: Hierarchy  # with the anchors that were placed in it

    def __len__(self) -> int:
        return len(self.senses)


def gather_senses(
    inputs: Inputs, wording: Wording, mentions: pl.DataFrame, nouns: pl.Series, contexts: pl.DataFrame
) -> Inventory:
    """`mentions` carry their `genus` chance. Each of `nouns` gets a sense, or one a context."""
    anchors = inputs.anchors.filter(pl.col("lemma").is_in(nouns.implode()))
    by_definition = anchor_definitions(anchors, inputs.definitions, inputs.tokens, mentions, inputs.ontology)
    by_synset = anchor_synsets(inputs, mentions)
    hierarchy = inputs.hierarchy.with_words(by_synset.select("lemma", "synset").drop_nulls())

    words, meanings = wording.words, wording.meanings
    own = _same_senses(inputs.definitions, bags(words, len(meanings)), meanings, by_definition)
    plainest = pl.col("definition").is_in(
        by_definition.unique("anchor", keep="first")["definition"].implode()
    )
    defined = _defined_senses(inputs.definitions.with_columns(sense=own, plainest=plainest))
    vectors = bags(words.with_columns(row=own.gather(words["row"])), len(defined))
    meanings = unit_dense(matrix(own, np.arange(len(own)), 1, (len(defined), len(own))) @ meanings)
    anchored = (
        inputs.anchors.join(by_synset.select("anchor", "synset"), on="anchor", how="left")
        .join(
            by_definition.select("anchor", sense=own.gather(by_definition["definition"])).unique(),
            on="anchor",
            how="left",
        )
        .filter(pl.col("lemma").is_in(nouns.implode()) | pl.col("synset").is_not_null())
        .sort("anchor")
    )
    anchored = pl.concat([anchored, by_synset.filter(pl.col("anchor").is_null())], how="diagonal_relaxed")
    mentions = mentions.with_columns(sense=own.gather(mentions["definition"]))
    matches = match_synsets(defined, vectors, meanings, mentions, hierarchy, anchored)
    senses = _all_senses(defined.join(matches, on="sense", how="left"), hierarchy, anchored, nouns, contexts)
    alike = _defined_alike(inputs, defined, vectors, words.with_columns(sense=own.gather(words["row"])))
    alike.resize((len(senses), len(senses)))
    vectors.resize((len(senses), vectors.shape[1]))
    return Inventory(
        senses, own, vectors, np.pad(meanings, ((0, len(senses) - len(meanings)), (0, 0))), alike, hierarchy
    )


def _defined_alike(inputs: Inputs, defined: pl.DataFrame, vectors: Matrix, words: pl.DataFrame) -> Matrix:
    def work() -> pl.DataFrame:
        alike = defined_alike(vectors, numbered(defined["lemma"]).to_numpy(), np.arange(len(defined)))
        return as_table(alike, "sense", "other", "share")

    found = inputs.memo.table("alike", work, words, defined["lemma"])
    return matrix(found["sense"], found["other"], found["share"], (len(defined), len(defined)))


def _same_senses(
    definitions: pl.DataFrame, vectors: Matrix, meanings: Dense, anchored: pl.DataFrame
) -> pl.Series:
    """Number the senses. Definitions from different dictionaries are one sense when they are each other's
    best match, or when they make the same anchor."""
    rows = definitions.filter(pl.col("number") <= MOST_COMPARED).select(
        "definition", "lemma", "source", only=pl.len().over("lemma", "source") == 1
    )
    rows = rows.join(anchored, on="definition", how="left")
    pairs = rows.join(rows, on="lemma", suffix="2").filter(pl.col("source") < pl.col("source2"))
    both = pairs["definition"], pairs["definition2"]
    alike = (
        paired_dot(vectors, vectors, *both) + 0.6 * paired_dense_dot(meanings, meanings, *both).clip(0) ** 2
    )
    alike = pl.Series(alike.round(4))
    both_anchors = pl.col("anchor").is_not_null() & pl.col("anchor2").is_not_null()
    needed = (
        pl.when(pl.col("only") & pl.col("only2"))
        .then(SAME_ONLY_SENSE)
        .otherwise(SAME_SENSE if meanings.any() else SAME_WORDS)
    )
    best = (
        pairs.with_columns(
            similarity=pl.when(both_anchors)
            .then(2 * (pl.col("anchor") == pl.col("anchor2")))
            .otherwise(alike)
        )
        .filter(pl.col("similarity") >= needed)
        .sort("similarity", "definition", "definition2", descending=[True, False, False])
        .filter(
            pl.struct("definition", "source2").is_first_distinct(),
            pl.struct("definition2", "source").is_first_distinct(),
        )
    )
    size = len(definitions)
    joined = matrix(best["definition"], best["definition2"], 1, (size, size))
    return pl.Series("sense", connected_components(joined, directed=False)[1], dtype=pl.UInt32)


def _defined_senses(definitions: pl.DataFrame) -> pl.DataFrame:
    return (
        definitions.sort("sense", ~pl.col("plainest"), "number", "source")
        .group_by("sense", maintain_order=True)
        .agg(
            pl.col("lemma").first(),
            gloss=pl.col("text").first(),
            labels=pl.col("labels").explode().drop_nulls().unique(maintain_order=True),
            marked=pl.col("marked").any(),
            capital=pl.col("capital").all(),
            keys=pl.col("key").unique(maintain_order=True),
            position=pl.col("number").mean(),
            sources=pl.col("source").n_unique(),
        )
    )


def _all_senses(
    defined: pl.DataFrame,
    hierarchy: Hierarchy,
    anchored: pl.DataFrame,
    nouns: pl.Series,
    contexts: pl.DataFrame,
) -> pl.DataFrame:
    """The defined senses, under the same numbers, then those known from a synset, an anchor or the corpus."""
    synonyms = pl.col("lemma").sort().str.join(", ").over("synset")
    members = hierarchy.members.with_columns(synonyms=pl.when(pl.len().over("synset") > 1).then(synonyms))
    by_synset = (
        anchored.drop_nulls("synset").unique("synset", keep="first").select("synset", of_synset="type")
    )
    by_sense = anchored.drop_nulls("sense").unique("sense", keep="first").select("sense", of_sense="type")
    known = (
        defined.join(members, on=["lemma", "synset"], how="full", coalesce=True)
        .join(by_synset, on="synset", how="left")
        .join(by_sense, on="sense", how="left")
        .with_columns(type=pl.coalesce("of_synset", "of_sense"))
    )
    # An anchor whose sense no source describes is a sense of its own, or the whole of an undescribed word.
    described = pl.col("lemma").is_in(known["lemma"].implode())
    undescribed = (
        anchored.filter(pl.col("sense").is_null(), pl.col("synset").is_null())
        .join(known, on=["lemma", "type"], how="anti", maintain_order="left")
        .filter(described | pl.col("lemma").is_first_distinct())
        .unique(["lemma", "type"], keep="first", maintain_order=True)
        .select("lemma", "type", key=pl.when(described).then(pl.format("anchor:{}:{}", "lemma", "type_name")))
    )
    senses = pl.concat([known, undescribed], how="diagonal_relaxed")
    split = contexts.join(senses, on="lemma", how="anti").with_columns(
        key=pl.format("context:{}:{}", "lemma", "context")
    )
    senses = pl.concat([senses, split], how="diagonal_relaxed")
    senses = senses.join(nouns.to_frame("lemma"), on="lemma", how="full", coalesce=True)
    senses = senses.sort("sense", "lemma", "synset", "key", nulls_last=True).select(
        *("lemma", "position", "synset", "evidence", "context"),
        pl.col("marked", "capital").fill_null(False),
        pl.col("sources", "size").fill_null(0),
        pl.col("type").fill_null(NOWHERE),
        sense=pl.int_range(pl.len(), dtype=pl.UInt32),
        gloss=pl.coalesce("gloss", "synonyms", pl.lit("")),
        labels=pl.col("labels").fill_null([]),
        keys=pl.concat_list(pl.col("keys").fill_null([]), "key").list.drop_nulls(),
        defined=pl.col("sense").is_not_null(),
    )
    first_of_synset = pl.col("sense").first().over("synset")
    return senses.with_columns(
        concept=pl.when(pl.col("synset").is_null()).then("sense").otherwise(first_of_synset)
    )
