"""A chain must agree in kind with its sense's definition, and take the nearest true hypernym."""

import numpy as np
import polars as pl

from genus.build.ranker.chains import Chains
from genus.build.ranker.pool import Evidence
from genus.build.ranker.ranking import CLEAR_GENUS, provisional
from genus.build.types.ontology import NO_TYPE
from genus.build.weights import FLOOR, GUESS_FLOOR
from genus.extractors.definition_classifier import LEAST_PROPOSED

STEPS_BETWEEN = 3
ROUNDS = 8  # an objection changes the chains below it, and they are then looked at again
LEAST_AGREEMENT = 0.08  # the chance that the chain's type, or one above it that is not vague, is the sense's
LIKELY = 0.4  # the ranker saw the reading too: a link this sure, to a genus or typed synset, needs less
SURE = 0.8  # of a type, for a chain that reaches a broader one to be needlessly broad
NEARER = 0.15  # the least score of a genus that fills a gap in the thesaurus

OTHER_KIND = "it leads to another kind of thing"
TOO_BROAD = "it leads to too broad a type"
NOT_NEAREST = "the definition names a nearer hypernym"


def with_objections(links: pl.DataFrame, evidence: Evidence) -> tuple[pl.DataFrame, Chains]:
    """`links` are the thesaurus's (`attested`) and then the ranker's, the best first. Adds each one's
    `objection`, or null."""
    types, senses = evidence.types, evidence.senses
    own, target = links["sense"].to_numpy(), links["target_sense"].to_numpy()
    likely, sure = types.likely[own], types.narrowest(SURE)[own]
    listed = senses["synset_type"].fill_null(NO_TYPE).to_numpy()[own]
    attested, anchored = links["attested"].to_numpy(), senses["type"].to_numpy()[own]
    typed_target = senses["synset_type"].gather(target).is_not_null()
    clear_genus = (links["genus"] >= CLEAR_GENUS).fill_null(False) & typed_target.any()
    trusted = (links["score"] >= LIKELY) & (typed_target | clear_genus)
    least_agreement = np.where(trusted, LEAST_AGREEMENT / 10, LEAST_AGREEMENT)
    floor = pl.when(pl.col("genus") >= LEAST_PROPOSED).then(FLOOR).otherwise(GUESS_FLOOR)
    links = links.with_columns(objection=pl.lit(None, pl.String))

    def reaches(lower: np.ndarray, upper: np.ndarray) -> np.ndarray:
        return np.asarray(types.descent[lower, upper] & (lower != NO_TYPE) | (upper == NO_TYPE))

    for _ in range(ROUNDS):
        standing = links.filter(
            pl.col("objection").is_null(), pl.col("attested") | (pl.col("score") >= floor)
        )
        chains = provisional(standing, evidence)
        reached = chains.type[target]
        agreement = types.with_types(own, reached)
        vague = types.vague[reached] | (reached == NO_TYPE)
        broader = ~reaches(reached, sure) & reaches(sure, reached) | vague & ~types.vague[likely] & (
            likely != NO_TYPE
        )
        other = np.maximum(agreement["true"], agreement["broader"]) < least_agreement
        # A thesaurus is overruled only by its own ILIs, and an anchor's noun must lie above its type.
        broader = np.where(attested, ~reaches(reached, listed) & reaches(listed, reached), broader)
        other = np.where(attested, ~reaches(reached, listed) & ~broader, other)
        is_anchor = anchored != NO_TYPE
        broader &= ~is_anchor
        other = np.where(is_anchor, ~reaches(anchored, reached) | (reached == NO_TYPE), other)
        users_own = senses["own_anchor"].to_numpy()[chains.top[target]]
        objection = (
            pl.when(pl.Series(other & ~users_own)).then(pl.lit(OTHER_KIND))
            .when(pl.Series(broader & ~users_own)).then(pl.lit(TOO_BROAD))
        )  # fmt: skip
        links = links.with_columns(objection=objection)
        links = _with_nearer(links, chains, senses["concept"].to_numpy())
    return links, chains


def _with_nearer(links: pl.DataFrame, chains: Chains, concept: np.ndarray) -> pl.DataFrame:
    """A thesaurus's link that passes over a synset with no word gives way to a genus that lies between."""
    best = links.filter(~pl.col("attested"), pl.col("objection").is_null()).unique("sense", keep="first")
    genera = best.filter(
        pl.col("score") >= NEARER, pl.col("genus") >= CLEAR_GENUS, pl.col("target_match").is_null()
    )
    at, above = genera["target_sense"].to_numpy(), []
    for _ in range(STEPS_BETWEEN):
        at = chains.parent[at]
        above.append(genera.select("sense", concept=concept[at], nearer=True))
    found = links.with_columns(concept=concept[links["target_sense"]])
    found = found.join(pl.concat(above).unique(), on=["sense", "concept"], how="left", maintain_order="left")
    passed_over = pl.when(pl.col("nearer") & (pl.col("distance") > 1)).then(pl.lit(NOT_NEAREST))
    return found.with_columns(objection=pl.coalesce("objection", passed_over)).drop("nearer", "concept")
