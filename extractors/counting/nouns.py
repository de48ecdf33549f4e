"""Chooses the corpus's own nouns and multiword terms from the surveys of its shards."""

from collections.abc import Iterable

import polars as pl

from genus.extractors.counting.grammar import Grammar
from genus.extractors.counting.survey import FORMS, TERMS, WORD, WORDS, Survey

MOST_ROWS = 1_500_000  # of each merged table; the rarest rows give way
MERGE_EVERY = 24  # shards
MOST_WORDS = 50_000
MOST_TERMS = 50_000
MOST_GRADED = 0.12  # "very large" and "is important" describe; "musical" classifies
LEAST_COHESION = 0.006
NEVER_SINGULAR = 40  # times that a form is written for each time that its lemma is
USUALLY_PLURAL = 20  # plurals for each singular, as in "human rights"


def merge_surveys(surveys: Iterable[Survey]) -> Survey:
    waiting = [Survey(WORDS.to_frame(), FORMS.to_frame(), TERMS.to_frame())]
    for survey in surveys:
        waiting.append(survey)
        if len(waiting) > MERGE_EVERY:
            waiting = [_add_up(waiting)]
    return _add_up(waiting)


def _add_up(surveys: list[Survey]) -> Survey:
    sums = []
    for tables in zip(*(vars(survey).values() for survey in surveys), strict=True):
        names = [name for name, kind in tables[0].schema.items() if kind != pl.Int64]
        table = pl.concat(tables).group_by(names).sum()
        sums.append(table if len(table) <= MOST_ROWS else table.top_k(MOST_ROWS, by=["count", *names]))
    return Survey(*sums)


def mend_lemmas(survey: Survey, known: pl.Series, grammar: Grammar) -> pl.DataFrame:
    """A `mended` lemma where the tagger's is hardly ever written (vas, specie) or is still a plural."""
    written, lemma, count = pl.col("written"), pl.col("lemma"), pl.col("count")
    totals = survey.forms.group_by("written").agg(count.sum())
    # A singular may be written often and yet be tagged as an adjective, as "mammal" is.
    mistagged = survey.words.filter(NEVER_SINGULAR * (count - pl.col("noun")) > count)["lemma"]

    def times(word: pl.Expr) -> pl.Expr:
        return word.replace_strict(totals["written"], totals["count"], default=0, return_dtype=pl.Int64)

    def is_known(word: pl.Expr) -> pl.Expr:
        return word.is_in(known.implode())

    less_s, less_es = written.str.strip_suffix("s"), written.str.strip_suffix("es")
    plural = written.str.contains("..[^s]s$") & ("s" in grammar.plural_endings)
    singular_seen = (times(less_s) > count) | (
        (written.str.len_chars() > 4) & (is_known(less_s) | (NEVER_SINGULAR * times(less_s) > count))
    )
    unwritten = count > NEVER_SINGULAR * times(lemma)
    cut_short = less_s.str.starts_with(lemma) & (less_s != lemma)
    cut_short &= (times(less_s) > 3 * times(lemma)) | (is_known(less_s) & ~is_known(lemma))
    subject = pl.any_horizontal(False, *map(written.str.ends_with, grammar.singular_endings))
    no_singular = ~is_known(lemma) & (subject | ~lemma.is_in(mistagged.implode()))
    uninflected = (
        pl.when(is_known(written))
        .then(unwritten & (~is_known(lemma) | (count > NEVER_SINGULAR)))
        .otherwise(no_singular & (count > NEVER_SINGULAR * (4 * times(lemma) + 1)))
    )
    mended = (
        pl.when(written == lemma)
        .then(pl.when(plural & ~is_known(written) & singular_seen).then(less_s))
        .when(plural & cut_short)
        .then(less_s)
        .when(plural & unwritten & (less_es != written) & (times(less_es) > count))
        .then(less_es)
        .when(uninflected)
        .then(written)
    )
    return (
        survey.forms.with_columns(mended=mended)
        .drop_nulls()
        .sort("count", "written", "lemma", descending=True)
    )


