"""Which of a word's synsets each of its definitions describes."""

import polars as pl

from genus.build.descriptions import Descriptions
from genus.build.inputs import Inputs
from genus.build.senses.likeness import Likeness
from genus.build.types.mapping import synset_types
from genus.build.types.ontology import NO_TYPE
from genus.models.vectors import Packed, dots

MOST_COMPARED = 100  # definitions of a word in one dictionary
RELATIVE_DEFINITIONS = 6  # of each synonym and parent, from each dictionary
PAIR = ["definition", "synset"]
_WITH_LEADS = "meaning_cosine", "hyponym_cosine", "wording", "synset_family", "parent_fit", "like_synonym"


def synset_options(
    inputs: Inputs, mentions: pl.DataFrame, descriptions: Descriptions, likeness: Likeness
) -> pl.DataFrame:
    """Each `definition` with each `synset` of its word, and the features by which they are matched."""
    hierarchy, readings = inputs.hierarchy, descriptions.readings
    rows = descriptions.rows_of("synset")
    definitions = inputs.definitions.filter(pl.col("number") <= MOST_COMPARED).select(
        "definition", "lemma", "source", "number", "marked", definitions=pl.len().over("lemma", "source")
    )
    members = hierarchy.members.select(
        "synset", "lemma", "size", synsets=pl.len().over("lemma"), synonyms=pl.len().over("synset")
    )
    options = (
        definitions.join(members, on="lemma")
        .join(rows, on="synset")
        .join(hierarchy.synsets.select("synset", glossed=pl.col("gloss") != ""), on="synset")
        .join(synset_types(hierarchy, inputs.ontology), on="synset", how="left")
        .sort(PAIR)
    )
    types = likeness.types.with_types(options["definition"], options["type"].fill_null(NO_TYPE))
    options = options.hstack(likeness.of(options["definition"], options["row"])).with_columns(
        **{f"synset_{name}": chances for name, chances in types.items()}
    )

    parents = hierarchy.parents(rows["synset"]).select("synset", relative="ancestor")
    itself = rows.select("synset", relative="synset")
    defined = members.join(definitions.filter(pl.col("number") <= RELATIVE_DEFINITIONS), on="lemma")
    by_words = defined.select(relative="synset", word="lemma", other="definition")
    by_gloss = rows.select(relative="synset", word=pl.lit(""), other="row")

    def closest(
        name: str, relatives: pl.DataFrame, texts: pl.DataFrame, own: Packed, theirs: Packed
    ) -> pl.DataFrame:
        pairs = options.select(*PAIR, "lemma").join(relatives, on="synset").join(texts, on="relative")
        pairs = pairs.filter(pl.col("word") != pl.col("lemma"))
        fit = pl.Series(name, dots(own, theirs, pairs["definition"], pairs["other"]))
        return pairs.select(*PAIR, fit).group_by(PAIR).max()

    children = parents.select(synset="relative", relative="synset").sort("synset", "relative")
    children = children.group_by("synset").head(RELATIVE_DEFINITIONS)
    for features in (
        closest("like_synonym", itself, by_words, readings.meaning, readings.meaning),
        closest("parent_fit", parents, by_gloss, readings.hyponym, readings.hypernym),
        closest("parent_word_fit", parents, by_words, readings.hyponym, readings.hypernym),
        closest("child_fit", children, by_gloss, readings.hypernym, readings.hyponym),
        _named_relatives(options, mentions, inputs),
    ):
        options = options.join(features, on=PAIR, how="left", maintain_order="left")
    compared = pl.col(_WITH_LEADS)
    return options.with_columns(
        (compared - compared.max().over("definition")).name.suffix("_lead"),
        (compared - compared.max().over("synset", "lemma", "source")).name.suffix("_lead_in_entry"),
    )


def _named_relatives(options: pl.DataFrame, mentions: pl.DataFrame, inputs: Inputs) -> pl.DataFrame:
    """Which of the synset's synonyms and ancestors the definition names, and whether as its genus."""
    hierarchy = inputs.hierarchy
    itself = hierarchy.synsets.select("synset", ancestor="synset", distance=0)
    named = mentions.select("definition", "hypernym", "genus").join(
        hierarchy.members.select(hypernym="lemma", ancestor="synset"), on="hypernym"
    )
    related = (
        options.select(PAIR)
        .join(pl.concat([itself, hierarchy.closure]), on="synset")
        .join(named, on=["definition", "ancestor"])
    )
    genus, distance = pl.col("genus"), pl.col("distance")
    return related.group_by(PAIR).agg(
        synonym_named=genus.filter(distance == 0).max(),
        parent_named=genus.filter(distance.is_between(1, 2)).max(),
        ancestor_named=genus.max(),
    )
