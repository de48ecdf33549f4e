"""How far a genus can be trusted, even one that the thesaurus lacks."""

import polars as pl

from genus.build.thesaurus import Hierarchy
from genus.extractors.learning import FOLDS, folds_of

LEAST_GENUS = 0.4
DOUBT = 2  # words


def genus_coherence(links: pl.DataFrame, stated: pl.DataFrame, hierarchy: Hierarchy) -> pl.DataFrame:
    """For each link: how many words of the thesaurus are defined with its `hypernym` (`users`), and the share
    of them in the one branch that fits them best (`coherence`). The link's own fold of words is left out."""
    users = stated.filter(pl.col("genus") >= LEAST_GENUS).select("lemma", "hypernym").unique()
    users = users.join(hierarchy.members, on="lemma", how="semi")
    users = users.with_columns(fold=folds_of(users["lemma"]))
    above = hierarchy.members.join(hierarchy.closure, on="synset").select("lemma", "ancestor").unique()
    above = users.join(above.with_columns(size=pl.len().over("ancestor")), on="lemma")
    found = []
    for fold in range(FOLDS):
        others = pl.col("fold") != fold
        branches = above.filter(others).group_by("hypernym", "ancestor", "size").len("inside")
        found.append(
            branches.sort((pl.col("inside") - 1) / (pl.col("size") + 20).pow(0.4), "ancestor")
            .unique("hypernym", keep="last")
            .join(users.filter(others).group_by("hypernym").len("users"), on="hypernym")
            .select(
                "hypernym", "users", coherence=(pl.col("inside") - 1) / (pl.col("users") + DOUBT), fold=fold
            )
        )
    asked = links.select("hypernym", fold=folds_of(links["lemma"]))
    return asked.join(
        pl.concat(found).cast({"fold": pl.Int64}), on=["hypernym", "fold"], how="left", maintain_order="left"
    ).select("users", "coherence")
