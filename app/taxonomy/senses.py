"""Gather a word's definitions and synsets into senses."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.sparse.csgraph import connected_components

from genus.extractors.algebra import Matrix, bags, matrix, paired_dot, unit_rows
from genus.loader.corpus.shard import Tag
from genus.taxonomy.thesaurus import Hierarchy

SAME_SENSE = 0.22  # the similarity at which two dictionaries define the same sense
SAME_ONLY_SENSE = 0.03  # the same, when each gives the word one sense
SAME_AS_SYNSET = 0.12
MOST_COMPARED = 100  # definitions of a word in one dictionary
CONTENT = [Tag.NOUN, Tag.PROPN, Tag.ADJ, Tag.VERB, Tag.X]


@dataclass(frozen=True)
class Inventory:
    # sense, lemma, gloss, labels, marked, capital, keys, position (in its dictionary), sources, defined,
    # synset, size (of the hierarchy below the synset), concept (the one sense that stands for its synset)
    senses: pl.DataFrame
    sense_of_definition: pl.Series
    vectors: Matrix  # the words of each sense's definitions

    def __len__(self) -> int:
        return len(self.senses)


def gather_senses(
    definitions: pl.DataFrame,
    tokens: pl.DataFrame,
    mentions: pl.DataFrame,
    hierarchy: Hierarchy,
    nouns: pl.Series,
) -> Inventory:
    """`mentions` carry their `genus` chance. Each of `nouns` gets at least one sense."""
    words = _defining_words(definitions, tokens, mentions)
    own = _same_senses(definitions, bags(words, len(definitions)))
    defined = (
        definitions.with_columns(sense=own)
        .sort("sense", "number", "source")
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
    words = words.with_columns(row=own.gather(words["row"]))
    mentions = mentions.with_columns(sense=own.gather(mentions["definition"]))
    matches = _synset_matches(defined, words, mentions, hierarchy)
    members = hierarchy.members.with_columns(synonyms=pl.col("lemma").str.join(", ").over("synset"))
    senses = (
        defined.join(matches, on="sense", how="left")
        .join(members, on=["lemma", "synset"], how="full", coalesce=True)
        .join(nouns.unique().to_frame("lemma"), on="lemma", how="full", coalesce=True)
        .sort("sense", "lemma", "synset", nulls_last=True)
    )
    senses = senses.select(
        "lemma",
        "position",
        "synset",
        pl.col("marked", "capital").fill_null(False),
        pl.col("sources", "size").fill_null(0),
        sense=pl.int_range(pl.len(), dtype=pl.UInt32),
        gloss=pl.coalesce(
            "gloss", pl.when(pl.col("synonyms") != pl.col("lemma")).then("synonyms"), pl.lit("")
        ),
        labels=pl.col("labels").fill_null([]),
        keys=pl.concat_list(pl.col("keys").fill_null([]), "key").list.drop_nulls(),
        defined=pl.col("sense").is_not_null(),
    )
    first_of_synset = pl.col("sense").first().over("synset")
    senses = senses.with_columns(
        concept=pl.when(pl.col("synset").is_null()).then("sense").otherwise(first_of_synset)
    )
    return Inventory(senses, own, bags(words, len(senses)))


def _defining_words(definitions: pl.DataFrame, tokens: pl.DataFrame, mentions: pl.DataFrame) -> pl.DataFrame:
    """Content words and labels, with more weight on the genus."""
    content = tokens.filter(pl.col("tag").is_in(CONTENT)).select(row="definition", word="lemma", weight=1.0)
    labels = definitions.select(row="definition", word="labels", weight=1.0).explode("word").drop_nulls()
    heads = mentions.filter(pl.col("genus") > 0.2).select(
        row="definition", word="hypernym", weight=2 * pl.col("genus")
    )
    return pl.concat([content, labels, heads], how="vertical_relaxed")


def _same_senses(definitions: pl.DataFrame, vectors: Matrix) -> pl.Series:
    """Number the senses: definitions from different dictionaries that are each other's best match."""
    rows = definitions.filter(pl.col("number") <= MOST_COMPARED).select(
        "definition", "lemma", "source", "marked", only=pl.len().over("lemma", "source") == 1
    )
    pairs = rows.join(rows, on="lemma", suffix="2").filter(pl.col("source") < pl.col("source2"))
    pairs = pairs.with_columns(
        similarity=paired_dot(vectors, vectors, pairs["definition"], pairs["definition2"])
    )
    needed = pl.when(pl.col("only") & pl.col("only2")).then(SAME_ONLY_SENSE).otherwise(SAME_SENSE)
    best = (
        pairs.filter(pl.col("similarity") >= needed)
        .sort("similarity", "definition", "definition2", descending=[True, False, False])
        .filter(
            pl.struct("definition", "source2").is_first_distinct(),
            pl.struct("definition2", "source").is_first_distinct(),
        )
    )
    size = len(definitions)
    joined = matrix(best["definition"], best["definition2"], 1, (size, size))
    return pl.Series("sense", connected_components(joined, directed=False)[1], dtype=pl.UInt32)


