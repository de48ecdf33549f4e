"""Have the encoder and the network read every definition, synset and word."""

from dataclasses import replace

import numpy as np
import polars as pl

from genus.build.descriptions import Descriptions
from genus.build.inputs import Inputs
from genus.build.thesaurus import Hierarchy
from genus.build.types.glosses import type_glosses
from genus.build.types.mapping import in_ontology, narrowed
from genus.loader.formats.labels import any_of
from genus.models.encoder import Encoder
from genus.models.network import Network
from genus.progress import stage

LEAST_GENUS = 0.2
LONGEST_LEAD = 60  # characters
MOST_SYNONYMS = 3  # in the stand-in for a gloss


def read_descriptions(
    inputs: Inputs, mentions: pl.DataFrame, encoder: Encoder, network: Network
) -> Descriptions:
    table = list_descriptions(inputs, mentions)
    states = encoder.encode(table["lemma"], table["text"])
    with stage("Reading definitions for their types"):
        known = network.type_names.tolist()
        readings = narrowed(network.read(states, states, genus_rows(table)), known)
        names = table.drop_nulls("type").unique("type", keep="first").select("type", "row")
        types = in_ontology(readings, known, inputs.ontology, names)
    return Descriptions(table, replace(readings, types=types))


def list_descriptions(inputs: Inputs, mentions: pl.DataFrame) -> pl.DataFrame:
    likeliest = (
        mentions.filter(pl.col("genus") >= LEAST_GENUS)
        .sort("genus", "at", "end", descending=[True, False, False])
        .unique("definition", keep="first")
        .select("definition", genus="hypernym")
    )
    texts = inputs.texts.join(likeliest, on="definition", how="left", maintain_order="left")
    texts = texts.with_columns(text=_without_lead(inputs.language.data("definitions").get("copulas", [])))
    types = type_glosses(inputs.ontology).explode("nouns").drop_nulls("nouns")
    types = types.select("type", lemma="nouns", text="gloss")
    described = pl.concat(
        [texts.drop("definition", "source"), stand_ins(inputs.hierarchy), types], how="diagonal"
    )

    # A word is read alone if it is a genus, or has several senses to rank, or none to read.
    listed = pl.concat([inputs.definitions["lemma"], inputs.hierarchy.members["lemma"]])
    single = listed.filter(listed.is_unique())
    others = inputs.nouns(mentions["hypernym"])["lemma"]
    attested = pl.concat([others.filter(~others.is_in(single.implode())), described["genus"].drop_nulls()])
    words = pl.concat([attested, types["lemma"]]).unique().sort().to_frame("lemma")
    words = words.with_columns(
        text=pl.lit(""), alone=True, attested=pl.col("lemma").is_in(attested.implode())
    )
    table = pl.concat([described, words], how="diagonal")
    return table.with_columns(pl.col("alone").fill_null(False)).with_row_index("row")


def _without_lead(copulas: list[str]) -> pl.Expr:
    """An encyclopedia's "A cliff is a steep slope" is read from the verb on."""
    text = pl.col("text")
    lead = text.str.extract(rf"^(.{{0,{LONGEST_LEAD}}}?) {any_of(copulas)} ")
    names_headword = (
        lead.str.to_lowercase().str.replace(r"^\w{1,3} | \(.*\)$", "").str.starts_with(pl.col("lemma"))
    )
    names_headword |= lead.str.to_lowercase().str.starts_with(pl.col("lemma"))
    rest = text.str.slice(lead.str.len_chars() + 1).str.replace(r"^\S+ ", "")
    return pl.when(names_headword).then(rest).otherwise(text)


def genus_rows(table: pl.DataFrame) -> np.ndarray:
    words = table.filter("alone")
    return (
        table["genus"]
        .replace_strict(words["lemma"], words["row"], default=-1, return_dtype=pl.Int64)
        .to_numpy()
    )


def stand_ins(hierarchy: Hierarchy) -> pl.DataFrame:
    """A synset with no gloss is described by its parent's word and its synonyms: "sofa: seat, couch"."""
    words = hierarchy.words
    parents = (
        hierarchy.parents(words["synset"])
        .join(words.select(ancestor="synset", genus=pl.col("words").list.first()), on="ancestor")
        .sort("synset", "distance", "ancestor")
        .unique("synset", keep="first")
    )
    parts = pl.concat_list("genus", pl.col("words").list.slice(1, MOST_SYNONYMS)).list.drop_nulls()
    return (
        words.join(
            hierarchy.synsets.filter(pl.col("gloss") == ""), on="synset", how="semi", maintain_order="left"
        )
        .join(parents, on="synset", how="left", maintain_order="left")
        .select("synset", "genus", lemma=pl.col("words").list.first(), text=parts.list.join(", "))
    )
