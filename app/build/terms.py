"""Cut a draft down to a list of terms: one sense each, linked to each other."""

from dataclasses import replace

import polars as pl

from genus.build.candidates import as_candidates
from genus.build.draft import CANDIDATES, Draft
from genus.build.inputs import Inputs
from genus.build.weights import PAPER, TERM_LIST
from genus.extractors import analogy, pattern
from genus.extractors.results import best_candidates

MOST_STEPS = 4  # through words that are not on the list
STEP = 0.85
GOOD = 0.4
HEAD_SCORE = 0.95
MENTION_SCORE = 0.8
FIRST_TOKENS = 16  # of a definition
FLOOR = 0.1  # among terms of one subject, weak evidence is seldom a coincidence
WORD_LEVEL = 0.6  # how far evidence about a whole word counts towards choosing a sense


def only_terms(draft: Draft, inputs: Inputs) -> Draft:
    terms, compound_head = inputs.terms, inputs.compound_head
    mentions = inputs.mentions.filter(pl.col("definition") < len(inputs.definitions))
    listed = pl.col("lemma").is_in(terms)
    main = draft.senses.filter(pl.col("rank") == 1).select("lemma", main="sense")
    standing = draft.candidates.join(
        draft.candidates.drop_nulls("objection"), on=["sense", "hypernym"], how="anti", maintain_order="left"
    )
    # A listed hypernym counts even where the corpus more often gives unlisted ones.
    if draft.weights != PAPER:
        heard = pattern.pairs(inputs.counts, _likely_links(standing), [*terms, *singulars(terms)])
        standing = pl.concat([standing, as_candidates(heard, "pattern")])
    links = (
        _in_listed_forms(pl.concat([standing, _first_mentions(draft, mentions, terms)]), terms)
        .join(main, on="lemma", maintain_order="left")
        .join(main.select(hypernym="lemma", main_target="main"), on="hypernym", maintain_order="left")
        .with_columns(
            worth=pl.when(pl.col("sense").is_null()).then(WORD_LEVEL).otherwise(1.0) * pl.col("score"),
            start=pl.coalesce("sense", "main"),
            target_sense=pl.coalesce("target_sense", "main_target"),
        )
        .filter(
            pl.col("sense").is_not_null()
            | (pl.col("algorithm") != "definition_vote")
            | pl.col("hypernym").is_in(terms)
        )
    )
    weighed = pl.col("algorithm").is_in(["ranker", "thesaurus"])
    parents = links.sort(weighed, "worth", "target_sense", descending=[True, True, False]).unique(
        "start", keep="first"
    )
    reaching = _climb(links.filter(listed), parents, terms)

    # A term keeps the sense that best links it to the others, in either direction.
    ties = pl.concat([reaching.select("worth", sense=name) for name in ("start", "target_sense")])
    senses = (
        draft.senses.filter(listed)
        .join(ties.group_by("sense").agg(pl.col("worth").sum().round(3)), on="sense", how="left")
        .sort("worth", "rank", descending=[True, False], nulls_last=True)
        .unique("lemma", keep="first")
        .with_columns(rank=pl.lit(1, pl.UInt32))
        .drop("worth")
        .sort("sense")
    )
    own = reaching.filter(pl.col("sense").is_null() | pl.col("sense").is_in(senses["sense"].implode()))
    found = pl.concat([own.select(CANDIDATES.names()), _heads(senses["lemma"], standing, compound_head)])
    found = (
        found.drop("sense", "target_sense")
        .join(senses.select("lemma", "sense"), on="lemma")
        .join(senses.select(hypernym="lemma", target_sense="sense"), on="hypernym")
        .with_columns(pl.col("score").round(2).clip(0.01), group=pl.struct("lemma", "algorithm"))
    )
    found = _nearest_only(best_candidates(found, of="group").select(CANDIDATES.names()))
    weights = replace(draft.weights if draft.weights == PAPER else TERM_LIST, floor=FLOOR)
    return replace(
        draft,
        words=draft.words.filter(listed),
        senses=senses,
        definitions=draft.definitions.join(senses, on="sense", how="semi", maintain_order="left"),
        candidates=found,
        weights=weights,
        synsets=draft.synsets.join(senses, on="sense", how="semi", maintain_order="left"),
        readings=draft.readings.join(senses, on="sense", how="semi", maintain_order="left"),
        memberships=draft.memberships.filter(listed).filter(pl.len().over("algorithm", "cluster") > 1),
        anchors=_types_of_roots(
            senses.join(found.filter(pl.col("score") >= 2 * FLOOR), on="sense", how="anti"), parents, draft
        ),
    )


def _likely_links(candidates: pl.DataFrame) -> pl.DataFrame:
    return candidates.filter(pl.col("algorithm").is_in(["ranker", "thesaurus"]), pl.col("score") >= GOOD)


def singulars(terms: list[str]) -> dict[str, str]:
    """The multiword terms that are listed only with a final -s, by their form without it."""
    plurals = {term[:-1]: term for term in terms if term.endswith("s") and " " in term}
    return {single: plurals[single] for single in sorted(plurals.keys() - set(terms))}


