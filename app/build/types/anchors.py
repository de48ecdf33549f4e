"""The senses that name the semantic types."""

import numpy as np
import polars as pl

from genus.build.descriptions import Descriptions
from genus.build.inputs import Inputs
from genus.build.types.agreement import TypeChances
from genus.build.types.glosses import type_glosses
from genus.build.types.mapping import listed_synsets
from genus.build.types.ontology import NO_TYPE
from genus.models.encoder import Encoder
from genus.models.network import Network, Readings
from genus.models.vectors import Packed, dots, nearest

TRANSLATIONS = 8  # the words that are considered for each English noun
LEAST_CHANCE = 0.1  # that a sense of the type's own noun is of that kind
LEAST_TRANSLATED_CHANCE = 0.3
LEAST_TRANSLATION = 0.85  # a cosine


def find_anchors(
    inputs: Inputs, senses: pl.DataFrame, readings: Readings, descriptions: Descriptions
) -> pl.DataFrame:
    """Adds the `type` that each sense anchors, and whether the user said so (`own_anchor`).

    The user's anchors come first, then the thesaurus's synsets by ILI, then the senses that read most like
    a type's gloss. One that the thesaurus lacks is `placed` in the type's synset."""
    listed = listed_synsets(inputs.hierarchy, inputs.ontology).filter("names")
    own = _own_anchors(inputs, senses, readings, descriptions)
    by_ili = senses.join(listed, on="synset").select("sense", "type")
    by_gloss = _by_gloss(inputs, senses, readings, descriptions).join(own, on="type", how="anti")
    in_thesaurus = pl.col("lemma").is_in(inputs.hierarchy.members["lemma"].implode())
    by_gloss = by_gloss.filter(~(in_thesaurus & pl.col("type").is_in(listed["type"].implode())))
    anchors = pl.concat([own, by_ili, by_gloss.select("sense", "type")]).unique("sense", keep="first")

    senses = senses.join(anchors, on="sense", how="left", maintain_order="left")
    senses = senses.with_columns(own_anchor=pl.col("sense").is_in(own["sense"].implode()))
    of_synonyms = pl.col("type").sort_by(~pl.col("own_anchor"), "sense").drop_nulls().first().over("synset")
    # Of several synsets the first is that of the first noun: an organ is not the synset of body parts.
    only = listed.filter(pl.len().over("type") == 1)["type"].implode()
    placeable = pl.concat(
        [own, by_gloss.filter(pl.col("first") | pl.col("type").is_in(only)).select(own.columns)]
    )
    places = (
        placeable.join(listed.unique("type", keep="first"), on="type")
        .select("sense", "type", placed="synset")
        .unique()
    )
    names = pl.Series(inputs.ontology.types)
    senses = (
        senses.with_columns(type=pl.when(pl.col("synset").is_not_null()).then(of_synonyms).otherwise("type"))
        .join(places, on=["sense", "type"], how="left", maintain_order="left")
        .with_columns(placed=pl.coalesce("synset", "placed"), anchored=pl.col("type").is_not_null())
    )
    return senses.with_columns(type_name=names.gather(senses["type"]), type=pl.col("type").fill_null(NO_TYPE))


def anchor_words(inputs: Inputs, hypernyms: pl.Series, encoder: Encoder, network: Network) -> pl.DataFrame:
    """`lemma` and `type`, for a method that has no senses: the user's, then each type's nouns or, outside
    English, their nearest translations among the `hypernyms`."""
    found = type_glosses(inputs.ontology).select("type", lemma="nouns").explode("lemma").drop_nulls()
    if inputs.lang != "en":
        words = pl.concat([found["lemma"], hypernyms])
        states = encoder.encode(words, words.str.head(0))
        vectors = network.read(states, states, np.full(len(words), -1)).headword
        found = _translations(found, vectors[: len(found)], hypernyms, vectors[len(found) :], most=1)
    anchors = pl.concat(table.select("lemma", "type") for table in (inputs.own_anchors, found))
    return anchors.unique("lemma", keep="first", maintain_order=True)


