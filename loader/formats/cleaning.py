"""From what a dictionary says to definitions alone, with their labels and cross-references set apart."""

import html
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

from genus.errors import GenusError
from genus.loader.formats import files, limits
from genus.loader.formats.labels import any_of, bracketed_label, split_labels
from genus.loader.language import Language
from genus.loader.records import ENTRIES, VARIANTS, Dictionary

BRACKETED = r"\((?:[^()]|\([^()]*\))*\)"
LABEL_GROUP = rf"(?:{BRACKETED}|\[[^\[\]]*\])[.,:;]?(?: |$)|\(\p{{L}}[\p{{Ll}}, ]{{4,}}\)"
TAGS = "a|abbr|b|big|cite|code|em|font|i|nowiki|small|span|strong|sub|sup|tt|u|var|math|chem"
TARGET = r"[\"“‘«'`]* ?([^ ,;:()\"“”«»][^,;:()\"“”«»]{0,60}?)[ \"”’»]*"
AFTER_TARGET = r"(?:\.?$|\. |[,;:(\"“]| [-–—]+ )"
TEXT = pl.col("text")


class Gloss(NamedTuple):
    headword: str
    text: str
    labels: Sequence[str] = ()


class Variant(NamedTuple):
    form: str
    lemma: str
    inflected: bool


@dataclass(frozen=True)
class Glosses:
    """The nouns of a dictionary as its format gives them, before cleaning."""

    rows: pl.DataFrame  # headword, text, and labels joined by commas
    skipped: Counter[str] = field(default_factory=Counter)
    variants: pl.DataFrame = field(default_factory=VARIANTS.to_frame)

    @staticmethod
    def of(glosses: Iterable[Gloss], skipped: Counter[str], variants: Sequence[Variant] = ()) -> "Glosses":
        rows = [(headword, text, ",".join(labels)) for headword, text, labels in glosses]
        frame = pl.DataFrame(rows, dict.fromkeys(Gloss._fields, pl.String), orient="row")
        return Glosses(frame, skipped, pl.DataFrame(variants, VARIANTS, orient="row"))


def tidy(text: pl.Expr) -> pl.Expr:
    """Composed, with single spaces and no invisible marks."""
    return _squeeze(text.str.replace_all(f"[{files.INVISIBLE}]", "").str.normalize("NFC"))


def _squeeze(text: pl.Expr) -> pl.Expr:
    return text.str.replace_all(r"[\s\p{Cc}]{2,}|[\s\p{Cc}--[ ]]", " ").str.strip_chars()


def clean(path: Path, glosses: Glosses, language: Language) -> Dictionary:
    data = language.data("dictionary")
    try:
        rows = _find_references(_set_labels_apart(_strip_markup(path, glosses.rows), data), data)
    except pl.exceptions.ComputeError as error:
        raise GenusError(f"{language.folder / 'dictionary.toml'}: mend this pattern. {error}") from error
    reason = (
        pl.when(pl.col("headword") == "")
        .then(pl.lit("no headword"))
        .when(pl.col("lemma").is_not_null())
        .then(None)
        .when(~TEXT.str.contains(r"\w"))
        .then(pl.lit("no definition"))
        .when(TEXT.str.contains(f"(?i)^{any_of(data.get('pointers', []))}"))
        .then(pl.lit("only a cross-reference"))
        .when(TEXT.str.contains(f"^{any_of(data.get('verbs', []))}"))
        .then(pl.lit("not a noun"))
        .when(~pl.struct("headword", "text", "labels").is_first_distinct())
        .then(pl.lit("repeated"))
    )
    rows = rows.with_columns(reason=reason)
    skipped = glosses.skipped + Counter(rows["reason"].drop_nulls())
    rows = rows.filter(pl.col("reason").is_null())
    entries = rows.filter(pl.col("lemma").is_null()).with_columns(
        number=pl.int_range(1, pl.len() + 1, dtype=pl.UInt32).over("headword"),
        labels=split_labels(pl.col("labels"), data.get("spelled_out", {})),
    )
    variants = pl.concat(
        [
            glosses.variants.with_columns(tidy(pl.col("form", "lemma"))),
            rows.select(form="headword", lemma="lemma", inflected="inflected"),
        ]
    ).filter(pl.col("form") != pl.col("lemma"), pl.col("form") != "", pl.col("lemma") != "")
    return Dictionary(entries.select(ENTRIES.names()), variants.unique(maintain_order=True), skipped)


def _strip_markup(path: Path, rows: pl.DataFrame) -> pl.DataFrame:
    long = rows.filter(pl.any_horizontal(pl.all().str.len_chars() > limits.ENTRY_CHARACTERS))
    if long.height:
        raise GenusError(
            f"{path}: the entry {long['headword'][0][:40]!r} is longer than the limit of "
            f"{limits.ENTRY_CHARACTERS:,} characters. Shorten or remove it."
        )
    text = (
        TEXT.str.replace_all(r"(?is)<!--.*?-->|<ref\b[^<>]*/>|<ref\b[^<>]*>.*?</ref>|\{\{[^{}]*\}\}", "")
        .str.replace_all(rf"(?i)</?(?:{TAGS})(?: [^<>]*)?/?>|'''+|\*\*\b|\b\*\*|\*\*$", "")
        .str.replace_all(r"(?i)</?(?:br|p|div|li|ul|ol|dd|dl)(?: [^<>]*)?/?>", " ")
        .str.replace_all(r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]", "$1")
    )
    rows = rows.with_columns(text)
    entities = rows["text"].str.extract_all(r"&#?\w{1,32};").explode().drop_nulls().unique().to_list()
    text = TEXT.str.replace_many(entities, [html.unescape(name) for name in entities]) if entities else TEXT
    return rows.with_columns(tidy(text), tidy(pl.col("headword", "labels")))


def _set_labels_apart(rows: pl.DataFrame, data: dict[str, Any]) -> pl.DataFrame:
    inner, aside = bracketed_label(data), any_of(data.get("asides", []))
    lead_in = f"(?:{any_of(data.get('lead_ins', []))} )"
    leading = rf"^(?:{LABEL_GROUP}|{lead_in}|(?i:{any_of(data.get('spelled_out', {}))})\.[:,]? )+"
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
        text=_squeeze(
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
