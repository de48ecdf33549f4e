"""Find the genus of each definition, and the first links between words that follow from it."""

import polars as pl

from genus.build.inputs import Inputs
from genus.build.thesaurus import BROAD_SHARE
from genus.extractors.definition_classifier import score_mentions
from genus.extractors.mentions import LEADING
from genus.progress import stage

LINK = ["lemma", "hypernym"]
CLEAR_GENUS = 0.6
_FOR_CLASSIFIER = "before1", "before2", "before3", "after2", "after3", "form", "first_head", "source"


def find_genus(inputs: Inputs) -> pl.DataFrame:
    """The mentions, each with the chance that it is its definition's `genus`."""
    with stage("Finding the genus of definitions"):
        labels = inputs.hierarchy.judge(inputs.mentions, stated=LEADING)
        scores = score_mentions(inputs.mentions, labels)
    mentions = inputs.mentions.drop(_FOR_CLASSIFIER).with_columns(genus=scores.round(4))
    # A word that no source lists is a noun only if definitions do use it as a genus.
    used = (pl.col("genus").sum().over("hypernym") >= 1.5) | pl.col("by_rule") & (pl.col("genus") >= 0.7)
    listed = inputs.nouns(inputs.own_anchors["lemma"])["lemma"]
    return mentions.filter(used | pl.col("hypernym").is_in(listed.implode()))


def first_links(inputs: Inputs, mentions: pl.DataFrame) -> pl.DataFrame:
    """What the extractors learn from: the thesaurus's links, and those of the clearest definitions."""
    known, distance = inputs.hierarchy.word_ancestors, pl.col("distance")
    near = known.filter((distance == 1) | (distance <= 3) & (pl.col("share") <= BROAD_SHARE))
    stated = mentions.filter(pl.col("genus") >= CLEAR_GENUS).join(known, on="lemma", how="anti")
    return pl.concat([near.select(LINK), stated.select(LINK)]).unique().sort(LINK)
