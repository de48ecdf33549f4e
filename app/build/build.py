"""From a language's sources to its draft."""

from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import polars as pl
from threadpoolctl import threadpool_limits

from genus.build import candidates
from genus.build.contexts import split_by_context
from genus.build.draft import DEFINITIONS, MEMBERSHIPS, SENSES, Draft, Weights
from genus.build.inputs import Inputs, read_inputs
from genus.build.linking import Linking, link_senses
from genus.build.paper import paper_draft
from genus.build.senses import gather_senses
from genus.build.sources import Sources
from genus.build.terms import only_terms, singulars
from genus.build.thesaurus import BROAD_SHARE, LARGE_THESAURUS
from genus.build.usage import WordSpace
from genus.build.weights import (
    PLENTY_OF_EXAMPLES,
    TAUGHT_FLOOR,
    USUAL,
    backing,
    fit_weights,
    weights_by_agreement,
)
from genus.build.wording import read_wording
from genus.extractors import analogy, asymmetric, definition_vote, distributional, ngram, pattern
from genus.extractors.counting import CorpusCounts, noun_vectors
from genus.extractors.definition_classifier import score_mentions
from genus.loader.workers import Workers
from genus.progress import stage

LINK = ["lemma", "hypernym"]


def build_draft(sources: Sources, cache: Path, scheduler: str | None = None) -> Draft:
    with Workers(scheduler) as workers:
        inputs = read_inputs(sources, cache, workers)
    # Threads of BLAS would change the rounding. Another core works on the corpus meanwhile.
    with threadpool_limits(1, "blas"), ThreadPoolExecutor(1) as aside:
        arrows, clusters = (aside.submit(work, inputs.counts) for work in (asymmetric.pairs, _clusters))
        if sources.method == "paper":
            draft = paper_draft(inputs, {"asymmetric": arrows.result()}, clusters.result())
        else:
            draft = genus_draft(inputs, arrows, clusters)
    return only_terms(draft, inputs.terms, inputs.mentions, inputs.compound_head) if inputs.terms else draft


def _clusters(counts: CorpusCounts) -> pl.DataFrame:
    found = {"distributional": distributional.cluster(counts), "ngram": ngram.cluster(counts)}
    named = (part.with_columns(algorithm=pl.lit(name)) for name, part in found.items())
    return pl.concat(named).select(MEMBERSHIPS.names())


def genus_draft(inputs: Inputs, arrows: Future[pl.DataFrame], clusters: Future[pl.DataFrame]) -> Draft:
    """`arrows` and `clusters` come from the extractors that need no teaching."""
    mentions = _with_genus(inputs, arrows)
    wording = read_wording(inputs, mentions)
    # A word that no source lists is a noun only if definitions do use it as a genus.
    used = (pl.col("genus").sum().over("hypernym") >= 1.5) | pl.col("by_rule") & (pl.col("genus") >= 0.7)
    mentions = mentions.filter(
        used | pl.col("hypernym").is_in(inputs.nouns(inputs.anchors["lemma"])["lemma"].implode())
    )
    first_links = _first_links(inputs, mentions)
    arrows.result()  # and with them the corpus's vectors
    pairs = {
        "asymmetric": asymmetric.pairs(inputs.counts, first_links),
        "pattern": pattern.pairs(inputs.counts, first_links),
    }
    space = WordSpace.of(*noun_vectors(inputs.counts))
    nouns = inputs.nouns(mentions["hypernym"], *(found["hypernym"] for found in pairs.values()))
    with stage("Learning word parts"):
        taught = pl.concat([first_links, pairs["pattern"].filter(pl.col("score") >= 0.5).select(LINK)])
        sure = taught.join(inputs.hierarchy.word_ancestors, on=LINK, how="semi")
        sure_enough = sure["lemma"].n_unique() >= LARGE_THESAURUS
        pairs["analogy"] = analogy.pairs(
            nouns["lemma"], taught, nouns["lemma"], inputs.compound_head, sure if sure_enough else None
        )
    with stage("Gathering senses"):
        inventory = gather_senses(
            inputs, wording, mentions, nouns["lemma"], split_by_context(pairs["pattern"], space)
        )
        mentions = mentions.with_columns(sense=inventory.sense_of_definition.gather(mentions["definition"]))
    of_words = pl.concat(pairs.values())
    linking = link_senses(inputs, inventory, mentions, nouns, of_words, space)
    pairs["definition_vote"] = definition_vote.pairs(mentions)
    memberships = clusters.result()
    with stage("Fitting the weights"):
        found = pl.concat(
            [
                candidates.from_thesauri(linking, inputs),
                candidates.from_definitions(linking, inputs),
                candidates.from_neighbours(linking),
                *(candidates.from_pairs(table, name, linking) for name, table in pairs.items()),
            ]
        )
        weights = _weights(found, memberships, linking, inputs)
        # Where the thesaurus has spoken, inherited guesses served only as examples.
        needless = (pl.col("algorithm") == "inheritance") & pl.col("sense").is_in(
            linking.taught["sense"].implode()
        )
        found = pl.concat([found.filter(~needless), candidates.from_types(linking)])
        found = candidates.doubting_unverified(found, linking, weights)
        found = found.sort("lemma", "algorithm", "hypernym", "sense")
        senses = _ranked_senses(linking, found, inputs)
    if inputs.terms:  # a listed hypernym counts even where the corpus more often gives unlisted ones
        listed = pattern.pairs(inputs.counts, first_links, [*inputs.terms, *singulars(inputs.terms)])
        found = pl.concat([found, candidates.as_candidates(listed, "pattern")])
    definitions = inputs.definitions.with_columns(sense=inventory.sense_of_definition).select(
        DEFINITIONS.names()
    )
    kept = linking.senses.join(senses, on="sense", how="semi", maintain_order="left")
    words = kept.select("lemma", "frequency").unique().sort("lemma")
    anchors = inputs.named_types(kept.filter("anchored").select("sense", "type"))
    return Draft(inputs.lang, words, senses, definitions, found, memberships, anchors, weights)