def _synset_matches(
    defined: pl.DataFrame, words: pl.DataFrame, mentions: pl.DataFrame, hierarchy: Hierarchy
) -> pl.DataFrame:
    """Pair senses with synsets, by the nouns that a definition shares with the synset's family."""
    members = hierarchy.members.select("synset", "lemma", "size")
    pairs = defined.select("sense", "lemma", "position", "marked").join(members, on="lemma")
    if pairs.is_empty():
        return pairs.select("sense", "synset")
    itself = members.select("synset", ancestor="synset", distance=pl.lit(0)).unique()
    family = pl.concat([itself, hierarchy.ancestry]).join(
        members.select(ancestor="synset", hypernym="lemma"), on="ancestor"
    )
    said = (
        pairs.select("sense", "synset")
        .join(mentions.select("sense", "hypernym", "genus", "head"), on="sense")
        .join(family, on=["synset", "hypernym"])
        .group_by("sense", "synset")
        .agg(said=((pl.col("genus") + 0.3 * pl.col("head") + 0.1) / (2 + pl.col("distance"))).max())
    )
    vectors = bags(words, len(defined))
    alike = paired_dot(
        vectors, _family_vectors(defined, vectors, pairs, hierarchy), pairs["sense"], pairs["synset"]
    )
    only = 1 / (pl.col("synset").n_unique().over("lemma") * pl.col("position").pow(2))
    scored = (
        pairs.with_columns(alike=alike)
        .join(said, on=["sense", "synset"], how="left")
        .with_columns(
            match=pl.col("said").fill_null(0) + 2 * pl.col("alike") + 0.1 * only - 0.1 * pl.col("marked")
        )
        .filter(pl.col("match") >= SAME_AS_SYNSET)
        .sort(pl.col("match").round(6), "sense", "synset", descending=[True, False, False])
    )
    chosen = [scored.clear()]
    while len(scored):
        best = scored.filter(
            pl.col("sense").is_first_distinct(), pl.struct("lemma", "synset").is_first_distinct()
        )
        chosen.append(best)
        scored = scored.join(best, on="sense", how="anti", maintain_order="left")
        scored = scored.join(best, on=["lemma", "synset"], how="anti", maintain_order="left")
    return pl.concat(chosen).select("sense", "synset")


def _family_vectors(
    defined: pl.DataFrame, vectors: Matrix, pairs: pl.DataFrame, hierarchy: Hierarchy
) -> Matrix:
    """For each synset, the words that define its children and its parents' other children."""
    links = hierarchy.parents
    size = (
        int(
            np.max(
                hierarchy.ancestry["synset"].to_numpy(), initial=hierarchy.members["synset"].to_numpy().max()
            )
        )
        + 1
    )
    sure = pairs.filter(pl.len().over("lemma") <= 2).sort(
        "synset", "sense"
    )  # words with little doubt of sense
    own = matrix(sure["synset"], sure["sense"], 1, (size, len(defined))) @ vectors
    up = matrix(links["synset"], links["ancestor"], 1, (size, size))
    below = _strongest(unit_rows(Matrix(up.T @ own)))
    return unit_rows(Matrix(below + up @ below))


def _strongest(vectors: Matrix, least: float = 0.04) -> Matrix:
    vectors.data[vectors.data < least] = 0
    vectors.eliminate_zeros()
    return vectors
