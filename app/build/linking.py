"""The two passes that give each sense its scored candidates, down to the sense of the hypernym."""

from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from genus.build import kin
from genus.build.anchors import nouns_above
from genus.build.branches import synset_types
from genus.build.coherence import genus_coherence
from genus.build.contexts import senses_of_pairs
from genus.build.inputs import Inputs
from genus.build.kinds import learn_kinds
from genus.build.ontology import vague_types
from genus.build.pool import class_likeness, describe_links, neighbours_votes, stated_links, with_company
from genus.build.precedents import precedents
from genus.build.senses import Inventory
from genus.build.sketch import NOWHERE, Sketch, sketch
from genus.build.targets import Context, choose_targets, target_priors
from genus.build.thesaurus import BROAD_AT_LEAST, BROAD_SHARE, Hierarchy
from genus.build.usage import WordSpace, sense_usage
from genus.build.wholes import typed_by_wholes
from genus.extractors import inheritance, ranker
from genus.extractors.algebra import Matrix, cells, matrix, numbered, shares
from genus.extractors.classes import Classes
from genus.loader.records import Ontology
from genus.progress import stage

THESAURUS_SCORE = 0.99
SURE_EVIDENCE = 3.5
PROPOSALS = 3  # inherited hypernyms for a sense
_USE = ["sense", "hypernym"]


@dataclass(frozen=True)
class Linking:
    senses: pl.DataFrame  # the inventory's, with prior, frequency, uses (as a genus), anchored and guessed
    taught: pl.DataFrame  # the thesaurus's links: sense, hypernym, target_sense, score
    stated: pl.DataFrame  # the mentions behind the pool's links from definitions
    pool: pl.DataFrame  # sense, lemma, hypernym, target_sense, score, and features
    neighbours: Matrix  # senses by senses, of all kinds
    lineage: Matrix  # senses by concepts: the ancestors that the neighbours pass on
    of_words: pl.DataFrame  # for the pairs about whole words: lemma, hypernym, sense, split, target_sense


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
        stated = stated_links(mentions)
        senses = _with_usage(inventory, mentions, stated, words, space)
        names_type = senses["anchored"] & senses["lemma"].is_in(inputs.anchors["lemma"].implode())
        priors = target_priors(inventory, senses["prior"], names_type)
        spokesmen = _spokesmen(senses)
        taught = _thesaurus_links(senses, spokesmen, inventory.hierarchy, inputs.ontology)
        of_words = senses_of_pairs(pairs, senses.filter("guessed"), space)
        undefined = of_words.filter(~senses["defined"].gather(of_words["sense"]))
        uses = pl.concat([stated.select(*_USE, score="genus"), undefined.select(*_USE, "score")])

        def resolve(context: Context | None) -> tuple[pl.DataFrame, Sketch]:
            links = uses.join(
                choose_targets(uses, priors, inventory, context), on=_USE, maintain_order="left"
            )
            sure = links.with_columns(pl.col("score") * pl.col("target_chance").sqrt())
            return links, sketch(sure, taught, senses["type"].to_numpy())

        concept, placed = senses["concept"].to_numpy(), kin.thesaurus_lineage(inventory)
        neighbours = {"alike": inventory.alike, "used": kin.neighbours_by_use(senses, space)}
        close = Matrix(neighbours["alike"] + 0.5 * neighbours["used"])
        type_nouns = inputs.anchors.unique("type", keep="first").select("type", "lemma")
        links, first = resolve(None)
        kinds = learn_kinds(senses, inventory.vectors, first.type, first.type_chance, inputs.ontology)
        under = placed.whole.maximum(0.3 * first.ancestors(concept, 3))
        context = Context(
            first, kinds, space, type_nouns, Classes(under, inventory.meanings), Matrix(close @ under)
        )
        links, second = resolve(context)
        context = replace(context, sketch=second)
        of_words = of_words.join(choose_targets(of_words, priors, inventory, context), on=_USE)

    with stage("Inheriting from similar words"):
        guessed = kin.Lineage(second.ancestors(concept, kin.NEAR), second.ancestors(concept, 5))
        in_thesaurus = kin.neighbours_in_thesaurus(inventory)
        neighbours |= kin.neighbours_by_name(senses, links) | in_thesaurus
        voters, most = kin.pooled(neighbours), 2 * PROPOSALS if in_thesaurus else PROPOSALS
        trust = 0.5 if placed.whole.nnz else 1.0
        lineage = Matrix(placed.near.maximum(0.5 * placed.whole).maximum(trust * guessed.near))
        proposed = inheritance.proposals(voters, lineage, _worth(senses, guessed.whole), most)
        inherited = proposed.join(spokesmen, on="concept").with_columns(target_chance=None)
        typed = nouns_above(senses, inputs.anchors, inputs.ontology).with_columns(by_type=True)
        parts = (part.select(*_USE, "target_sense", "target_chance") for part in (links, of_words, inherited))
        links = _first_of_each(pl.concat([*parts, typed], how="diagonal_relaxed"), senses)
        pool = describe_links(links, stated, senses, inventory, context, inputs.compound_head)
        features = (
            precedents(pool, inventory, inputs.tokens, stated, guessed.whole),
            class_likeness(pool, inventory, guessed, placed, context),
            neighbours_votes(pool, neighbours, guessed, placed, context, senses["concept"]),
            genus_coherence(pool, stated, inputs.hierarchy),
        )
        pool = with_company(pl.concat([pool, *features], how="horizontal"))

    with stage("Scoring links"):
        pool = pool.with_columns(
            score=ranker.rank(pool, _labels(pool, inventory.hierarchy, inputs.verdicts, senses, placed))
        )
        pool = pool.with_columns(above_genus=_above_genus(pool, placed.whole.maximum(guessed.whole), concept))
    # Whether the words that the corpus uses alike are the kind of thing that this sense is.
    company = shares(neighbours["used"]) @ kinds.read
    senses = senses.with_columns(company_fit=kinds.fit(senses["sense"], senses["sense"], second, company))

    def types_of(named: pl.DataFrame) -> pl.DataFrame:
        meant = choose_targets(named.with_columns(score=1.0), priors, inventory, context)
        return meant.select(*_USE, whole_type=second.type[meant["target_sense"].to_numpy()])

    pool, senses = typed_by_wholes(pool, senses, stated, mentions, types_of, inputs.ontology)
    return Linking(senses, taught, stated, pool, voters, lineage, of_words)


