"""The stages of a load, in order: from a language's sources to its draft."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import polars as pl
from threadpoolctl import threadpool_limits

from genus.build.candidates import as_candidates, candidates_and_readings
from genus.build.draft import CANDIDATES, DEFINITIONS, MEMBERSHIPS, SENSES, SYNSETS, Draft
from genus.build.genus import LINK, find_genus, first_links
from genus.build.inputs import Inputs, read_inputs
from genus.build.paper import paper_draft
from genus.build.ranker.pool import Evidence
from genus.build.ranker.ranking import rank_links
from genus.build.reading import read_descriptions
from genus.build.senses.concepts import gather_concepts
from genus.build.senses.inventory import gather_senses
from genus.build.senses.usage import estimate_usage, in_order
from genus.build.sources import Sources
from genus.build.terms import only_terms
from genus.build.thesaurus import LARGE_THESAURUS
from genus.build.types.anchors import find_anchors
from genus.build.weights import weights_for
from genus.extractors.counting.vectors import WordSpace
from genus.extractors.protocol import Extractor, Materials
from genus.extractors.registry import EXTRACTORS
from genus.loader.workers import Workers
from genus.models.encoder import Encoder
from genus.models.pretrained import encoder_for
from genus.models.shipped import Models


def build_draft(sources: Sources, cache: Path, scheduler: str | None = None) -> Draft:
    with Workers(scheduler) as workers:
        inputs = read_inputs(sources, cache, workers)
    models = Models(encoder_for(inputs.lang))
    genus_last = inputs.language.data("definitions").get("genus") == "last"
    encoder = Encoder(models.encoder, cache / "vectors", genus_last)
    with threadpool_limits(1, "blas"):  # its threads would change the rounding; the stages have their own
        if sources.method == "paper":
            draft = paper_draft(inputs, encoder, models)
        else:
            draft = weigh_evidence(gather_evidence(inputs, encoder, models), models)
        return only_terms(draft, inputs) if inputs.terms else draft


def gather_evidence(
    inputs: Inputs, encoder: Encoder, models: Models, extractors: Mapping[str, Extractor] = EXTRACTORS
) -> Evidence:
    # 1. The definition names a genus; the encoder says what kind of thing it describes.
    mentions = find_genus(inputs)
    links = first_links(inputs, mentions)
    descriptions = read_descriptions(inputs, mentions, encoder, models.network)
    mentions = mentions.filter(pl.col("definition") < len(inputs.definitions))

    # 2. Definitions and synsets become ranked senses, some of which name the semantic types.
    inventory = gather_senses(inputs, mentions, descriptions, models)
    mentions = mentions.with_columns(sense=inventory.sense_of_definition.gather(mentions["definition"]))
    space = WordSpace(inputs.counts)
    inventory = estimate_usage(inputs, inventory, mentions, descriptions, space, models)
    senses = find_anchors(inputs, inventory.senses, inventory.readings, descriptions)
    inventory = replace(inventory, senses=in_order(senses))
    del descriptions
    concepts = gather_concepts(inputs.hierarchy, inventory, models.network)

    # 3. Each extractor proposes hypernyms or clusters.
    sure = links.join(inputs.hierarchy.word_ancestors, on=LINK, how="semi", maintain_order="left")
    materials = Materials(
        nouns=inventory.senses["lemma"].unique().sort(),
        compound_head=inputs.compound_head,
        senses=inventory.senses,
        definitions=inputs.definitions,
        mentions=mentions,
        counts=inputs.counts,
        space=space,
        links=links,
        sure_links=sure if sure["lemma"].n_unique() >= LARGE_THESAURUS else None,
        neighbours=concepts.neighbours,
        parents=concepts.parents,
    )
    pairs, memberships = [CANDIDATES.to_frame()], [MEMBERSHIPS.to_frame()]
    for name, extract in extractors.items():
        if "cluster" in (found := extract(materials)).columns:
            memberships.append(found.with_columns(algorithm=pl.lit(name)).select(MEMBERSHIPS.names()))
        else:
            pairs.append(as_candidates(found, name))
    return Evidence(inputs, inventory, concepts, mentions, space, pl.concat(pairs), pl.concat(memberships))


def weigh_evidence(evidence: Evidence, models: Models) -> Draft:
    # 4. The ranker scores each sense's possible hypernyms. Those of another kind get an objection.
    ranked, evidence = rank_links(evidence, models)
    candidates, readings = candidates_and_readings(evidence, ranked, models)

    # 5. The draft is what the graph gets. Cypher will choose among its candidates.
    inputs, senses = evidence.inputs, _senses_worth_keeping(evidence, candidates)
    definitions = inputs.definitions.with_columns(sense=evidence.inventory.sense_of_definition)
    synsets = senses.select("sense", "synset").join(
        inputs.hierarchy.synsets, on="synset", maintain_order="left"
    )
    return Draft(
        inputs.lang,
        words=senses.select("lemma", "frequency").unique().sort("lemma"),
        senses=senses.select(SENSES.names()),
        definitions=definitions.select(DEFINITIONS.names()),
        candidates=candidates.join(senses, on="lemma", how="semi", maintain_order="left"),
        memberships=evidence.memberships,
        anchors=senses.filter("anchored").select("sense", type="type_name"),
        weights=weights_for(evidence.pairs["algorithm"].unique(), evidence.memberships["algorithm"].unique()),
        synsets=synsets.select(SYNSETS.names()),
        readings=readings.join(senses, on="sense", how="semi", maintain_order="left"),
    )


def _senses_worth_keeping(evidence: Evidence, candidates: pl.DataFrame) -> pl.DataFrame:
    """A word that a definition only mentions is kept if it is proposed as a hypernym."""
    wanted = pl.concat([candidates["hypernym"], pl.Series(evidence.inputs.terms, dtype=pl.String)])
    attested = ~pl.col("bare") | (pl.col("frequency") > 0) | pl.col("anchored")
    return evidence.senses.filter(attested | pl.col("lemma").is_in(wanted.implode()))