def _with_genus(inputs: Inputs, arrows: Future[pl.DataFrame]) -> pl.DataFrame:
    """The mentions, each with its `source` and the chance that it is its definition's `genus`."""
    with stage("Finding the genus of definitions"):
        source = inputs.definitions["source"].gather(inputs.mentions["definition"])
        mentions = inputs.mentions.with_columns(source)
        labels = _genus_labels(inputs, mentions, arrows)
        scores = inputs.memo.table(
            "genus", lambda: score_mentions(mentions, labels).to_frame("genus"), mentions, labels
        )
    return mentions.with_columns(scores["genus"].round(4))


def _genus_labels(inputs: Inputs, mentions: pl.DataFrame, arrows: Future[pl.DataFrame]) -> pl.Series:
    """The thesaurus's verdicts. Where they are too few, the classifier teaches itself from agreement."""
    leading = pl.col("head") & (pl.col("place") == 1) | pl.col("alternative")
    labels = inputs.hierarchy.judge(mentions, inputs.verdicts, stated=leading)
    if labels.sum() >= 300:
        return labels
    votes = pl.concat(
        [
            mentions.filter(leading).select(*LINK, voter="source"),
            arrows.result().select(*LINK, voter=pl.lit("corpus")),
        ]
    )
    agreed = votes.group_by(LINK).agg(agreed=pl.col("voter").n_unique() >= 2).filter("agreed")
    found = mentions.join(agreed, on=LINK, how="left", maintain_order="left")
    # A leading noun that nothing confirms may still be right, so it is no example of a wrong one.
    return found.select(pl.coalesce(labels, "agreed", pl.when(~leading).then(False))).to_series()


def _first_links(inputs: Inputs, mentions: pl.DataFrame) -> pl.DataFrame:
    """The links that the second pass learns from: the thesaurus's, the clearest definitions' and people's."""
    known = inputs.hierarchy.word_ancestors
    links = pl.concat(
        [
            known.filter(
                (pl.col("distance") == 1) | (pl.col("distance") <= 3) & (pl.col("share") <= BROAD_SHARE)
            ).select(LINK),
            mentions.filter(pl.col("genus") >= 0.6).join(known, on="lemma", how="anti").select(LINK),
            inputs.verdicts.filter("accepted").select(LINK),
        ]
    )
    return links.join(inputs.verdicts.filter(~pl.col("accepted")), on=LINK, how="anti").unique().sort(LINK)


def _weights(found: pl.DataFrame, memberships: pl.DataFrame, linking: Linking, inputs: Inputs) -> Weights:
    bare = linking.senses.filter("guessed", ~pl.col("defined")).select("sense", "lemma")
    written = linking.stated.filter("written").select("sense", "hypernym", stated=True)
    examples = backing(found, memberships, bare).join(
        written, on=["sense", "hypernym"], how="left", maintain_order="left"
    )
    labels = inputs.hierarchy.judge(examples, inputs.verdicts, pl.col("stated").any().over(LINK))
    if labels.count() >= PLENTY_OF_EXAMPLES:
        return fit_weights(examples, labels, replace(USUAL, floor=TAUGHT_FLOOR))
    return fit_weights(examples, labels, weights_by_agreement(found, memberships))


def _ranked_senses(linking: Linking, found: pl.DataFrame, inputs: Inputs) -> pl.DataFrame:
    """The senses worth keeping, the most used of each word first and marked ones last."""
    uses = found.group_by(sense="target_sense").agg(chosen=pl.col("score").sum().round(2))
    best = found.group_by("sense").agg(best=pl.col("score").max())
    attested = pl.col("defined") | pl.col("synset").is_not_null() | (pl.col("frequency") > 0)
    linked = pl.col("lemma").is_in(
        pl.concat([found["hypernym"], found["lemma"], pl.Series(inputs.terms, dtype=pl.String)]).implode()
    )
    # A sense that was made for a kind of whole has no prior, and stays only if a link leads to it.
    needed = pl.col("prior").is_not_null() | pl.col("chosen").is_not_null()
    use = (
        pl.col("prior")
        + 0.7 * pl.col("synset").is_not_null()
        + 1.5 * pl.col("anchored")
        + 1.0 * (pl.col("company_fit") + 0.05).log()
        + 0.4 * (pl.col("chosen").fill_null(0) + 1).log()
        + 1.0 * pl.col("best").fill_null(0)
    )
    return (
        linking.senses.join(uses, on="sense", how="left")
        .filter(attested | linked, needed)
        .join(best, on="sense", how="left")
        .sort(
            "lemma", "marked", use.round(3), "sense", descending=[False, False, True, False], nulls_last=True
        )
        .with_columns(rank=pl.int_range(1, pl.len() + 1, dtype=pl.UInt32).over("lemma"))
        .select(SENSES.names())
        .sort("sense")
    )