def mend_words(words: pl.DataFrame, mends: pl.DataFrame) -> pl.DataFrame:
    """Move the counts of mended forms to their right lemmas."""
    shares = mends.join(words, on="lemma", suffix="_all").with_columns(share=pl.col("count") / pl.col("noun"))
    moved = shares.with_columns(
        (pl.col("noun", "lower", "heading") * pl.col("share")).round().cast(pl.Int64), name=0, graded=0
    )
    taken = moved.select(list(WORDS)).with_columns(-pl.exclude("lemma"))
    given = moved.with_columns(lemma="mended").select(list(WORDS))
    return pl.concat([words, taken, given], how="vertical_relaxed").group_by("lemma").sum()


def own_words(
    words: pl.DataFrame, forms: pl.DataFrame, known: pl.Series, grammar: Grammar, tokens: int
) -> pl.Series:
    """Common nouns of one word that no source lists."""
    noun, lower = pl.col("noun"), pl.col("lower")
    least = max(1, round((tokens / 300_000) ** 0.37))
    nouns = words.with_columns(stem=grammar.stems(words["lemma"])).filter(
        noun >= least,
        noun >= 0.5 * pl.col("count"),
        lower / noun >= 0.6 * lower.sum() / noun.sum(),  # some languages give every noun a capital
        pl.col("heading") >= (0.2 * noun).floor(),
        pl.col("lemma").str.contains(WORD),
        pl.col("lemma").str.len_bytes() > 2,
    )
    length = pl.col("lemma").str.len_chars()
    stray_plural = (length > length.min().over("stem")) & (noun < 5 * noun.get(length.arg_min()).over("stem"))
    written = pl.col("lemma").is_in(forms["written"].implode()) | (least == 1)
    own = nouns.sort("lemma").filter(~stray_plural, written, ~pl.col("lemma").is_in(known.implode()))
    return own.top_k(MOST_WORDS, by=["noun", "lemma"])["lemma"]


def name_terms(terms: pl.DataFrame, mends: pl.DataFrame, grammar: Grammar) -> pl.DataFrame:
    """One row a term, with its dictionary form as `lemma`."""
    count, is_singular = pl.col("count"), pl.col("written") == pl.col("singular")
    usually_plural = count >= USUALLY_PLURAL * (pl.col("singulars") + 1)
    faulty = (pl.col("singulars") == 0) | ((pl.col("written") == pl.col("head")) & (not grammar.head_first))
    faulty &= pl.col("commonest").str.contains(pl.col("written"), literal=True)
    head = pl.when(faulty).then("mended").otherwise("head")
    singular = pl.col("singular").str.split(" ")
    words = (
        (head, singular.list.slice(1))
        if grammar.head_first
        else (singular.list.head(singular.list.len() - 1), head)
    )
    singular = pl.when(faulty).then(pl.concat_list(*words).list.join(" ")).otherwise("singular")
    return (
        terms.sort(is_singular, "count", "written", "singular", "head", "modifier", descending=True)
        .group_by("key")
        .agg(
            pl.col("singular", "head", "modifier").first(),
            count.sum(),
            singulars=(count * is_singular).sum(),
            commonest=pl.col("written").get(count.arg_max()),
        )
        .join(
            mends.unique("lemma", keep="first").select("written", "mended", head="lemma"),
            on="head",
            how="left",
        )
        .with_columns(lemma=pl.when(usually_plural).then("commonest").otherwise(singular), head=head)
    )


def own_terms(terms: pl.DataFrame, words: pl.DataFrame, grammar: Grammar, tokens: int) -> pl.DataFrame:
    """The named terms that are frequent and cohesive, and whose modifier classifies."""
    count = pl.col("count")
    heads = words.select(head="lemma", heads="count", noun="noun")
    modifiers = words.select(modifier="lemma", modifiers="count", graded="graded")
    return (
        terms.filter(count >= max(3, round((tokens / 100_000) ** 0.38)))
        .join(heads, on="head")
        .join(modifiers, on="modifier")
        .filter(
            ~pl.col("head").is_in(grammar.vague_nouns),
            pl.col("head") != pl.col("modifier"),
            pl.col("head").str.len_bytes() > 2,
            pl.col("modifier").str.len_bytes() > 2,
            pl.col("noun") > 0.25 * pl.col("heads"),
            pl.col("graded") <= MOST_GRADED * pl.col("modifiers"),
            count >= LEAST_COHESION * (pl.col("heads") * pl.col("modifiers")).sqrt(),
        )
        .top_k(MOST_TERMS, by=["count", "key"])
    )
