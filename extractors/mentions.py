"""The nouns that definitions mention, multiword terms included, each with its surroundings."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import polars as pl

from genus.loader.corpus.shard import Shard, Tag

LONGEST_TERM = 4  # tokens
FIRST_TOKENS = 48  # of a definition; no genus comes later
NOMINAL = [Tag.NOUN, Tag.PROPN]
_IN_TERMS = [*NOMINAL, Tag.ADJ, Tag.VERB, Tag.NUM]
_AROUND = (-3, -2, -1, 1, 2, 3)
LEADING = pl.col("head") & (pl.col("place") == 1) | pl.col(
    "alternative"
)  # a clause's first head, or its pair


def token_table(tagged: Shard) -> pl.DataFrame:
    """One row a token: `definition`, `at`, lower-case `form`, `lemma`, `tag`, `sentence` and `clause`."""
    vocabulary = pl.Series(tagged.vocabulary, dtype=pl.String)
    lengths = np.diff(tagged.sentences)
    tokens = pl.DataFrame(
        {
            "definition": np.repeat(tagged.lines, lengths).astype(np.uint32),
            "form": vocabulary.str.to_lowercase().gather(tagged.forms),
            "lemma": vocabulary.gather(tagged.lemmas),
            "tag": tagged.tags,
            "glued": np.zeros(len(tagged.tags), bool) if tagged.glued is None else tagged.glued,
        }
    )

    def count_of(*marks: str) -> pl.Expr:
        return pl.col("form").is_in(marks).shift(fill_value=False).cum_sum()

    counted = tokens.with_columns(
        at=pl.int_range(pl.len()), sentence=count_of("."), clause=count_of(".", ";", ":")
    )
    return counted.with_columns(_from_start("at", "sentence", "clause"))


def find_mentions(
    tokens: pl.DataFrame, headwords: pl.Series, nouns: Mapping[str, str], grammar: Mapping[str, Any]
) -> pl.DataFrame:
    """One row for each noun in each definition. `nouns` maps the known forms of nouns to their lemmas.

    `by_rule` marks the head of the defining phrase, looking through empty heads such as "a kind of".
    """
    tokens = _with_noun_places(_with_context(tokens, nouns), grammar).filter(pl.col("at") < FIRST_TOKENS)
    tokens = tokens.with_columns(opening=pl.col("opening") | _before_copula(tokens, headwords, grammar))
    tokens = tokens.with_columns(governed=_before_predicate(grammar))
    stand_ins = {form: noun for noun, forms in grammar.get("stand_ins", {}).items() for form in forms}
    written = pl.concat([_single_nouns(tokens), _terms(tokens, nouns)]).with_columns(written=True)
    spans = pl.concat([written, _stand_ins(tokens, stand_ins).with_columns(written=False)])
    before = tokens.select(
        "definition", "at", "sentence", "clause", "clause_at", "opening", "depth", "^before.*$"
    )
    after = tokens.select(
        "definition",
        pl.col("at").alias("end"),
        "tag",
        "form",
        "length",
        "noun_share",
        "governed",
        "^after.*$",
    )
    mentions = (
        spans.unique(["definition", "at", "end"], keep="last")
        .join(before, on=["definition", "at"])
        .join(after, on=["definition", "end"])
        .sort("definition", "at", "end", descending=[False, False, True])
    )
    mentions = mentions.with_columns(
        lemma=headwords.gather(mentions["definition"]),
        nested=(pl.col("end").cum_max().shift().over("definition") >= pl.col("end")).fill_null(False),
    )
    return _mark_genus(mentions, grammar).filter(
        pl.col("hypernym") != pl.col("lemma"), pl.col("hypernym") != ""
    )


def _from_start(*columns: str, of: str = "definition") -> pl.Expr:
    """Running counts, restarted wherever `of` changes."""
    starts = pl.col(of).ne_missing(pl.col(of).shift())
    return pl.col(*columns) - pl.when(starts).then(pl.col(*columns)).forward_fill()


def _with_context(tokens: pl.DataFrame, nouns: Mapping[str, str]) -> pl.DataFrame:
    form, lemma, tag = pl.col("form"), pl.col("lemma"), pl.col("tag")
    by_form = form.replace_strict(nouns, default=None, return_dtype=pl.String)
    by_lemma = lemma.replace_strict(nouns, default=None, return_dtype=pl.String)
    new_clause = pl.struct("definition", "clause").rle_id()
    brackets = form.is_in(["(", "["]).cast(pl.Int32) - form.is_in([")", "]"]).cast(pl.Int32)
    context = []
    for offset in _AROUND:
        name = f"before{-offset}" if offset < 0 else f"after{offset}"
        inside = pl.col("definition").shift(-offset) == pl.col("definition")
        context.append(pl.when(inside).then(form.shift(-offset)).otherwise(pl.lit("")).alias(name))
        context.append(pl.when(inside).then(tag.shift(-offset)).otherwise(Tag.PUNCT).alias(f"{name}_tag"))
    # Taggers strip the -s of "species" and "physics".
    tokens = tokens.with_columns(uses=pl.len().over("form"))
    uses = tokens.select("form", "uses").unique()
    lemma_uses = lemma.replace_strict(uses["form"], uses["uses"], default=0)
    as_written = (by_form == form).fill_null(False) & (pl.col("uses") > 9 * (lemma_uses + 1))
    tokens = tokens.with_columns(
        *context,
        noun=pl.when(tag.is_in(NOMINAL) & ~as_written)
        .then(pl.coalesce(by_lemma, by_form))
        .otherwise(by_form),
        run=new_clause,
        clause_at="at",
        depth=brackets.cum_sum() - brackets,
        length=(tag != Tag.PUNCT).sum().over("definition"),
    ).with_columns(_from_start("clause_at", of="run"), _from_start("depth"))
    # "In heraldry, ...": a clause that opens with a preposition has its genus after the comma.
    first_tag = pl.when(pl.col("clause_at") == 0).then(tag).forward_fill()
    commas = tokens.with_columns(commas=(form == ",").shift(fill_value=False).cum_sum())
    return commas.with_columns(opening=(first_tag == Tag.ADP) & (_from_start("commas", of="run") == 0))


def _before_copula(tokens: pl.DataFrame, headwords: pl.Series, grammar: Mapping[str, Any]) -> pl.Expr:
    """In an encyclopedia's "A cliff is a steep slope", the genus follows the verb."""
    copulas = tokens.filter(pl.col("form").is_in(grammar.get("copulas", [])), pl.col("sentence") == 0)
    copulas = copulas.group_by("definition").agg(copula=pl.col("at").min())
    early = tokens.join(copulas, on="definition").filter(pl.col("at") < pl.col("copula").clip(upper_bound=7))
    first_word = headwords.gather(early["definition"]).str.extract(r"^(\S+)")
    leads = early.filter(pl.col("form") == first_word, pl.col("before1_tag").is_in([Tag.DET, Tag.PUNCT]))
    leads = leads.unique("definition")
    return pl.col("at") < pl.col("definition").replace_strict(leads["definition"], leads["copula"], default=0)


