"""Turn the scored pool into the candidate edges that people read."""

import polars as pl

from genus.build.draft import CANDIDATES, Weights
from genus.build.inputs import Inputs
from genus.build.linking import Linking
from genus.extractors.algebra import as_table, cells
from genus.extractors.learning import logit, sigmoid
from genus.extractors.results import best_candidates

LEAST_STATED = 0.07
LEAST_BARE = 0.4  # a definition that is only a noun more often gives a synonym
LEAST_INHERITED = 0.3
LEAST_SUGGESTED = 0.1  # an undefined word keeps weaker guesses, for people to choose from
CLEAR_GENUS = 0.5
# The nearest hypernym is the best: to displace a clear genus, an inherited one must be likely, and lead.
LEAST_DISPLACING, LEAD = 0.55, 0.2
LEAST_KEPT = 0.2  # and a genus as likely as this never gives way to its own ancestor
LEAST_KIND_FIT = 0.1
LEAST_OF_WORD = 0.25
LEAST_TRUST = 0.3  # in a hypernym that the thesaurus lacks
LONGEST_EVIDENCE = 160
SHOWN_NEIGHBOURS = 4
_SOURCES = {"definition_vote": "dictionaries", "analogy": "other links", "inheritance": "similar words"}


def as_candidates(table: pl.DataFrame, algorithm: str) -> pl.DataFrame:
    """`table` in the draft's columns; those that it lacks are empty."""
    filled = pl.concat([CANDIDATES.to_frame(), table], how="diagonal_relaxed").with_columns(
        pl.col("source").fill_null(_SOURCES.get(algorithm, "corpus")),
        pl.col("joint").fill_null(False),
        pl.col("score").round(2).clip(0.01, 0.99),
        algorithm=pl.lit(algorithm),
    )
    return filled.select(CANDIDATES.names()).cast(CANDIDATES)


def _is_stated() -> pl.Expr:
    score = pl.col("score")
    leading = (score >= LEAST_STATED) & (pl.col("genus_lead") > -0.2)
    enough = pl.when("bare").then(score >= LEAST_BARE).otherwise(leading | (score >= 0.3))
    return (enough & ~pl.col("excluded")).fill_null(False)


def from_definitions(linking: Linking, inputs: Inputs) -> pl.DataFrame:
    found = linking.pool.filter(_is_stated()).select("sense", "lemma", "hypernym", "target_sense", "score")
    found = found.join(
        linking.stated.select("sense", "hypernym", "definition", "joint"), on=["sense", "hypernym"]
    )
    text = pl.col("text")
    shown = (
        pl.when(text.str.len_chars() > LONGEST_EVIDENCE)
        .then(text.str.head(LONGEST_EVIDENCE) + "…")
        .otherwise(text)
    )
    found = found.join(
        inputs.definitions.select("definition", "source", "key", evidence=shown), on="definition"
    )
    return as_candidates(best_candidates(found, of="sense"), "definition_classifier")


