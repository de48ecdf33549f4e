"""What is known of each link in the pool. No feature is a word, so the ranker suits any language."""

from functools import cached_property

import numpy as np
import polars as pl

from genus.build.ranker.pool import USE, Evidence
from genus.build.weights import WORD_ALGORITHMS
from genus.extractors.algebra import Matrix, cells, matrix, paired_dot
from genus.models.vectors import Packed, dots, mean_rows

LEAST_TELLING = 1_000  # senses; that a smaller thesaurus lacks a word says nothing of the word
OF_MENTION = (
    *("genus", "genus_lead", "word_genus", "definitions_naming", "by_rule", "alternative", "joint", "alone"),
    *("written", "nested", "empty", "head", "place", "clause", "clause_at", "length", "before_preposition"),
)


class LinkFeatures:
    def __init__(self, evidence: Evidence) -> None:
        self.evidence, self.readings, self.concepts = evidence, evidence.inventory.readings, evidence.concepts

    def describe(self, pool: pl.DataFrame) -> pl.DataFrame:
        """`pool` must hold all the links of each of its senses."""
        evidence, own, target = self.evidence, pool["sense"], pool["target_sense"]
        described = pl.concat([pool, self._of_senses[own], self._of_targets[target]], how="horizontal")
        described = described.join(self._of_mentions, on=USE, how="left", maintain_order="left")
        for of_words in (evidence.heads, self._of_words, self._reversed):
            described = described.join(of_words, on=["lemma", "hypernym"], how="left", maintain_order="left")
        described = described.with_columns(
            **self._by_encoder(pool),
            **evidence.types.with_rows(own, target),
            **self._by_thesaurus(described),
            corpus_cosine=evidence.space.similarity(pool["lemma"], pool["hypernym"]),
            same_stem=pl.col("lemma").str.head(4) == pl.col("hypernym").str.head(4),
            generality=pl.col("target_uses") - pl.col("own_uses"),
        )
        among_all = pl.col(
            "fit", "meaning_cosine", "hyponym_cosine", "children_cosine", "parent_votes", "type_below"
        )
        among_senses = pl.col(
            "fit",
            "meaning_cosine",
            "type_below",
            "target_usage",
            "under_votes",
            "target_share",
            "children_cosine",
        )
        return described.with_columns(
            (among_all - among_all.max().over("sense")).name.suffix("_lead"),
            (among_senses - among_senses.max().over(USE)).name.suffix("_lead_in_word"),
            best_named_fit=pl.col("fit").filter(pl.col("genus") > 0.3).max().over("sense"),
            has_head=pl.col("closed").not_().any().over("sense"),
        )

    def _by_encoder(self, pool: pl.DataFrame) -> dict[str, np.ndarray]:
        read, own, target = self.readings, pool["sense"], pool["target_sense"]
        return {
            "fit": self.evidence.fit(pool),
            "reverse_fit": dots(read.hypernym, read.hyponym, own, target),
            "hyponym_cosine": dots(read.hyponym, read.hyponym, own, target),
            "meaning_cosine": dots(read.meaning, read.meaning, own, target),
            "headword_cosine": dots(read.headword, read.headword, own, target),
        }

    def _by_thesaurus(self, links: pl.DataFrame) -> dict[str, np.ndarray]:
        """How the nearest synsets, and those that the definition names, stand to the hypernym."""
        own, concept = links["sense"].to_numpy(), links["concept"].to_numpy()
        senses, rows = np.unique(own, return_inverse=True)
        neighbours = self.concepts.neighbours[senses]
        likely = links["genus"].fill_null(0)
        named = matrix(rows, concept, likely, neighbours.shape)
        named.eliminate_zeros()
        under = Matrix(neighbours @ self._above)
        children, places = self._children
        found = {
            "parent_votes": cells(Matrix(neighbours @ self.concepts.parents), rows, concept),
            "under_votes": cells(under, rows, concept),
            "neighbour_share": cells(neighbours, rows, concept),
            "beside_votes": paired_dot(under, self.concepts.parents, rows, concept),
            "above_genus": cells(Matrix(named @ self._above), rows, concept),
            "below_genus": paired_dot(named, self._above, rows, concept),
            "children_cosine": dots(self.readings.hyponym, children[0], own, places[concept]),
            "children_meaning": dots(self.readings.meaning, children[1], own, places[concept]),
        }
        in_thesaurus = self.evidence.senses["placed"].is_not_null().to_numpy()[concept]
        return {name: np.where(in_thesaurus, values, np.float32("nan")) for name, values in found.items()}

    @cached_property
    def _above(self) -> Matrix:
        return Matrix(self.concepts.ancestors.sign())

    @cached_property
    def _children(self) -> tuple[list[Packed], np.ndarray]:
        """The mean vectors of each parent's children, and each concept's row among them (0 has none)."""
        parents = np.unique(self.concepts.links["parent"])
        places = np.zeros(len(self.readings), np.int64)
        places[parents] = 1 + np.arange(len(parents))
        links = self.concepts.links
        weights = matrix(places[links["parent"]], links["concept"], 1, (len(parents) + 1, len(places)))
        return [mean_rows(weights, part) for part in (self.readings.hyponym, self.readings.meaning)], places

    @cached_property
    def _of_mentions(self) -> pl.DataFrame:
        return self.evidence.stated.select(*USE, *OF_MENTION)

    @cached_property
    def _reversed(self) -> pl.DataFrame:
        """Two words that define each other are synonyms."""
        return self.evidence.stated.group_by(lemma="hypernym", hypernym="lemma").agg(
            mutual=pl.col("genus").max()
        )

    @cached_property
    def _of_words(self) -> pl.DataFrame:
        pairs = self.evidence.pairs.filter(pl.col("sense").is_null())
        scores = (
            pl.col("score").filter(pl.col("algorithm") == name).max().alias(name) for name in WORD_ALGORITHMS
        )
        return pairs.group_by("lemma", "hypernym").agg(scores)

    @cached_property
    def _of_senses(self) -> pl.DataFrame:
        best = self.evidence.stated.group_by("sense").agg(
            best_genus=pl.col("genus").max(), only_synonyms=pl.col("alone").all()
        )
        return self.evidence.senses.join(best, on="sense", how="left", maintain_order="left").select(
            *("defined", "best_genus", "only_synonyms"),
            own_uses=pl.col("genus_uses").log1p(),
            own_words=pl.col("lemma").str.count_matches(" "),
            own_senses=pl.len().over("lemma"),
            closeness=self.concepts.closeness,
            type_chance=self.readings.types.max(axis=1) / np.iinfo(np.int16).max,
        )

    @cached_property
    def _of_targets(self) -> pl.DataFrame:
        hierarchy, concept = self.evidence.inputs.hierarchy, self.concepts.of_sense.to_numpy()
        placed = pl.col("placed").is_not_null()
        return self.evidence.senses.select(
            pl.col("usage", "rank", "marked", "defined", "bare", "match", "anchored").name.prefix("target_"),
            target_uses=pl.col("genus_uses").log1p(),
            target_senses=pl.len().over("lemma"),
            target_words=pl.col("lemma").str.count_matches(" "),
            target_frequency=pl.when(pl.col("frequency").sum() > 0).then(
                pl.col("frequency") / pl.col("frequency").sum()
            ),
            target_share=pl.when(placed).then(
                hierarchy.share_below(pl.lit(self._above.getnnz(axis=0)[concept]))
            ),
            target_children=pl.when(placed).then(self.concepts.parents.getnnz(axis=0)[concept]),
            word_in_thesaurus=pl.when(placed.sum() >= LEAST_TELLING).then(placed.any().over("lemma")),
        )