def _before_predicate(grammar: Mapping[str, Any]) -> pl.Expr:
    """Where the genus comes last, a noun that a verb follows in its clause is only the verb's argument."""
    if grammar.get("genus") != "last":
        return pl.lit(False)
    predicate = pl.col("tag").is_in([Tag.VERB, Tag.ADJ]) | pl.col("form").is_in(
        grammar.get("light_verbs", [])
    )
    return pl.col("at") + 1 < pl.col("at").filter(predicate).max().over("definition", "clause").fill_null(0)


def _span(tokens: pl.DataFrame, noun: pl.Expr, size: int | pl.Expr, nominal: pl.Expr) -> pl.DataFrame:
    spans = tokens.select("definition", "at", end=pl.col("at") + size - 1, hypernym=noun, nominal=nominal)
    return spans.drop_nulls("hypernym")


def _with_noun_places(tokens: pl.DataFrame, grammar: Mapping[str, Any]) -> pl.DataFrame:
    """`in_place` marks a word that stands where a noun would, whatever its tag; `noun_share` is how often
    its form is a noun by either sign. A tagger takes "mammal" for an adjective, and "small" for a noun."""
    tag, before, following = pl.col("tag"), pl.col("before1_tag"), pl.col("after1_tag")
    opens = (pl.col("clause_at") == 0) | (before == Tag.DET)
    if grammar.get("genus") == "last":
        in_place = (following == Tag.PUNCT) & ~pl.col("glued") & (pl.col("form").str.len_chars() > 1)
    elif grammar.get("compound_head") == "last":
        follows_adjective = (before == Tag.ADJ) & (tag != Tag.VERB) & (pl.col("clause_at") < 7)
        goes_on = following.is_in([*NOMINAL, Tag.ADJ, Tag.CCONJ, Tag.ADV]) | pl.col("after1").is_in(
            ["-", ","]
        )
        in_place = (opens | follows_adjective) & ~goes_on
    else:
        in_place = opens & ~following.is_in(NOMINAL)
    in_place &= tag.is_in([Tag.ADJ, Tag.VERB, Tag.X, Tag.INTJ]) & pl.col("noun").is_not_null()
    return tokens.with_columns(
        in_place=in_place, noun_share=(tag.is_in(NOMINAL) | in_place).mean().over("form")
    )