def _in_listed_forms(found: pl.DataFrame, terms: list[str]) -> pl.DataFrame:
    """What is said of "social science" holds for the listed "social sciences", in its main sense."""
    plurals = singulars(terms)
    for word, sense in (("lemma", "sense"), ("hypernym", "target_sense")):
        kept = pl.when(~pl.col(word).is_in(list(plurals))).then(sense)
        found = found.with_columns(kept, pl.col(word).replace(plurals))
    return found


def _climb(links: pl.DataFrame, parents: pl.DataFrame, terms: list[str]) -> pl.DataFrame:
    """Follow each link up to the first listed term."""
    steps = parents.select(target_sense="start", next="hypernym", next_sense="target_sense", chance="score")
    arrived = []
    for _ in range(MOST_STEPS):
        there = pl.col("hypernym").is_in(terms) & (pl.col("hypernym") != pl.col("lemma"))
        arrived.append(links.filter(there))
        links = (
            links.filter(~there)
            .join(steps, on="target_sense")
            .with_columns(
                pl.col("score", "worth") * STEP * pl.col("chance").sqrt(),
                evidence=pl.format("{} (through {})", "evidence", "hypernym"),
                hypernym="next",
                target_sense="next_sense",
                joint=False,
            )
            .select(links.columns)
        )
    return pl.concat(arrived)


def _nearest_only(found: pl.DataFrame) -> pl.DataFrame:
    """Leave out a hypernym that lies above another good one of the same term."""
    good = found.filter(pl.col("score") >= GOOD).select("lemma", "hypernym").unique()
    one_way = good.join(good, left_on=["lemma", "hypernym"], right_on=["hypernym", "lemma"], how="anti")
    further = one_way.join(one_way, left_on="hypernym", right_on="lemma").select(
        "lemma", hypernym="hypernym_right"
    )
    return found.join(further, on=["lemma", "hypernym"], how="anti", maintain_order="left")


def _heads(terms: pl.Series, proposed: pl.DataFrame, compound_head: str) -> pl.DataFrame:
    """Within one subject, a term that is headed by another is nearly always a kind of it. A mere ending
    is no head, though, unless the ranker too finds that it fits: a pineapple is no apple."""
    kind, part = pl.col("kind"), pl.col("part")
    compound = (kind == "suffix") & (part.str.len_bytes() >= 5) & (compound_head == "last")
    heads = analogy.parts(terms, longest_suffix=20).filter((kind == compound_head) | compound)
    heads = heads.with_columns(hypernym=_listed_form(part, terms)).drop_nulls("hypernym")
    fitting = proposed.filter(pl.col("score") >= GOOD, algorithm="ranker").select("lemma", "hypernym")
    heads = pl.concat(
        [heads.filter(kind != "suffix"), heads.join(fitting, on=["lemma", "hypernym"], how="semi")]
    )
    longest = heads.sort(part.str.len_chars(), descending=True).unique("lemma", keep="first")
    evidence = pl.format("its head is the term “{}”", "hypernym")
    return as_candidates(longest.select("lemma", "hypernym", score=HEAD_SCORE, evidence=evidence), "analogy")


def _listed_form(words: pl.Expr, terms: pl.Series) -> pl.Expr:
    """The term that the words spell, with or without a final -s."""
    forms = {f"{term}s": term for term in terms} | {term: term for term in terms}
    return words.replace_strict(forms, default=None, return_dtype=pl.String)


def _first_mentions(draft: Draft, mentions: pl.DataFrame, terms: list[str]) -> pl.DataFrame:
    """Within one subject, the first listed noun in a definition is often above it: "a branch of geology"."""
    early = mentions.filter(pl.col("at") < FIRST_TOKENS, "nominal")
    first = early.filter(pl.all_horizontal(pl.col("lemma", "hypernym").is_in([*terms, *singulars(terms)])))
    first = first.filter(pl.col("definition").is_first_distinct())
    defining = draft.definitions[first["definition"]].select("sense", "source", "key", evidence="text")
    first = defining.hstack(first.select("lemma", "hypernym"))
    # The more definitions name a term first, the likelier it is to be a class.
    uses = pl.col("lemma").n_unique().over("hypernym")
    return as_candidates(first.with_columns(score=MENTION_SCORE * uses / (uses + 1)), "definition_classifier")


def _types_of_roots(roots: pl.DataFrame, parents: pl.DataFrame, draft: Draft) -> pl.DataFrame:
    """A term with no hypernym on the list is tied to the type that its chain reached in the whole draft."""
    steps = parents.filter(pl.col("worth") >= 0.3).select(at="start", next="target_sense")
    walking, typed = roots.select("sense", at="sense"), []
    for _ in range(2 * MOST_STEPS):
        typed.append(walking.join(draft.anchors, left_on="at", right_on="sense").select("sense", "type"))
        walking = (
            walking.join(typed[-1], on="sense", how="anti").join(steps, on="at").select("sense", at="next")
        )
    return pl.concat(typed).sort("sense")
