"""What the whole English thesaurus says of a scenario's examples. A null label teaches nothing."""

import numpy as np
import polars as pl
from sklearn.linear_model import LogisticRegression

from genus.build.inputs import Inputs
from genus.build.ranker.pool import LINK, USE, Evidence
from genus.build.thesaurus import BROAD_SHARE, TOP_SHARE
from genus.build.types.mapping import listed_synsets, synset_types
from genus.build.types.ontology import families
from training.scenarios import TO_LINK, TO_MATCH, lot

COMMON = 30  # uses in the corpus; the thesaurus's order of a rarer word's senses rests on no counts

# What a hypernym is worth, beside the parent's 1. A lexicographer keeps to the definition's own word.
WORTH = {"named": 0.7, "grandparent": 0.3, "ancestor": 0.15, "named, of the right kind": 0.2}
# The hypernyms that can be checked here are all real nouns of the thesaurus. In a user's project, many of
# those that nothing describes, or that the thesaurus lacks, are not. This much of their label is left.
UNDEFINED, UNLISTED = 0.6, 0.85
LIKE_SENSE = 0.5
THESAURUS_SHARE = 0.7  # of its wordnet's nouns


class Answers:
    """`matches` has each definition's `key` with each `synset` of its word, and whether it is the `same`."""

    def __init__(self, full: Inputs, matches: pl.DataFrame) -> None:
        self.hierarchy, self.ontology = full.hierarchy, full.ontology
        glosses = self.hierarchy.synsets.select("synset", key=pl.format("gloss:{}", "synset"))
        self.matches = matches
        self.synset_of = pl.concat([matches.filter("same").select("synset", "key"), glosses])
        types = synset_types(self.hierarchy, self.ontology)
        self.types = types.with_columns(family=pl.Series(families(self.ontology)).gather(types["type"]))
        self.frequencies = full.counts.nouns

    def of_synsets(self, options: pl.DataFrame, inputs: Inputs) -> pl.Series:
        found = options.select("synset", key=inputs.definitions["key"].gather(options["definition"]))
        found = found.join(self.matches, on=["key", "synset"], how="left", maintain_order="left")
        of_gloss = pl.when(pl.col("key").str.starts_with("gloss:")).then(
            pl.col("key") == pl.format("gloss:{}", "synset")
        )
        withheld = lot(options["lemma"]).is_in(TO_MATCH)
        return found.select(pl.when(withheld).then(pl.coalesce(of_gloss, "same"))).to_series()

    def of_definition_pairs(self, pairs: pl.DataFrame, inputs: Inputs) -> pl.Series:
        """Two definitions mean the same if they match one synset, and not if one matches what the other
        surely does not."""
        keys = inputs.definitions["key"]
        pairs = pairs.select(
            key=keys.gather(pairs["definition"]), other=keys.gather(pairs["other"])
        ).with_row_index()
        verdicts = self.matches.drop_nulls("same")
        both = pairs.join(verdicts, on="key").join(
            verdicts, left_on=["other", "synset"], right_on=["key", "synset"]
        )
        both = both.filter(pl.col("same") | pl.col("same_right"))
        labels = both.group_by("index").agg(label=(pl.col("same") & pl.col("same_right")).any())
        return pairs.join(labels, on="index", how="left", maintain_order="left")["label"]

    def of_usage(self, senses: pl.DataFrame) -> pl.Series:
        """The word's first synset is its main sense, and another sense of that type is half right."""
        first = self.hierarchy.members.filter(order=1).join(self.types, on="synset")
        first = first.join(self.frequencies.filter(pl.col("frequency") >= COMMON), on="lemma")
        own = self._synsets(senses).join(self.types, on="synset")
        own = (
            own.join(first, on="lemma")
            .group_by("sense")
            .agg(
                label=pl.max_horizontal(
                    1.0 * (pl.col("synset") == pl.col("synset_right")),
                    0.4 * (pl.col("family") == pl.col("family_right")),
                ).max()
            )
        )
        found = senses.select("sense", "lemma", "defined").join(
            own, on="sense", how="left", maintain_order="left"
        )
        label = pl.col("label").fill_null(0)
        return found.select(pl.when(label.filter("defined").max().over("lemma") == 1).then(label)).to_series()

    def gold(self, evidence: Evidence) -> pl.DataFrame:
        """The withheld senses whose `synset` is known."""
        senses = evidence.senses.filter(
            lot(evidence.senses["lemma"]).is_in(TO_LINK), pl.col("synset").is_null()
        )
        return self._synsets(senses).select("sense", "synset")

    def of_links(self, links: pl.DataFrame, evidence: Evidence) -> pl.DataFrame:
        """Whether each link is `true`, its `worth`, and the `trust` that a true one deserves."""
        gold, senses = self.gold(evidence), evidence.senses
        meant = self._synsets(senses).select(target_sense="sense", ancestor="synset", hypernym="lemma")
        links = links.select(
            *LINK, "hypernym", "word_in_thesaurus", "target_bare", named=pl.col("genus") >= 0.3
        )
        links = links.with_columns(pl.col("named").fill_null(False))
        above = self._ancestors(gold, evidence)
        words_above = above.join(
            self.hierarchy.members.select(ancestor="synset", hypernym="lemma"), on="ancestor"
        )

        right_sense = links.join(meant, on=["target_sense", "hypernym"]).join(above, on=["sense", "ancestor"])
        # The matches miss many senses that mean much the same. Such a sense of the right word is half right.
        like_sense = links.join(words_above, on=USE).join(self.types, left_on="ancestor", right_on="synset")
        like_sense = like_sense.filter(
            evidence.types.chance_of(like_sense["target_sense"], like_sense["family"]) >= 0.5
        )
        hits = pl.concat([_judged(right_sense, 1.0), _judged(like_sense, LIKE_SENSE)]).group_by(LINK).max()

        # If no sense of the right word is known to be the ancestor, nobody can say which one is right.
        unsure = words_above.join(meant, on=["ancestor", "hypernym"], how="anti").select(*USE, unsure=True)
        synonyms = gold.join(self.hierarchy.members, on="synset").select(
            "sense", hypernym="lemma", synonym=True
        )
        kinds = gold.join(self.types, on="synset").select("sense", "family")
        right_kind = links.join(meant, on="target_sense").join(
            self.types, left_on="ancestor", right_on="synset"
        )
        right_kind = right_kind.join(kinds, on=["sense", "family"]).select(*LINK, right_kind=True)
        for table, keys in (hits, LINK), (unsure, USE), (synonyms, USE), (right_kind, LINK):
            links = links.join(table.unique(), on=keys, how="left", maintain_order="left")

        listed = pl.col("hypernym").is_in(self.hierarchy.members["lemma"].implode())
        placed = senses["placed"].gather(links["target_sense"]).is_not_null()
        checkable = listed & pl.col("unsure").is_null() | placed | pl.col("sureness").is_not_null()
        known = pl.col("sense").is_in(gold["sense"].implode()) & checkable
        plausible = pl.col("right_kind") & pl.col("named") & pl.col("synonym").is_null()
        worth = pl.coalesce("worth", pl.when(plausible).then(WORTH["named, of the right kind"]), 0.0)
        described = pl.when("target_bare").then(UNDEFINED).otherwise(1.0)
        real = pl.Series(self._chance_of_listing(senses)).gather(links["target_sense"])
        vouched = (
            pl.when("word_in_thesaurus")
            .then(1.0)
            .otherwise(real * pl.when(~pl.col("word_in_thesaurus")).then(UNLISTED).otherwise(1.0))
        )
        return links.select(
            true=pl.when(known).then(pl.col("sureness").fill_null(0) > 0),
            worth=pl.when(known).then(worth * described),
            trust=pl.col("sureness").fill_null(0).sqrt() * described * vouched,
        )

    def _chance_of_listing(self, senses: pl.DataFrame) -> np.ndarray:
        """That a whole wordnet would have each sense's word, by how much it is used. Only such words can be
        checked here, so without this a rare hypernym would seem as safe as a usual one."""
        uses = senses.select(pl.col("genus_uses", "frequency").log1p()).to_numpy()
        listed = senses["lemma"].is_in(self.hierarchy.members["lemma"].implode()).to_numpy()
        is_genus = (
            senses.select(pl.col("lemma").is_first_distinct() & (pl.col("genus_uses") > 0.3))
            .to_series()
            .to_numpy()
        )
        if len(set(listed[is_genus])) < 2:
            return np.ones(len(senses))
        chances = LogisticRegression().fit(uses[is_genus], listed[is_genus]).predict_proba(uses)[:, 1]
        return np.asarray(chances / THESAURUS_SHARE).clip(max=1)

    def of_type_links(self, readings: pl.DataFrame, evidence: Evidence) -> pl.Series:
        """Whether the synset that names the type is a near or narrow ancestor."""
        gold = self.gold(evidence)
        near = self._ancestors(gold, evidence).filter(
            (pl.col("distance") <= 2) | (pl.col("share") <= BROAD_SHARE)
        )
        naming = listed_synsets(self.hierarchy, self.ontology).filter("names")
        right = (
            near.join(naming, left_on="ancestor", right_on="synset")
            .select("sense", "type", right=True)
            .unique()
        )
        found = readings.join(right, on=["sense", "type"], how="left", maintain_order="left")
        known = pl.col("sense").is_in(gold["sense"].implode())
        return found.select(pl.when(known).then(pl.col("right").fill_null(False))).to_series()

    def _synsets(self, senses: pl.DataFrame) -> pl.DataFrame:
        """The synsets that each sense has, or that its definitions match; for a bare word, all the word's."""
        own = "placed" if "placed" in senses.columns else "synset"
        unplaced = senses.filter(pl.col(own).is_null())
        by_key = unplaced.select("sense", "lemma", key="keys").explode("key").join(self.synset_of, on="key")
        by_word = unplaced.filter("bare").select("sense", "lemma").join(self.hierarchy.members, on="lemma")
        found = senses.select("sense", "lemma", synset=own).drop_nulls(), by_key, by_word
        return pl.concat(table.select("sense", "lemma", "synset") for table in found).unique()

    def _ancestors(self, gold: pl.DataFrame, evidence: Evidence) -> pl.DataFrame:
        """The nearest ancestor that the scenario's thesaurus has a word for counts as a parent too."""
        own = evidence.inputs.hierarchy
        nearest = self.hierarchy.parents((own if len(own.members) else self.hierarchy).members["synset"])
        distances = pl.concat([self.hierarchy.closure, nearest.with_columns(distance=1)])
        shares = self.hierarchy.synsets.select(
            ancestor="synset", share=self.hierarchy.share_below(pl.col("size"))
        )
        found = gold.join(distances, on="synset").group_by("sense", "ancestor").agg(pl.col("distance").min())
        return found.join(shares, on="ancestor")


def _judged(links: pl.DataFrame, sureness: float) -> pl.DataFrame:
    """Links to ancestors. A broad one is right only if it is near, or the definition names it."""
    distance, share = pl.col("distance"), pl.col("share")
    true = (share <= BROAD_SHARE) | ((distance <= 2) | pl.col("named")) & (share <= TOP_SHARE)
    worth = (
        pl.when(distance == 1).then(1.0)
        .when("named").then(WORTH["named"])
        .when(distance == 2).then(WORTH["grandparent"])
        .otherwise(WORTH["ancestor"])
    )  # fmt: skip
    return links.select(*LINK, sureness=true * sureness, worth=true * worth * sureness)