def _first_of_each(links: pl.DataFrame, senses: pl.DataFrame) -> pl.DataFrame:
    """One link for each guessed sense and each other word: the one with the surest target."""
    own = senses[links["sense"]]
    return (
        links.with_columns(pl.col("by_type").fill_null(False))
        .filter(own["guessed"] | pl.col("by_type"), own["lemma"] != links["hypernym"])
        .sort(*_USE, ~pl.col("by_type"), -pl.col("target_chance"), "target_sense", nulls_last=True)
        .unique(_USE, keep="first", maintain_order=True)
    )


def _above_genus(pool: pl.DataFrame, ancestors: Matrix, concept: np.ndarray) -> np.ndarray:
    """Whether each link's hypernym lies above the plainest genus of the same sense."""
    plainest = pl.col("target_sense").get(pl.col("genus").fill_null(0).arg_max()).over("sense")
    genus = pool.select(plainest).to_series()
    return cells(ancestors, genus, pool["concept"]) > 0.3


def _labels(
    pool: pl.DataFrame,
    hierarchy: Hierarchy,
    verdicts: pl.DataFrame,
    senses: pl.DataFrame,
    placed: kin.Lineage,
) -> pl.Series:
    """The thesaurus's verdict on each link. The right word in the wrong synset is wrong."""
    stated = (pl.col("genus").fill_null(0) >= 0.3) & pl.col("written")
    labels = hierarchy.judge(pool, verdicts, stated.any().over("lemma", "hypernym"))
    word = numbered(senses["lemma"])
    above_word = Matrix(matrix(word, senses["sense"], 1, placed.whole.shape) @ placed.whole)
    in_place = pl.Series(cells(above_word, word.gather(pool["sense"]), pool["concept"]) > 0)
    decided = pool.join(verdicts, on=["lemma", "hypernym"], how="left", maintain_order="left")[
        "accepted"
    ].is_not_null()
    misplaced = (pool["thesaurus_size"] >= 0).fill_null(False) & ~in_place & ~decided
    return labels.set(labels.fill_null(False) & misplaced, False)


