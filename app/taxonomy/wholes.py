"""A part of a plant is a Plant Part, and a group of animals an Animal Group."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from genus.loader.corpus.shard import Tag
from genus.loader.records import Ontology
from genus.taxonomy.ontology import lineages, plain

GENERAL = ("part", "group")  # the types whose subtypes are named after a whole
ALSO_NAMED = {"animate part": "body part", "material part": "artifact part"}
REACH = 6  # tokens from the genus to its whole
_USE = ["sense", "hypernym"]


class Wholes:
    """Knows the nouns that anchor both a general type and, in other senses, its subtypes."""

    def __init__(self, senses: pl.DataFrame, ontology: Ontology) -> None:
        anchors = senses.filter("anchored").select("type", hypernym="lemma", narrower="sense")
        self.senses = (
            anchors.select("hypernym", general="type", target_sense="narrower")
            .join(_subtypes(ontology), on="general")
            .join(anchors, on=["hypernym", "type"])
            .sort("narrower")
            .unique(["target_sense", "whole_type"], keep="first")
        )

    def named(self, stated: pl.DataFrame, mentions: pl.DataFrame) -> pl.DataFrame:
        """`sense`, `hypernym` and `whole`: the noun that follows such a genus and a preposition."""
        heads = stated.join(self.senses, on="hypernym", how="semi")
        heads = heads.filter((pl.col("after1_tag") == Tag.ADP) | pl.col("joint"))
        nouns = mentions.filter("head", ~pl.col("alternative")).select("definition", whole="hypernym", to="at")
        return (
            heads.join(nouns, on="definition")
            .filter(pl.col("to").is_between(pl.col("end") + 2, pl.col("end") + REACH))
            .sort(*_USE, "to", "whole")
            .unique(_USE, keep="first", maintain_order=True)
            .select(*_USE, "whole")
        )

    def narrowed(self, links: pl.DataFrame, wholes: pl.DataFrame, types: NDArray[np.int64]) -> pl.DataFrame:
        """`links`, with the narrower sense wherever the `whole_sense` of `wholes` has a fitting type."""
        typed = wholes.select(*_USE, whole_type=types[wholes["whole_sense"].to_numpy()])
        narrower = self.senses.select("target_sense", "whole_type", "narrower")
        found = links.join(typed, on=_USE, how="left", maintain_order="left")
        found = found.join(narrower, on=["target_sense", "whole_type"], how="left", maintain_order="left")
        return found.with_columns(target_sense=pl.coalesce("narrower", "target_sense")).select(links.columns)


def _subtypes(ontology: Ontology) -> pl.DataFrame:
    """`general`, `whole_type` and the `type` of a part or group of such a whole."""
    names, rows = [plain(name) for name in ontology.types], []
    for general in set(GENERAL) & set(names):
        for line in lineages(ontology):
            wanted = (f"{names[up].removesuffix(f' {general}')} {general}" for up in line)
            known = (name for name in (ALSO_NAMED.get(name, name) for name in wanted) if name in names)
            if found := next(known, None):
                rows.append((names.index(general), line[0], names.index(found)))
    return pl.DataFrame(rows, dict.fromkeys(["general", "whole_type", "type"], int), orient="row")