def _single_nouns(tokens: pl.DataFrame) -> pl.DataFrame:
    nouns = tokens.filter(pl.col("tag").is_in(NOMINAL) | pl.col("in_place"))
    unknown = pl.when((pl.col("tag") == Tag.NOUN) & pl.col("lemma").str.contains(r"^\p{L}{2,}$")).then(
        "lemma"
    )
    credible = (pl.col("noun_share") >= 0.15) | (pl.col("uses") < 25)
    return _span(nouns, pl.coalesce("noun", unknown), 1, credible)


def _terms(tokens: pl.DataFrame, nouns: Mapping[str, str]) -> pl.DataFrame:
    """Known nouns of several tokens, as written or with their words uninflected."""
    openings = pl.Series(list(nouns), dtype=pl.String).str.extract(r"^(\S+) ").drop_nulls().unique().implode()
    columns = {"form": pl.col("form"), "base": pl.coalesce("noun", "lemma"), "tag": pl.col("tag")}
    columns |= {
        "definition": pl.col("definition"),
        "gap": pl.when("glued").then(pl.lit("")).otherwise(pl.lit(" ")),
    }
    ahead = {
        f"{name}{i}": value.shift(-i) for name, value in columns.items() for i in range(LONGEST_TERM + 1)
    }
    solid = (pl.col("gap1") == "") & ((pl.col("tag1") != Tag.PUNCT) | (pl.col("form1") == "-"))
    opens = (pl.col("form0").is_in(openings) | pl.col("base0").is_in(openings)) & pl.col("tag0").is_in(
        _IN_TERMS
    )
    starts = tokens.select("definition", "at", **ahead).filter(opens | solid)
    spans = []
    for size in range(2, LONGEST_TERM + 1):
        forms, bases = ([f"{kind}{i}" for i in range(size)] for kind in ("form", "base"))
        spellings = [*forms[:-1], bases[-1]], [bases[0], *forms[1:]], bases, forms
        written = [
            pl.concat_str(words[0], *(name for i in range(1, size) for name in (f"gap{i}", words[i])))
            for words in spellings
        ]
        # A whole word that closes a clause may be a noun whose morphemes the tagger took for a verb's.
        closes = (
            solid
            & (pl.col("tag0") != Tag.VERB)
            & (pl.col(f"tag{size}") == Tag.PUNCT)
            & (written[-1].str.len_chars() > 1)
        )
        possible = starts.filter(
            pl.col(f"definition{size - 1}") == pl.col("definition"),
            pl.col(f"tag{size - 1}").is_in(_IN_TERMS) | closes,
        )
        nominal = pl.any_horizontal(closes, *(pl.col(f"tag{i}").is_in(NOMINAL) for i in range(size)))
        found = possible.with_columns(pl.concat_list(written).alias("spellings"), nominal=nominal)
        found = found.select("definition", "at", "nominal", "spellings").explode("spellings")
        term = pl.col("spellings").replace_strict(nouns, default=None, return_dtype=pl.String)
        spans.append(_span(found, term, size, pl.col("nominal")).reverse())
    return pl.concat(spans)


