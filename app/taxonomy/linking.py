"""The two passes that give each sense its scored candidates, down to the sense of the hypernym."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from genus.extractors import inheritance, ranker
from genus.extractors.algebra import Matrix
from genus.progress import stage
from genus.taxonomy import kin
from genus.taxonomy.anchors import anchor_senses
from genus.taxonomy.inputs import Inputs
from genus.taxonomy.kinds import learn_kinds
from genus.taxonomy.pool import describe_links, stated_links, with_votes
from genus.taxonomy.senses import Inventory
from genus.taxonomy.sketch import NOWHERE, Sketch, sketch
from genus.taxonomy.targets import Context, choose_targets, target_priors
from genus.taxonomy.thesaurus import BROAD_AT_LEAST, BROAD_SHARE
from genus.taxonomy.usage import WordSpace, sense_usage

THESAURUS_SCORE = 0.99


@dataclass(frozen=True)
class Linking:
    senses: pl.DataFrame  # the inventory's, with `prior`, `anchored` and `guessed`
    anchors: pl.DataFrame  # sense, type
    taught: pl.DataFrame  # the thesaurus's links: sense, hypernym, target_sense, score
    stated: pl.DataFrame  # the mentions behind the pool's links from definitions
    pool: pl.DataFrame  # sense, lemma, hypernym, target_sense, score, and features
    neighbours: dict[str, Matrix]
    lineage: Matrix  # senses by concepts: the ancestors that the neighbours pass on
    word_targets: pl.DataFrame  # for the pairs about whole words: lemma, hypernym, target_sense


def link_senses(
    inputs: Inputs,
    inventory: Inventory,
    mentions: pl.DataFrame,
    words: pl.DataFrame,
    pairs: pl.DataFrame,
    space: WordSpace,
) -> Linking:
    """`mentions` have `sense` and `genus`; `pairs` are the candidates that are about whole words."""
    with stage("Choosing the senses of hypernyms"):
        senses, anchors = _describe_senses(inputs, inventory, mentions, words, space)
        types = {name: number for number, name in enumerate(inputs.ontology.types)}
        anchored = np.full(len(senses), NOWHERE)
        anchored[anchors["sense"].to_numpy()] = [types[name] for name in anchors["type"]]
        priors = target_priors(inventory, senses["prior"], senses["anchored"])
        stated = stated_links(mentions)
        spokesmen = _spokesmen(senses, stated)
        taught = _thesaurus_links(senses, spokesmen, inputs.hierarchy.parents)
        undefined = senses.filter("guessed", ~pl.col("defined")).select("sense", "lemma")
        by_word = pairs.join(undefined, on="lemma").select("sense", "hypernym", "score")
        uses = pl.concat([stated.select("sense", "hypernym", score="genus"), by_word])

        def resolve(context: Context | None) -> tuple[pl.DataFrame, Sketch]:
            links = uses.join(choose_targets(uses, priors, inventory, context), on=["sense", "hypernym"])
            sure = links.with_columns(pl.col("score") * pl.col("target_chance").sqrt())
            return links, sketch(sure, taught, anchored)

        concept, placed = senses["concept"].to_numpy(), kin.thesaurus_lineage(inventory, inputs.hierarchy)
        neighbours = kin.neighbours_by_likeness(inventory, senses["prior"], space, words)
        close = Matrix(neighbours["alike"] + 0.5 * neighbours["used"])
        links, first = resolve(None)
        kinds = learn_kinds(inventory, first, inputs.ontology)
        votes = Matrix(close @ placed.whole.maximum(0.3 * first.ancestors(concept, 3)))
        links, second = resolve(Context(first, kinds, votes))
        context = Context(second, kinds, votes)

    with stage("Inheriting from similar words"):
        guessed = kin.Lineage(second.ancestors(concept, kin.NEAR), second.ancestors(concept, 5))
        neighbours |= kin.neighbours_by_name(inventory, links)
        lineage = Matrix(placed.near.maximum(0.5 * placed.whole).maximum(0.5 * guessed.near))
        proposed = inheritance.proposals(neighbours, kin.TRUST, lineage, _worth(senses, guessed.whole))
        inherited = proposed.join(spokesmen, on="concept").select(
            "sense", "hypernym", "target_sense", target_chance=None
        )
        everywhere = pairs.join(
            senses.filter(pl.col("guessed")).select("sense", "lemma", "prior"), on="lemma"
        )
        of_main = everywhere.sort("prior", "sense", descending=[True, False]).unique(
            ["lemma", "hypernym"], keep="first"
        )
        word_targets = of_main.join(
            choose_targets(of_main, priors, inventory, context), on=["sense", "hypernym"]
        )
        columns = "sense", "hypernym", "target_sense", "target_chance"
        links = (
            pl.concat(
                [part.select(columns) for part in (links, word_targets, inherited)], how="vertical_relaxed"
            )
            .unique(["sense", "hypernym"], keep="first", maintain_order=True)
            .sort("sense", "hypernym")
        )
        links = links.filter(
            senses["guessed"].gather(links["sense"]),
            senses["lemma"].gather(links["sense"]) != links["hypernym"],
        )
        pool = describe_links(links, stated, senses, inventory, space, context)
        pool = with_votes(pool, neighbours, guessed, placed, context, senses["concept"])

    with stage("Scoring links"):
        says_it = pl.col("genus").is_not_null().any().over("lemma", "hypernym")
        pool = pool.with_columns(
            score=ranker.rank(pool, inputs.hierarchy.judge(pool, inputs.verdicts, says_it))
        )
    word_targets = word_targets.select("lemma", "hypernym", "target_sense")
    return Linking(senses, anchors, taught, stated, pool, neighbours, lineage, word_targets)


def _describe_senses(
    inputs: Inputs, inventory: Inventory, mentions: pl.DataFrame, words: pl.DataFrame, space: WordSpace
) -> tuple[pl.DataFrame, pl.DataFrame]:
    usage = sense_usage(inventory, mentions, space)
    anchors = anchor_senses(inputs.anchors, inventory, usage["prior"], inputs.tokens, inputs.hierarchy)
    # A word with no definition is guessed once, even where the thesaurus places it: that teaches the ranker.
    alone = ~pl.col("defined").any().over("lemma") & pl.col("lemma").is_first_distinct()
    senses = inventory.senses.hstack(usage).join(words, on="lemma", how="left", maintain_order="left")
    anchored = pl.col("sense").is_in(anchors["sense"].implode())
    return senses.with_columns(anchored=anchored, guessed=pl.col("defined") | alone), anchors


def _spokesmen(senses: pl.DataFrame, stated: pl.DataFrame) -> pl.DataFrame:
    """For each concept, the word that names it most plainly: a much used one, in its usual sense."""
    uses = stated.group_by(lemma="hypernym").agg(uses=pl.col("genus").sum())
    weight = (pl.col("prior") + 0.5 * (pl.col("size") + 1).log()).exp()
    fame = (pl.col("frequency") + 20 * pl.col("uses").fill_null(0) + 1).sqrt() * (
        weight / weight.sum().over("lemma")
    )
    return (
        senses.join(uses, on="lemma", how="left", maintain_order="left")
        .sort(fame.round(3), "sense", descending=[True, False])
        .unique("concept", keep="first")
        .select("concept", "synset", hypernym="lemma", target_sense="sense")
    )


def _thesaurus_links(senses: pl.DataFrame, spokesmen: pl.DataFrame, parents: pl.DataFrame) -> pl.DataFrame:
    return (
        senses.select("sense", "lemma", "synset")
        .join(parents, on="synset")
        .join(spokesmen, left_on="ancestor", right_on="synset")
        .select("sense", "lemma", "synset", "hypernym", "target_sense", score=pl.lit(THESAURUS_SCORE))
    )


def _worth(senses: pl.DataFrame, guessed: Matrix) -> np.ndarray:
    """What a concept is worth as an inherited hypernym: less the broader it is, and nothing near the top."""
    below = np.asarray(guessed.sum(axis=0)).ravel() / max(
        senses["guessed"].sum(), BROAD_AT_LEAST / BROAD_SHARE
    )
    synsets = max(senses["synset"].n_unique(), BROAD_AT_LEAST / BROAD_SHARE)
    share = np.where(senses["synset"].is_null().to_numpy(), below, senses["size"].to_numpy() / synsets)
    return np.where(share > BROAD_SHARE, 0, 1 - 0.5 * np.sqrt(share / BROAD_SHARE))
