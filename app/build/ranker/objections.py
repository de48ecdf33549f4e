"""A chain must agree in kind with its sense's definition, and take the nearest true hypernym."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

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

Mask = NDArray[np.bool_]
Types = NDArray[np.int64]


def with_objections(links: pl.DataFrame, evidence: Evidence) -> pl.DataFrame:
    """`links` are the thesaurus's (`attested`) and then the ranker's, the best first. Adds each one's
    `objection`, or null. Nothing is held against a chain that ends at one of the user's own anchors."""
    senses, target = evidence.senses, links["target_sense"].to_numpy()
    floor = pl.when(pl.col("genus") >= LEAST_PROPOSED).then(FLOOR).otherwise(GUESS_FLOOR)
    standing = pl.col("objection").is_null() & (pl.col("attested") | (pl.col("score") >= floor))
    check = KindCheck(links, evidence)
    links = links.with_columns(objection=pl.lit(None, pl.String))
    for _ in range(ROUNDS):
        chains = provisional(links.filter(standing), evidence)
        other_kind, too_broad = map(pl.Series, check.faults(chains.type[target]))
        objection = (
            pl.when(senses["own_anchor"].gather(chains.top[target])).then(None)
            .when(other_kind).then(pl.lit(OTHER_KIND))
            .when(too_broad).then(pl.lit(TOO_BROAD))
        )  # fmt: skip
        links = _with_nearer(links.with_columns(objection=objection), chains, senses["concept"].to_numpy())
    return links


class KindCheck:
    """Compares the type that each link reaches with what is known of its sense."""

    def __init__(self, links: pl.DataFrame, evidence: Evidence) -> None:
        senses, self.types, self.own = evidence.senses, evidence.types, links["sense"].to_numpy()
        self.likely, self.sure = self.types.likely[self.own], self.types.narrowest(SURE)[self.own]
        self.by_ili = senses["synset_type"].fill_null(NO_TYPE).to_numpy()[self.own]
        self.attested, self.anchored = links["attested"].to_numpy(), senses["type"].to_numpy()[self.own]
        typed_target = senses["synset_type"].gather(links["target_sense"]).is_not_null()
        clear_genus = (links["genus"] >= CLEAR_GENUS).fill_null(False) & typed_target.any()
        trusted = (links["score"] >= LIKELY) & (typed_target | clear_genus)
        self.least_agreement = np.where(trusted, LEAST_AGREEMENT / 10, LEAST_AGREEMENT)

    def faults(self, reached: Types) -> tuple[Mask, Mask]:
        """Whether each link leads to another kind of thing, and whether to too broad a type."""
        faults = np.where(self.attested, self._against_ili(reached), self._against_reading(reached))
        not_above_anchor = ~self._within(self.anchored, reached) | (reached == NO_TYPE)
        of_anchor = not_above_anchor, np.zeros_like(not_above_anchor)
        other_kind, too_broad = np.where(self.anchored != NO_TYPE, of_anchor, faults)
        return other_kind, too_broad

    def _against_reading(self, reached: Types) -> tuple[Mask, Mask]:
        agreement, vague = self.types.with_types(self.own, reached), self.types.vague
        other_kind = np.maximum(agreement["true"], agreement["broader"]) < self.least_agreement
        needlessly_vague = (
            (vague[reached] | (reached == NO_TYPE)) & ~vague[self.likely] & (self.likely != NO_TYPE)
        )
        return other_kind, needlessly_vague | self._above(reached, self.sure)

    def _against_ili(self, reached: Types) -> tuple[Mask, Mask]:
        """A thesaurus is overruled only by its own ILIs."""
        too_broad = self._above(reached, self.by_ili)
        return ~self._within(reached, self.by_ili) & ~too_broad, too_broad

    def _within(self, lower: Types, upper: Types) -> Mask:
        return np.asarray(self.types.descent[lower, upper] & (lower != NO_TYPE) | (upper == NO_TYPE))

    def _above(self, upper: Types, lower: Types) -> Mask:
        return self._within(lower, upper) & ~self._within(upper, lower)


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