def _stand_ins(tokens: pl.DataFrame, nouns: Mapping[str, str]) -> pl.DataFrame:
    """Pronouns that open a clause in place of a noun: "one who" is a person."""
    one, two = (
        words.replace_strict(nouns, default=None, return_dtype=pl.String)
        for words in (pl.col("form"), pl.concat_str("form", "after1", separator=" "))
    )
    opening = tokens.filter(
        (pl.col("clause_at") == 0) | (pl.col("before1") == ",") & (pl.col("clause_at") < 5)
    )
    return _span(opening, pl.coalesce(two, one), 1, pl.lit(True))


def _mark_genus(mentions: pl.DataFrame, grammar: Mapping[str, Any]) -> pl.DataFrame:
    noun, clause = pl.col("hypernym"), ["definition", "clause"]
    empty = pl.any_horizontal(pl.col("hypernym", "form").is_in(grammar.get("empty_heads", [])))
    if links := grammar.get("empty_head_links"):
        empty &= pl.col("after1").is_in(links) | pl.col("after2").is_in(links)
    if grammar.get("compound_head") == "last":
        starts = mentions.filter("nominal", pl.col("end") > pl.col("at")).select(
            "definition", end=pl.col("at") - 1
        )
        before_term = starts.unique().with_columns(before_term=True)
        mentions = mentions.join(before_term, on=["definition", "end"], how="left", maintain_order="left")
        modifier = (pl.col("after1_tag") == Tag.NOUN) | pl.col("after1").is_in(["-", "'s"])
        modifier |= pl.col("before_term").is_not_null()
    else:
        modifier = pl.col("before1_tag") == Tag.NOUN
    before = pl.concat_str("before2", "before1", separator=" ")
    synonym = before.is_in(grammar.get("synonym_after", []))
    mentions = mentions.with_columns(
        empty=empty,
        modifier=modifier | pl.col("governed"),
        synonym=synonym,
        excluded=synonym | before.is_in(grammar.get("no_hypernym_after", [])),
    )
    head = (
        pl.col("nominal")
        & ~(pl.col("empty") | pl.col("modifier") | pl.col("nested") | pl.col("opening"))
        & (pl.col("depth") <= 0)
    )
    order = head.cum_sum(reverse=grammar.get("genus") == "last")
    mentions = mentions.with_columns(head=head, place=order.over(clause), heads=head.sum().over(clause))
    first = pl.col("head") & (pl.col("place") == 1)
    # "A machine or device": the second head is named together with the first.
    alternatives = grammar.get("alternatives", [])
    side = "after" if grammar.get("genus") == "last" else "before"
    joined = pl.col(f"{side}1").is_in(alternatives) | (
        pl.col(f"{side}2").is_in(alternatives) & (pl.col(f"{side}1_tag") == Tag.DET)
    )
    reach = (pl.col("at") - pl.col("at").filter(first).first().over(clause)).abs()
    mentions = mentions.with_columns(
        by_rule=first & (pl.col("clause") == pl.col("clause").filter(first).min().over("definition")),
        first_head=noun.filter(first).first().over(clause).fill_null(""),
        alternative=(pl.col("head") & (pl.col("place") == 2) & joined & (reach <= 4)).fill_null(False),
    )
    has_alternative = pl.col("alternative").any().over(clause)
    return mentions.with_columns(joint=pl.col("alternative") | pl.col("by_rule") & has_alternative)