def _scored(
    options: pl.DataFrame,
    inputs: Inputs,
    senses: pl.DataFrame,
    readings: Readings,
    descriptions: Descriptions,
) -> pl.DataFrame:
    """`options` pair a `sense` with the `row` of a `type`'s gloss."""
    own, theirs, sense = readings, descriptions.readings, options["sense"]
    agreement = TypeChances(own.types[sense], inputs.ontology).with_types(
        np.arange(len(sense)), options["type"]
    )
    scored = options.hstack(
        senses[sense].select("lemma", "usage", "genus_uses", "frequency", "position", "marked", "defined")
    )
    scored = scored.with_columns(
        likeness=dots(own.meaning, theirs.meaning, sense, options["row"]),
        chance=agreement["true"],
        agreement=agreement["family"],
    )
    # The noun that names a type is a usual genus, in a usual sense that comes early in its entries.
    fame = (pl.col("usage") * (pl.col("genus_uses") + pl.col("frequency").sqrt() / 4 + 1)).log()
    return scored.with_columns(
        fit=pl.col("likeness")
        + (pl.col("agreement") + pl.col("chance")) / 6
        + fame / 15
        - pl.col("position").fill_null(1).log() / 20
    )


def _by_gloss(
    inputs: Inputs, senses: pl.DataFrame, readings: Readings, descriptions: Descriptions
) -> pl.DataFrame:
    """The best sense of each of a type's nouns or, outside English, of their translations."""
    glosses = descriptions.table.drop_nulls("type").select(
        "row", "type", noun="lemma", first=pl.col("type").is_first_distinct()
    )
    own_types = pl.col("type").is_in(type_glosses(inputs.ontology).filter("own")["type"].implode())
    words = glosses.filter(own_types | (inputs.lang == "en")).with_columns(lemma="noun", translation=1.0)
    if inputs.lang != "en":
        alone = descriptions.table.filter("alone").select(noun="lemma", alone="row")
        nouns, own = glosses.join(alone, on="noun", maintain_order="left"), descriptions.words
        vectors = descriptions.readings.headword
        found = _translations(nouns, vectors[nouns["alone"]], own["lemma"], vectors[own["row"]], TRANSLATIONS)
        words = pl.concat([words, found], how="diagonal_relaxed")
    options = words.join(senses.select("sense", "lemma"), on="lemma").drop("lemma")
    # A type's own noun is often defined by the type above: a dog is "a mammal that…".
    translated = pl.col("translation") < 1
    plausible = (
        pl.when(translated)
        .then(pl.col("chance") >= LEAST_TRANSLATED_CHANCE)
        .otherwise(pl.col("agreement") >= LEAST_CHANCE)
    )
    options = _scored(options, inputs, senses, readings, descriptions).filter(own_types | plausible)
    fit = pl.col("fit") + 2 * pl.col("translation")
    best = options.sort("marked", -fit.round(4), "row", "sense").filter(pl.col("row").is_first_distinct())
    return best.filter(pl.col("sense").is_first_distinct()).select("sense", "lemma", "type", "first")


def _translations(
    nouns: pl.DataFrame, english: Packed, words: pl.Series, own: Packed, most: int
) -> pl.DataFrame:
    """Each of `nouns` with each `lemma` that the encoder puts next to it; `translation` is the cosine."""
    closest, cosines = nearest(english, own, most)
    found: pl.DataFrame = nouns[np.indices(closest.shape)[0].ravel()].with_columns(
        lemma=words.gather(closest.ravel()), translation=cosines.ravel().clip(max=0.99)
    )
    return found.filter(pl.col("translation") >= LEAST_TRANSLATION)


def _own_anchors(
    inputs: Inputs, senses: pl.DataFrame, readings: Readings, descriptions: Descriptions
) -> pl.DataFrame:
    """For each row of anchors.tsv, the sense that has most of its cues, and then reads most like the type."""
    rows = descriptions.rows_of("type").unique("type", keep="first")
    options = (
        inputs.own_anchors.with_row_index("anchor")
        .join(rows, on="type")
        .join(senses.select("sense", "lemma", "gloss", "labels"), on="lemma")
    )
    hits = [
        _hits(cues, f"{gloss} {' '.join(labels)}")
        for cues, gloss, labels in options["cues", "gloss", "labels"].rows()
    ]
    scored = _scored(options.drop("lemma"), inputs, senses, readings, descriptions)
    best = scored.with_columns(hits=pl.Series(hits, dtype=pl.Int64)).sort(
        "hits", "fit", "sense", descending=True
    )
    return best.unique("anchor", keep="first").sort("anchor").select("sense", "type")


def _hits(cues: list[str], gloss: str) -> int:
    """A cue that begins with "-" counts twice against the sense."""
    text = gloss.lower()
    return sum(-2 if cue.startswith("-") else 1 for cue in cues if cue.removeprefix("-") in text)
