"""The pool of possible links: each pairs a `sense` with a `target_sense`."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from genus.build.inputs import Inputs
from genus.build.senses.concepts import Concepts
from genus.build.senses.inventory import Inventory
from genus.build.types.agreement import TypeChances
from genus.build.types.ontology import NO_TYPE
from genus.extractors.algebra import Matrix, as_table
from genus.extractors.analogy import parts
from genus.extractors.counting.vectors import WordSpace
from genus.extractors.mentions import LEADING
from genus.loader.corpus.shard import Tag
from genus.models.network import SHARPNESS
from genus.models.vectors import dots, nearest

LINK = ["sense", "target_sense"]
USE = ["sense", "hypernym"]
LEAST_GENUS = 0.03
SENSES_OF_A_NOUN = 3  # that are weighed for each use of it
FROM_NEIGHBOURS = 6
FROM_NETWORK = 3
LEAST_GENUS_USES = 1.0  # of a sense that the network may offer by itself
SURER = 0.6
NEAR_TOP = 0.5  # a type above this share of all types says nothing
SHORTEST_HEAD = 3  # letters, in a compound that is written as one word


@dataclass(frozen=True)
class Evidence:
    """All that the ranker draws on."""

    inputs: Inputs
    inventory: Inventory
    concepts: Concepts
    mentions: pl.DataFrame  # with their `sense`
    space: WordSpace
    pairs: pl.DataFrame  # the extractors' candidates
    memberships: pl.DataFrame  # and their clusters

    @cached_property
    def senses(self) -> pl.DataFrame:
        return self.inventory.senses.with_columns(self.concepts.of_sense)

    @cached_property
    def types(self) -> TypeChances:
        return TypeChances(self.inventory.readings.types, self.inputs.ontology)

    @cached_property
    def read_types(self) -> np.ndarray:
        """The type that each sense reads as, or none. A vague one must be surer, and so must that of a word
        that no definition describes or uses."""
        types, read = self.types, self.types.likely
        unknown = self.senses.select(pl.col("bare") & (pl.col("genus_uses") < 0.5)).to_series().to_numpy()
        sure = types.chance_of(np.arange(len(read)), read) >= SURER
        telling = types.descent.mean(axis=0)[read] < NEAR_TOP
        return np.where(telling & (sure | ~(unknown | types.vague[read])), read, NO_TYPE)

    @cached_property
    def stated(self) -> pl.DataFrame:
        """Each sense with each noun that may be its genus, and the mention that says so best."""
        ends_clause = pl.col("after1").is_in(["", ".", ";", ","])
        opens_clause = (pl.col("clause_at") == 0) | (pl.col("clause_at") == 1) & (
            pl.col("before1_tag") == Tag.DET
        )
        return (
            self.mentions.filter((pl.col("genus") >= LEAST_GENUS) | LEADING | pl.col("synonym"))
            .with_columns(
                alone=opens_clause & ends_clause,
                before_preposition=pl.col("after1_tag") == Tag.ADP,
                definitions_naming=pl.col("definition").n_unique().over(USE),
                word_genus=pl.col("genus").sum().over("lemma", "hypernym"),
                genus_lead=pl.col("genus") - pl.col("genus").max().over("sense"),
            )
            .sort("genus", "definition", "at", "end", descending=[True, False, False, False])
            .unique(USE, keep="first")
            .sort(USE)
        )

    @cached_property
    def heads(self) -> pl.DataFrame:
        """`lemma` and the `hypernym` that may be its head; whether the compound is `closed`, and if so
        whether the rest of it is a word too."""
        nouns, side = self.senses["lemma"].unique(), self.inputs.compound_head or "last"
        kind, size, lemma = pl.col("kind"), pl.col("size"), pl.col("lemma")
        found = parts(nouns, longest_suffix=20).filter(
            (kind == side) | (kind == "suffix") & (side == "last"),
            pl.col("part").is_in(nouns.implode()),
        )
        rest = lemma.str.head(lemma.str.len_chars().cast(pl.Int64) - size)
        rest_is_word = rest.is_in(nouns.implode()) | rest.str.head(-1).is_in(nouns.implode())
        found = found.select(
            "lemma",
            hypernym="part",
            closed=kind == "suffix",
            head_share=pl.col("part").str.len_chars() / lemma.str.len_chars(),
            rest_is_word=pl.when(kind == "suffix").then(
                rest_is_word & (rest.str.len_bytes() >= SHORTEST_HEAD)
            ),
        )
        return found.sort("lemma", -pl.col("head_share")).group_by("lemma").head(2)

    def fit(self, links: pl.DataFrame) -> np.ndarray:
        """How well the network thinks that each target would do as its sense's hypernym."""
        readings = self.inventory.readings
        return dots(readings.hyponym, readings.hypernym, links["sense"], links["target_sense"])


