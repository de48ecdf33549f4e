"""Nazar & Renau's method as published: five algorithms, one sense a word, and a plain majority."""

import polars as pl

from genus.build.candidates import as_candidates
from genus.build.draft import DEFINITIONS, MEMBERSHIPS, SENSES, Draft
from genus.build.inputs import Inputs
from genus.build.types.anchors import anchor_words
from genus.build.weights import PAPER, VOTING_SCORE
from genus.extractors import analogy, asymmetric, definition_vote, distributional, ngram
from genus.extractors.results import best_candidates
from genus.models.encoder import Encoder
from genus.models.shipped import Models


def paper_draft(inputs: Inputs, encoder: Encoder, models: Models) -> Draft:
    clusters = {"distributional": distributional.cluster, "ngram": ngram.cluster}
    memberships = pl.concat(
        cluster(inputs.counts).with_columns(algorithm=pl.lit(name)) for name, cluster in clusters.items()
    ).select(MEMBERSHIPS.names())
    pairs = {
        "asymmetric": asymmetric.pairs(inputs.counts),
        "definition_vote": definition_vote.pairs(inputs.mentions),
    }
    answers = {name: best_candidates(found, most=1) for name, found in pairs.items()}
    links = pl.concat(answers.values())
    words = inputs.nouns(links["hypernym"])
    answers["analogy"] = best_candidates(analogy.pairs(words["lemma"], links, words["lemma"]), most=1)
    # Every answer has a vote in its cluster, however weak; the score only breaks ties.
    score = VOTING_SCORE + (1 - VOTING_SCORE) * pl.col("score")
    candidates = pl.concat(
        as_candidates(found.with_columns(score=score), name) for name, found in answers.items()
    )
    glosses = inputs.definitions.group_by("lemma").agg(gloss=pl.col("text").first())
    senses = (
        words.with_row_index("sense")
        .join(glosses, on="lemma", how="left", maintain_order="left")
        .with_columns(pl.col("gloss").fill_null(""), rank=1, labels=[], keys=[], marked=False)
        .select(SENSES.names())
        .cast(SENSES)
    )
    numbers = senses.select("sense", "lemma")
    definitions = inputs.definitions.join(numbers, on="lemma", maintain_order="left").select(
        DEFINITIONS.names()
    )
    anchors = anchor_words(inputs, candidates["hypernym"].unique().sort(), encoder, models.network)
    anchors = anchors.join(numbers, on="lemma").select("sense", "type").sort("sense")
    return Draft(
        inputs.lang, words, senses, definitions, candidates, memberships, inputs.named_types(anchors), PAPER
    )
