"""Nazar & Renau's algorithm 5: word parts that go with a hypernym carry it over to other terms."""

import polars as pl

from genus.extractors.protocol import Materials
from genus.extractors.results import best_candidates
from genus.progress import stage

LONGEST_SUFFIX = 8
LEAST_SUPPORT = 2  # other words that have both the part and the hypernym
LEAST_SCORE = 0.25
DOUBT = 3  # imagined words with the part that do not have the hypernym


def extract(materials: Materials) -> pl.DataFrame:
    with stage("Learning word parts"):
        nouns, links = materials.nouns, materials.links
        found = pairs(nouns, links, nouns, materials.compound_head, materials.sure_links)
    return found.with_columns(source=pl.lit("other links"))


def pairs(
    terms: pl.Series,
    links: pl.DataFrame,
    nouns: pl.Series,
    compound_head: str = "",
    sure: pl.DataFrame | None = None,
) -> pl.DataFrame:
    """PAIRS for `terms`, from the `links` (lemma, hypernym) of other words. No word votes for itself.

    A part may go with any hypernym ("-itis" with inflammation), or be one of the `nouns` and name the
    hypernym itself ("síndrome de Down"). The links show which kinds of part do that; where they are too
    few, `compound_head` ("first" or "last") says which word of a term does. If some of the links are `sure`,
    they alone say what goes with a part: guesses would only repeat the habits of the definitions.
    """
    cut = parts(pl.concat([terms, links["lemma"]]).unique())
    found = pl.concat(
        [
            _by_company(*_lessons(cut, links if sure is None else sure)),
            _by_name(*_lessons(cut, links), nouns, compound_head),
        ]
    )
    found = found.filter(pl.col("score") >= LEAST_SCORE, pl.col("lemma").is_in(terms.implode()))
    shown = pl.col("kind").replace_strict(
        {"first": "beginning with “", "last": "ending with the word “", "suffix": "ending with “-"}
    )
    evidence = pl.format("{} of {} other terms {}{}” have it", "support", "others", shown, "part")
    return best_candidates(found.select("lemma", "hypernym", "score", evidence=evidence), most=2)


def parts(lemmas: pl.Series, longest_suffix: int = LONGEST_SUFFIX) -> pl.DataFrame:
    """Each `part` of each `lemma`, of the `kind` first or last (a word or two), or suffix."""
    words, lemma = pl.DataFrame({"lemma": lemmas}), pl.col("lemma")
    terms, single = words.filter(lemma.str.contains("[ -]")), words.filter(~lemma.str.contains("[ -]"))
    cuts = {"first": (r"^([^ -]+)[ -]", r"^(\S+ \S+) "), "last": (r"[ -]([^ -]+)$", r" (\S+ \S+)$")}
    found = [
        terms.with_columns(kind=pl.lit(kind), part=lemma.str.extract(cut), size=pl.lit(0))
        for kind in cuts
        for cut in cuts[kind]
    ]
    for size in range(1, longest_suffix + 1):
        suffixes = single.filter(lemma.str.len_chars() > size)
        suffixes = suffixes.with_columns(kind=pl.lit("suffix"), part=lemma.str.tail(size), size=pl.lit(size))
        found.append(suffixes.filter(pl.col("part").str.len_bytes() >= 3))  # a syllable of Hangul will do
    return pl.concat(found).drop_nulls("part")


def _lessons(parts: pl.DataFrame, links: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The parts, each with the number of `others` that have it and a link; and the links."""
    parts = parts.with_columns(teaches=pl.col("lemma").is_in(links["lemma"].unique().implode()))
    parts = parts.with_columns(others=pl.col("teaches").sum().over("kind", "part") - pl.col("teaches"))
    return parts, links.select("lemma", "hypernym").unique().with_columns(linked=True)


def _by_company(parts: pl.DataFrame, links: pl.DataFrame) -> pl.DataFrame:
    rules = (
        parts.filter(pl.col("others") >= LEAST_SUPPORT - 1)
        .join(links, on="lemma")
        .group_by("kind", "part", "hypernym")
        .agg(support=pl.len(), words=pl.col("others").first() + 1)
        .filter(
            pl.col("support") >= LEAST_SUPPORT, pl.col("support") / (pl.col("words") + DOUBT) >= LEAST_SCORE
        )
    )
    applied = _with_own_link(parts.join(rules, on=["kind", "part"]), links)
    return (
        applied.with_columns(pl.col("support") - pl.col("linked"))
        .filter(pl.col("support") >= LEAST_SUPPORT)
        .select(*_FOUND, score=pl.col("support") / (pl.col("others") + DOUBT))
    )


def _by_name(parts: pl.DataFrame, links: pl.DataFrame, nouns: pl.Series, compound_head: str) -> pl.DataFrame:
    named = parts.filter(pl.col("part").is_in(nouns.implode())).with_columns(hypernym="part")
    named = _with_own_link(named, links)
    linked, kind = pl.col("linked"), ("kind", "size")
    expected = pl.when(pl.col("kind") == compound_head).then(0.7).otherwise(0.0)
    usual = (linked.sum().over(kind) + DOUBT * expected) / (pl.col("teaches").sum().over(kind) + DOUBT)
    named = named.with_columns(support=linked.sum().over("kind", "part") - linked, usual=usual)
    return named.select(
        *_FOUND, score=(pl.col("support") + DOUBT * pl.col("usual")) / (pl.col("others") + DOUBT)
    )


def _with_own_link(found: pl.DataFrame, links: pl.DataFrame) -> pl.DataFrame:
    joined = found.join(links, on=["lemma", "hypernym"], how="left")
    return joined.with_columns(pl.col("linked").fill_null(False).cast(pl.UInt32))


_FOUND = ("lemma", "hypernym", "kind", "part", "support", "others")