def from_neighbours(linking: Linking) -> pl.DataFrame:
    """For senses whose own definitions give nothing as likely."""
    # The corpus neighbours of a split word cannot tell its senses apart.
    whole = linking.senses["context"].gather(linking.pool["sense"]).is_null()
    pool = linking.pool.filter(whole).with_columns(stated=_is_stated())
    own = pl.col("score").filter("stated").max().over("sense").fill_null(0)
    clear = (pl.col("stated") & ~pl.col("bare") & (pl.col("genus") >= CLEAR_GENUS)).any().over("sense")
    needed = (
        pl.when(clear)
        .then((own + LEAD).clip(LEAST_DISPLACING))
        .when(pl.col("meanings") == 0)
        .then(LEAST_SUGGESTED)
        .otherwise((own + LEAD / 2).clip(LEAST_INHERITED))
    )
    only_broader = clear & pl.col("above_genus") & (own >= LEAST_KEPT)
    # What is true of a word may be true only of its other senses.
    other_kind = (pl.col("best_genus").fill_null(0) >= CLEAR_GENUS) & (pl.col("kind_fit") < LEAST_KIND_FIT)
    found = pool.filter(
        pl.col("genus").is_null(),
        ~other_kind,
        pl.col("score") >= needed,
        ~only_broader,
        ~pl.col("vague"),
        ~pl.col("by_type"),
    )
    found = found.select(
        "sense", "lemma", "hypernym", "target_sense", "concept", "score", evidence=pl.lit("")
    )
    found = best_candidates(found, of="sense", most=2).drop("evidence")
    kin = as_table(linking.neighbours[found["sense"].to_numpy()], "row", "neighbour", "weight")
    kin = kin.filter(cells(linking.lineage, kin["neighbour"], found["concept"].gather(kin["row"])) > 0)
    names = (
        kin.with_columns(name=linking.senses["lemma"].gather(kin["neighbour"]))
        .sort(pl.col("weight").round(4), "name", descending=[True, False])
        .group_by("row")
        .agg(pl.col("name").unique(maintain_order=True).head(SHOWN_NEIGHBOURS).str.join(", "))
    )
    found = found.with_row_index("row").join(names, on="row", how="left")
    evidence = pl.coalesce(pl.format("like {}", "name"), pl.lit("fits the word's use and form"))
    return as_candidates(found.with_columns(evidence=evidence), "inheritance")


def from_types(linking: Linking) -> pl.DataFrame:
    """What the ontology says of an anchor, as a link between two words."""
    found = linking.pool.filter("by_type").select("sense", "lemma", "hypernym", "target_sense", "score")
    found = found.with_columns(source=pl.lit("ontology"), evidence=pl.lit("names the type above"))
    return as_candidates(found, "inheritance")


def doubting_unverified(found: pl.DataFrame, linking: Linking, weights: Weights) -> pl.DataFrame:
    """Nothing checks a hypernym that the thesaurus lacks: the more it lacks, the less one is trusted.

    The confidence that such a candidate gives by itself is drawn towards the floor, but not below it."""
    known = pl.col("hypernym").is_in(linking.taught["lemma"].implode())
    coverage = linking.stated.filter(pl.col("genus") >= 0.5).select(known.mean()).item()
    if not coverage or coverage < 0.1:
        return found
    for name in ("definition_classifier", "inheritance"):
        base, slope = weights.bias + weights.base[name], max(weights.slope[name], 0.1)
        spare = sigmoid(base + slope * logit(pl.col("score"))) - weights.floor
        score = sigmoid((logit(weights.floor + max(coverage**2, LEAST_TRUST) * spare) - base) / slope)
        doubted = ~known & (pl.col("algorithm") == name) & (spare > 0)
        found = found.with_columns(score=pl.when(doubted).then((100 * score).ceil() / 100).otherwise("score"))
    return found


def from_thesauri(linking: Linking, inputs: Inputs) -> pl.DataFrame:
    found = linking.taught.join(inputs.hierarchy.members, on=["synset", "lemma"])
    found = found.with_columns(evidence=pl.format("a link of {}", "source"), joint=pl.len().over("sense") > 1)
    found = found.sort("sense", "hypernym", "target_sense").unique(
        ["sense", "hypernym"], keep="first", maintain_order=True
    )
    return as_candidates(found, "thesaurus")


def from_pairs(pairs: pl.DataFrame, algorithm: str, linking: Linking) -> pl.DataFrame:
    """Evidence about whole words, with the hypernym's likeliest sense. It names a sense of a split word."""
    fitted = linking.of_words.select(
        "lemma", "hypernym", "target_sense", sense=pl.when("split").then("sense")
    )
    pairs = best_candidates(pairs.filter(pl.col("score") >= LEAST_OF_WORD), most=2)
    return as_candidates(pairs.join(fitted, on=["lemma", "hypernym"], how="left"), algorithm)