def _with_usage(
    inventory: Inventory, mentions: pl.DataFrame, stated: pl.DataFrame, words: pl.DataFrame, space: WordSpace
) -> pl.DataFrame:
    senses = inventory.senses.hstack(sense_usage(inventory, mentions, space))
    # A word with no definition is guessed once, even where the thesaurus places it: that teaches the ranker.
    alone = ~pl.col("defined").any().over("lemma") & pl.col("lemma").is_first_distinct()
    uses = stated.group_by(lemma="hypernym").agg(uses=pl.col("genus").sum().round(2))
    for table in (words, uses):
        senses = senses.join(table, on="lemma", how="left", maintain_order="left")
    return senses.with_columns(
        pl.col("frequency", "uses").fill_null(0),
        prior_lead=(pl.col("prior") - pl.col("prior").filter("defined").max().over("lemma"))
        .fill_null(0)
        .clip(None, 0),
        anchored=pl.col("type") != NOWHERE,
        guessed=pl.col("defined") | pl.col("context").is_not_null() | alone,
    )


def _spokesmen(senses: pl.DataFrame) -> pl.DataFrame:
    """For each concept, the word that names it most plainly: a much used one, in its usual sense,
    whose definition is surely that of the synset."""
    weight = (pl.col("prior") + 0.5 * (pl.col("size") + 1).log()).exp()
    unsure = 0.3 * (SURE_EVIDENCE - pl.col("evidence")).clip(0).fill_null(1) * ~pl.col("anchored")
    fame = (
        0.3 * (pl.col("frequency") + 20 * pl.col("uses") + 1).log()
        + (weight / weight.sum().over("lemma")).log()
        - 0.25 * pl.len().over("lemma").log()
        - unsure
        + 2.0 * (pl.col("defined").any().over("lemma") | (pl.col("frequency") > 0))
    )
    return (
        senses.sort(fame.round(3), "sense", descending=[True, False])
        .unique("concept", keep="first")
        .select("concept", "synset", hypernym="lemma", target_sense="sense")
    )


def _thesaurus_links(
    senses: pl.DataFrame, spokesmen: pl.DataFrame, hierarchy: Hierarchy, ontology: Ontology
) -> pl.DataFrame:
    """Of two parents, one that leads to a telling type comes first."""
    reached = synset_types(senses.filter("anchored"), hierarchy, ontology)
    telling = reached.filter(~pl.Series(vague_types(ontology)).gather(reached["type"]))["synset"].implode()
    leads = pl.col("ancestor").is_in(telling)
    score = (
        pl.when(leads | ~leads.any().over("sense")).then(THESAURUS_SCORE).otherwise(THESAURUS_SCORE - 0.01)
    )
    return (
        senses.select("sense", "lemma", "synset")
        .join(hierarchy.parents, on="synset")
        .join(spokesmen, left_on="ancestor", right_on="synset")
        .select("sense", "lemma", "synset", "hypernym", "target_sense", score=score)
    )


def _worth(senses: pl.DataFrame, guessed: Matrix) -> np.ndarray:
    """What a concept is worth as an inherited hypernym: less the broader it is, and nothing near the top."""
    below = np.asarray(guessed.sum(axis=0)).ravel() / max(
        senses["guessed"].sum(), BROAD_AT_LEAST / BROAD_SHARE
    )
    synsets = max(senses["synset"].n_unique(), BROAD_AT_LEAST / BROAD_SHARE)
    share = np.where(senses["synset"].is_null().to_numpy(), below, senses["size"].to_numpy() / synsets)
    return np.where(share > BROAD_SHARE, 0, 1 - 0.5 * np.sqrt(share / BROAD_SHARE))