def gather_pool(evidence: Evidence) -> pl.DataFrame:
    """A row for each sense and concept. A concept goes by the word that the sense's own sources use."""
    senses = evidence.senses
    guessed = senses.filter(pl.col("defined") | pl.col("bare"))
    named = in_likely_senses(evidence.stated.select(*USE, "genus", "alone", "excluded", "synonym"), evidence)
    of_words = evidence.pairs.filter(pl.col("sense").is_null())
    other_uses = pl.concat(
        [
            guessed.join(evidence.heads, on="lemma").select(USE),
            guessed.filter("bare").join(of_words.drop("sense"), on="lemma").select(USE),
            evidence.pairs.filter(pl.col("algorithm") != "definition_classifier")
            .drop_nulls("sense")
            .select(USE),
        ]
    )
    other_uses = other_uses.unique().join(named, on=USE, how="anti")
    sources = [
        named.filter(~pl.col("excluded")),
        in_likely_senses(other_uses, evidence),
        _from_neighbours(evidence.concepts),
        _from_network(guessed, evidence),
        _from_types(guessed, evidence),
    ]
    pool = pl.concat(source.select(pl.col(LINK).cast(pl.UInt32)) for source in sources)
    pool = pl.concat([pool, through_synonyms := _through_synonyms(named, evidence)], how="diagonal")
    own, target = (senses.select("lemma", "concept")[pool[side]] for side in LINK)
    pool = pool.with_columns(concept=target["concept"], hypernym=target["lemma"], lemma=own["lemma"])
    pool = pool.filter(own["concept"] != target["concept"], own["lemma"] != target["lemma"])
    return (
        pool.drop("through_synonym")
        .unique(["sense", "concept"], keep="first", maintain_order=True)
        .join(through_synonyms, on=LINK, how="left")
        .join(evidence.stated.filter("excluded"), on=USE, how="anti")
        .sort(LINK)
    )


def in_likely_senses(uses: pl.DataFrame, evidence: Evidence, most: int = SENSES_OF_A_NOUN) -> pl.DataFrame:
    """Each use of a `hypernym` with its likeliest senses, by `rough` log-odds. The likeliest come first."""
    options = evidence.senses.select("usage", "anchored", hypernym="lemma", target_sense="sense")
    found = []
    for some in uses.iter_slices(100_000) if len(uses) else [uses]:
        links = some.join(options, on="hypernym")
        rough = (
            SHARPNESS * pl.lit(pl.Series(evidence.fit(links))) + pl.col("usage").log() + pl.col("anchored")
        )
        links = links.with_columns(rough=rough).sort(-pl.col("rough"), "target_sense")
        found.append(links.filter(pl.int_range(pl.len()).over(USE) < most).drop("usage", "anchored"))
    links = pl.concat(found)
    return links.sort(-pl.col("genus"), maintain_order=True) if "genus" in links.columns else links


def _from_neighbours(concepts: Concepts) -> pl.DataFrame:
    """The nearest synsets' parents, and the very nearest synsets themselves."""
    votes = Matrix(concepts.neighbours @ concepts.parents + 0.5 * concepts.neighbours)
    table = as_table(votes, "sense", "target_sense", "votes").filter(pl.col("votes") >= 0.02)
    return table.sort("sense", -pl.col("votes"), "target_sense").group_by("sense").head(FROM_NEIGHBOURS)


def _from_network(guessed: pl.DataFrame, evidence: Evidence) -> pl.DataFrame:
    """Of the senses that have hyponyms already, those that fit best."""
    usual_genus = (pl.col("genus_uses") * pl.col("usage") >= LEAST_GENUS_USES) & pl.col("placed").is_null()
    is_parent = pl.col("sense").is_in(evidence.concepts.links["parent"].implode())
    offered = evidence.senses.filter(is_parent | usual_genus & pl.col("defined"))["sense"].to_numpy()
    readings, rows = evidence.inventory.readings, guessed["sense"].to_numpy()
    best = nearest(readings.hyponym[rows], readings.hypernym[offered], FROM_NETWORK)[0]
    return pl.DataFrame({"sense": rows.repeat(best.shape[1]), "target_sense": offered[best].ravel()})


def _from_types(guessed: pl.DataFrame, evidence: Evidence) -> pl.DataFrame:
    """The most used anchor of the type that each sense reads as."""
    anchors = evidence.senses.filter("anchored").sort(-pl.col("genus_uses") * pl.col("usage"), "sense")
    read = guessed.select("sense", type=evidence.types.likely[guessed["sense"]])
    return read.join(anchors.unique("type", keep="first").select("type", target_sense="sense"), on="type")


def _through_synonyms(named: pl.DataFrame, evidence: Evidence) -> pl.DataFrame:
    """A noun that stands alone in a definition is often a synonym, so its own hypernym is offered too."""
    synonyms = named.filter(pl.col("alone") | pl.col("synonym")).sort(-pl.col("rough"), "target_sense")
    synonyms = synonyms.unique(USE, keep="first").select("sense", "genus", synonym="target_sense")
    in_thesaurus = evidence.senses.join(evidence.concepts.links, on="concept")
    by_genus = named.filter(~pl.col("alone"), ~pl.col("excluded")).unique("sense", keep="first")
    parents = pl.concat(
        [
            in_thesaurus.select(synonym="sense", target_sense="parent"),
            by_genus.join(in_thesaurus, on="sense", how="anti").select(
                synonym="sense", target_sense="target_sense"
            ),
        ]
    )
    return synonyms.join(parents, on="synonym").group_by(LINK).agg(through_synonym=pl.col("genus").max())
