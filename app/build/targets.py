"""Choose the sense that a hypernym has in each use."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from genus.build.kinds import Kinds
from genus.build.senses import Inventory
from genus.build.sketch import NOWHERE, Sketch
from genus.build.usage import WordSpace
from genus.extractors.algebra import Matrix, cells, paired_dense_dot, paired_dot
from genus.extractors.classes import Classes

MOST_TARGETS = 7  # the senses of a hypernym that are considered


@dataclass(frozen=True)
class Context:
    """What a first pass has learned."""

    sketch: Sketch
    kinds: Kinds
    space: WordSpace
    type_nouns: pl.DataFrame  # type, lemma: the first noun that names it
    classes: Classes  # of definitions, under the concepts that the thesaurus or the first pass gives them
    votes: Matrix  # senses by concepts: the share of a sense's neighbours that lie under each concept


def target_priors(inventory: Inventory, prior: pl.Series, anchored: pl.Series) -> pl.DataFrame:
    """The likeliest senses of each noun in the role of a hypernym: `hypernym`, `target_sense`, `odds`."""
    names_type = 3.0 * anchored.cast(pl.Float64)
    placed = pl.col("synset").is_not_null() + 1.0 * (pl.col("size") > 0) + 0.5 * (pl.col("size") + 1).log()
    odds = 0.8 * prior + names_type + pl.max_horizontal(placed, names_type)
    return (
        inventory.senses.select(hypernym="lemma", target_sense="sense", odds=odds.round(4))
        .sort("hypernym", "odds", "target_sense", descending=[False, True, False])
        .filter(pl.int_range(pl.len()).over("hypernym") < MOST_TARGETS)
    )


def choose_targets(
    uses: pl.DataFrame, priors: pl.DataFrame, inventory: Inventory, context: Context | None = None
) -> pl.DataFrame:
    """For each distinct `sense` and `hypernym` of `uses`: `target_sense` and its `target_chance`.

    A use leans towards the sense that the same hypernym has in its other uses, weighed by their `score`.
    """
    options = (
        uses.group_by("sense", "hypernym")
        .agg(pl.col("score").max())
        .join(priors, on="hypernym")
        .sort("sense", "hypernym", "target_sense")
        .with_columns(use=pl.struct("sense", "hypernym").rle_id())
    )
    senses, targets = options["sense"].to_numpy(), options["target_sense"].to_numpy()
    use, score = options["use"].to_numpy(), options["score"].to_numpy()
    evidence = 5.0 * paired_dot(inventory.vectors, inventory.vectors, senses, targets)
    evidence += 6.0 * paired_dense_dot(inventory.meanings, inventory.meanings, senses, targets)
    # A short, general gloss is like most uses, and so proves little.
    evidence -= 0.7 * (np.bincount(targets, evidence) / (np.bincount(targets) + 10))[targets]
    # A sense with no definition is taken to be as alike as the hypernym's other senses.
    defined = inventory.senses["defined"].to_numpy()[targets]
    evidence = np.where(
        defined, evidence, (np.bincount(use, evidence) / np.bincount(use, defined).clip(1))[use]
    )
    if context:
        concepts = inventory.senses["concept"].to_numpy()[targets]
        evidence += 0.8 * np.log(context.kinds.fit(senses, targets, context.sketch) + 0.02)
        evidence += 1.0 * np.sqrt(cells(context.votes, senses, concepts))
        evidence += 2.0 * context.classes.likeness(senses, concepts)
        evidence += 0.7 * np.log(context.sketch.type_chance[targets] + 0.3)
        evidence += 3.0 * _likeness_to_parent(inventory, context, senses, targets)
    odds = 0.5 * options["odds"].to_numpy() + evidence

    def chances(log_odds: np.ndarray) -> np.ndarray:
        weights = np.exp(np.clip(log_odds, -30, 30))
        return np.asarray(weights / np.bincount(use, weights)[use])

    # Pool the evidence alone, so that a wrong prior does not confirm itself.
    taken = score * chances(0.3 * options["odds"].to_numpy() + evidence)
    elsewhere = np.bincount(targets, taken)[targets] - taken
    options = options.with_columns(target_chance=chances(odds + 0.3 * np.log(elsewhere + 1)).round(4))
    best = options.sort("use", "target_chance", descending=[False, True], maintain_order=True)
    return best.filter(pl.col("use").is_first_distinct()).select(
        "sense", "hypernym", "target_sense", "target_chance"
    )


def _likeness_to_parent(
    inventory: Inventory, context: Context, senses: np.ndarray, targets: np.ndarray
) -> np.ndarray:
    """Whether the corpus uses the word like the target's own hypernym: addiction like a state."""
    space, parents, lemmas = context.space, context.sketch.parent, inventory.senses["lemma"]
    named = inventory.senses["type"].replace_strict(*context.type_nouns, default=None, return_dtype=pl.String)
    above = named.fill_null(lemmas.gather(np.where(parents == NOWHERE, np.arange(len(parents)), parents)))
    rows, rows_above = space.rows(lemmas).to_numpy()[senses], space.rows(above).to_numpy()[targets]
    likeness, seen = np.zeros(len(senses)), rows < len(space.lemmas)
    likeness[seen] = paired_dense_dot(space.vectors, space.vectors, rows[seen], rows_above[seen])
    return likeness
