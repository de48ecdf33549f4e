"""A part of a plant is a Plant Part, and a group of animals an Animal Group."""

from collections.abc import Callable

import polars as pl

from genus.build.ontology import lineages, plain
from genus.loader.corpus.shard import Tag
from genus.loader.records import Ontology

GENERAL = ("part", "group")  # the types whose subtypes are named after a whole
ALSO_NAMED = {"animate part": "body part", "material part": "artifact part"}
REACH = 6  # tokens from the genus to its whole
_USE = ["sense", "hypernym"]


def typed_by_wholes(
    pool: pl.DataFrame,
    senses: pl.DataFrame,
    stated: pl.DataFrame,
    mentions: pl.DataFrame,
    types_of: Callable[[pl.DataFrame], pl.DataFrame],
    ontology: Ontology,
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The pool and the senses, with links to a general noun led to its sense that anchors the subtype.

    `types_of` gives the `whole_type` for each `sense` and the `hypernym` that it mentions."""
    subtypes = _subtypes(ontology)
    links = pool.select(*_USE, general=senses["type"].gather(pool["target_sense"]))
    links = _with_wholes(links.join(subtypes, on="general", how="semi"), stated, mentions)
    wholes = types_of(links.select("sense", hypernym="whole")).rename({"hypernym": "whole"})
    links = links.join(wholes, on=["sense", "whole"]).join(subtypes, on=["general", "whole_type"])
    senses = _with_anchors(senses, links.select("type", lemma="hypernym"), ontology)
    anchors = senses.filter("anchored").group_by("type", hypernym="lemma").agg(narrower=pl.col("sense").min())
    links = links.join(anchors, on=["hypernym", "type"]).select(*_USE, "narrower")
    pool = pool.join(links, on=_USE, how="left", maintain_order="left")
    return pool.with_columns(target_sense=pl.coalesce("narrower", "target_sense")).drop("narrower"), senses


def _with_wholes(links: pl.DataFrame, stated: pl.DataFrame, mentions: pl.DataFrame) -> pl.DataFrame:
    """Add `whole`: the noun that follows the genus and a preposition."""
    heads = stated.filter((pl.col("after1_tag") == Tag.ADP) | pl.col("joint"))
    nouns = mentions.filter("head", ~pl.col("alternative")).select("definition", whole="hypernym", to="at")
    return (
        links.join(heads.select(*_USE, "definition", "end"), on=_USE)
        .join(nouns, on="definition")
        .filter(pl.col("to").is_between(pl.col("end") + 2, pl.col("end") + REACH))
        .sort(*_USE, "to", "whole")
        .unique(_USE, keep="first", maintain_order=True)
    )


def _with_anchors(senses: pl.DataFrame, wanted: pl.DataFrame, ontology: Ontology) -> pl.DataFrame:
    """A new sense, without a definition, for each `lemma` and `type` that has none."""
    new = wanted.unique().join(senses, on=["lemma", "type"], how="anti").sort("lemma", "type")
    names = pl.Series(ontology.types).gather(new["type"])
    new = new.with_row_index("sense", len(senses)).with_columns(
        **dict.fromkeys(["defined", "guessed", "marked"], False),
        anchored=True,
        gloss=pl.lit(""),
        labels=pl.lit([], pl.List(pl.String)),
        keys=pl.concat_list(pl.format("anchor:{}:{}", "lemma", pl.lit(names))),
    )
    new = new.join(senses.select("lemma", "frequency").unique(), on="lemma", maintain_order="left")
    return pl.concat([senses, new], how="diagonal_relaxed")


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
