"""From what a dictionary says to definitions alone, with their labels and cross-references set apart."""

from pathlib import Path
from typing import Any

import polars as pl

from genus.errors import GenusError
from genus.loader.formats import limits
from genus.loader.formats.concept_labels import split_qualifier
from genus.loader.formats.contents import Contents, Skips
from genus.loader.formats.etymologies import drop_etymologies
from genus.loader.formats.inline import plain_text, plain_word, squeeze, tidy
from genus.loader.formats.labels import any_of, bracketed_label, split_labels
from genus.loader.language import Language
from genus.loader.records import ENTRIES, RELATIONS, Dictionary

BRACKETED = r"\((?:[^()]|\([^()]*\))*\)"
LABEL_GROUP = rf"(?:{BRACKETED}|\[[^\[\]]*\])[.,:;]?(?: |$)|\(\p{{L}}[\p{{Ll}}, ]{{4,}}\)"
TARGET = r"[\"“‘«'`]* ?([^ ,;:()\"“”«»][^,;:()\"“”«»]{0,60}?)[ \"”’»]*"
AFTER_TARGET = r"(?:\.?$|\. |[,;:(\"“]| [-–—]+ )"
TEXT = pl.col("text")
HEADWORD = pl.col("headword")
IDENTITY = "headword", "text", "labels"


def clean(path: Path, contents: Contents, language: Language) -> Dictionary:
    data = language.data("dictionary")
    rows = _set_qualifiers_apart(_strip_markup(path, contents.glosses)).with_row_index("gloss")
    try:
        rows = _find_references(_set_labels_apart(drop_etymologies(rows, data), data), data)
        rows = rows.with_columns(reason=_reason_to_skip(data))
    except pl.exceptions.ComputeError as error:
        raise GenusError(f"{language.file('dictionary.toml')}: mend this pattern. {error}") from error
    skips = contents.skips + Skips()
    for (reason,), skipped in rows.drop_nulls("reason").group_by("reason", maintain_order=True):
        skips.add_each(str(reason), skipped["headword"])
    kept = rows.filter(pl.col("reason").is_null())
    entries = kept.filter(pl.col("lemma").is_null()).with_columns(
        number=pl.int_range(1, pl.len() + 1, dtype=pl.UInt32).over("headword")
    )
    relations = _numbered_relations(contents.relations, rows, entries)
    entries = entries.with_columns(split_labels(pl.col("labels"), data.get("spelled_out", {})))
    variants = pl.concat(
        [
            contents.variants.with_columns(plain_word(pl.col("form")), plain_word(pl.col("lemma"))),
            kept.select(form="headword", lemma="lemma", inflected="inflected"),
        ]
    ).filter(pl.col("form") != pl.col("lemma"), pl.col("form") != "", pl.col("lemma") != "")
    return Dictionary(
        entries.select(ENTRIES.names()),
        variants.unique(maintain_order=True),
        skips.counts,
        relations,
        skips.values,
    )


def _reason_to_skip(data: dict[str, Any]) -> pl.Expr:
    return (
        pl.when(HEADWORD == "")
        .then(pl.lit("no headword"))
        .when(pl.col("lemma").is_not_null())
        .then(None)
        .when(~TEXT.str.contains(r"\w"))
        .then(pl.lit("no definition"))
        .when("only_etymology")
        .then(pl.lit("only an etymology"))
        .when(TEXT.str.contains(f"(?i)^{any_of(data.get('pointers', []))}"))
        .then(pl.lit("only a cross-reference"))
        .when(TEXT.str.contains(f"^{any_of(data.get('verbs', []))}"))
        .then(pl.lit("not a noun"))
        .when(~pl.struct(IDENTITY).is_first_distinct())
        .then(pl.lit("repeated"))
    )


