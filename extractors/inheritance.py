"""A sense inherits the hypernym of those that are defined like it, and a word that of those used like it."""

import numpy as np
import polars as pl

from genus.extractors.algebra import Matrix, as_table, matrix, shares
from genus.extractors.protocol import Materials
from genus.extractors.results import best_candidates

LEAST_SHARE = 0.1
DOUBT = 0.1  # in weight: a few distant neighbours say little
SHOWN_NEIGHBOURS = 4


def extract(materials: Materials) -> pl.DataFrame:
    """A score is the share of the neighbours that have the hypernym."""
    found = pl.concat([_defined_alike(materials), _used_alike(materials)], how="diagonal")
    return found.with_columns(source=pl.lit("similar words"))


def _defined_alike(materials: Materials) -> pl.DataFrame:
    lemmas = materials.senses["lemma"]
    found = _votes(materials.neighbours, materials.parents, lemmas, lemmas, "defined like")
    return best_candidates(found.rename({"row": "sense", "column": "target_sense"}), of="sense", most=2)


def _used_alike(materials: Materials) -> pl.DataFrame:
    space = materials.space
    links = materials.links.filter(pl.col("lemma").is_in(space.lemmas.implode()))
    hypernyms, columns = np.unique(links["hypernym"].to_numpy(), return_inverse=True)
    linked = matrix(space.rows(links["lemma"]), columns, 1, (len(space.vectors), len(hypernyms)))
    linked_neighbours = Matrix(space.alike.multiply(linked.getnnz(axis=1)[None] > 0))
    voters = shares(linked_neighbours, DOUBT)
    found = _votes(voters, linked, space.lemmas, pl.Series(hypernyms.tolist(), dtype=pl.String), "used like")
    return best_candidates(found.drop("row", "column"))


def _votes(voters: Matrix, links: Matrix, lemmas: pl.Series, hypernyms: pl.Series, verb: str) -> pl.DataFrame:
    """Each `row` with the `column` of a hypernym that its voters have, and the weightiest of those."""
    ballots = as_table(voters, "row", "voter", "weight").join(
        as_table(links, "voter", "column", "link"), on="voter"
    )
    ballots = ballots.with_columns(
        score=pl.col("weight").cast(pl.Float64).sum().over("row", "column").round(4)
    )
    ballots = ballots.filter(pl.col("score") >= LEAST_SHARE).sort(-pl.col("weight"), "voter")
    found = (
        ballots.with_columns(name=lemmas.gather(ballots["voter"]))
        .group_by("row", "column", "score")
        .agg(pl.col("name").head(SHOWN_NEIGHBOURS))
        .sort("row", "column")
    )
    return found.with_columns(
        lemma=lemmas.gather(found["row"]),
        hypernym=hypernyms.gather(found["column"]),
        evidence=f"{verb} " + pl.col("name").list.unique(maintain_order=True).list.join(", "),
    ).drop("name")