def _numbered_relations(stated: pl.DataFrame, rows: pl.DataFrame, entries: pl.DataFrame) -> pl.DataFrame:
    """What is stated of a sense that has no definition is kept only if the word has no other."""
    if stated.is_empty():
        return RELATIONS.to_frame()
    numbers = rows.join(entries.select(*IDENTITY, "number"), on=IDENTITY, how="left")
    relations = (
        stated.join(
            numbers.select("gloss", "number", cleaned="headword"),
            on="gloss",
            how="left",
            maintain_order="left",
        )
        .with_columns(plain_word(pl.col("target")), headword=pl.coalesce("cleaned", plain_word(HEADWORD)))
        .filter(HEADWORD != "", pl.col("target") != "", pl.col("target") != HEADWORD)
    )
    lost_sense = pl.col("gloss").is_not_null() & pl.col("number").is_null()
    relations = relations.filter(~(lost_sense & HEADWORD.is_in(entries["headword"].implode())))
    return relations.select(RELATIONS.names()).unique(maintain_order=True)


def _strip_markup(path: Path, rows: pl.DataFrame) -> pl.DataFrame:
    long = rows.filter(pl.any_horizontal(pl.all().str.len_chars() > limits.ENTRY_CHARACTERS))
    if long.height:
        raise GenusError(
            f"{path}: the entry {long['headword'][0][:40]!r} is longer than the limit of "
            f"{limits.ENTRY_CHARACTERS:,} characters. Shorten or remove it."
        )
    return rows.with_columns(plain_text(TEXT), plain_word(HEADWORD), tidy(pl.col("labels")))


def _set_qualifiers_apart(rows: pl.DataFrame) -> pl.DataFrame:
    """The headword "felt (cloth)" is felt, labelled cloth."""
    bracketed = rows.filter(HEADWORD.str.ends_with(")"))["headword"].unique()
    nouns = {headword: noun for headword in bracketed if (noun := split_qualifier(headword)).qualifier}
    if not nouns:
        return rows
    qualifier = HEADWORD.replace_strict(
        {headword: noun.qualifier for headword, noun in nouns.items()}, default=None
    )
    return rows.with_columns(
        HEADWORD.replace({headword: noun.lemma for headword, noun in nouns.items()}),
        labels=pl.concat_str("labels", qualifier, separator=",", ignore_nulls=True),
    )


def _set_labels_apart(rows: pl.DataFrame, data: dict[str, Any]) -> pl.DataFrame:
    inner, aside = bracketed_label(data), any_of(data.get("asides", []))
    lead_in = f"(?:{any_of(data.get('lead_ins', []))} )"
    abbreviated = rf"(?i:{any_of(data.get('spelled_out', {}))})\.[:,]? "
    leading = f"^(?:{LABEL_GROUP}|{lead_in}|{abbreviated}|{any_of(data.get('opening_labels', []))})+"
    rows = rows.with_columns(  # text that was tokenised is closed up again
        TEXT.str.replace_all(r" ([.,;)\]])( |$)", "$1$2")
        .str.replace_all(r" ([.,;)\]])( |$)", "$1$2")
        .str.replace_all(r"([(\[]) ", "$1")
        .str.replace_all(r"`` ?| ''", '"')
        .str.replace(r"^(?:\d{1,2}[.)]|[-–—•*#:;,.=]+) ", "")
    )
    return rows.with_columns(
        labels=pl.concat_str(
            "labels",
            TEXT.str.extract(leading, 0)
            .str.replace_all(aside, "")
            .str.replace_all(rf"(^| ){lead_in}+", "$1"),
            TEXT.str.extract_all(inner).list.join(","),
            separator=",",
            ignore_nulls=True,
        ).str.strip_chars(","),
        text=squeeze(
            TEXT.str.replace(leading, "").str.replace_all(inner, "").str.replace_all(aside, "")
        ).str.strip_chars(" ,;:"),
    )


def _find_references(rows: pl.DataFrame, data: dict[str, Any]) -> pl.DataFrame:
    """Add the `lemma` that a row only points to, and whether the headword is `inflected` from it."""

    def target(key: str) -> pl.Expr:
        found = [
            TEXT.str.extract(f"(?i)^(?:{pattern.replace('WORD', TARGET)}){AFTER_TARGET}")
            for pattern in data.get(key, [])
        ]
        return pl.coalesce(*found, pl.lit(None, pl.String))

    rows = rows.with_columns(base=target("inflections"), other=target("variants"))
    return rows.with_columns(lemma=pl.coalesce("base", "other"), inflected=pl.col("base").is_not_null())
