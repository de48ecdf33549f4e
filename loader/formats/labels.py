"""Labels of usage and subject."""

from collections.abc import Iterable
from typing import Any

import polars as pl

from genus.loader.formats.vocabulary import VOCABULARY
from genus.loader.language import Language, load_language


def any_of(patterns: Iterable[str]) -> str:
    """A regular expression for any of these; with none, it matches nothing."""
    return "(?:" + ("|".join(f"(?:{pattern})" for pattern in patterns) or r"[^\s\S]") + ")"


def is_marked(language: Language) -> pl.Expr:
    """Whether a row's `labels` put its sense outside the plain, current, general language."""
    data = language.data("dictionary")
    hedges = any_of([*data.get("hedges", []), *_english("hedges")])
    joined = pl.col("labels").list.join(",").str.replace_all(hedges + "[^,]*", "")

    def has(labels: Iterable[str]) -> pl.Expr:
        return joined.str.contains(rf"\b{any_of(labels)}\b")

    regional = has(data.get("regions", [])) & ~has(data.get("main_regions", []))
    return (has(marked_labels(language)) | regional).fill_null(False)


def marked_labels(language: Language) -> list[str]:
    """The language's own, and the English ones that tools write whatever the language."""
    return [*language.data("dictionary").get("marked", []), *_english("marked"), *VOCABULARY["marked"]]


def _english(key: str) -> list[str]:
    return list(load_language("en").data("dictionary").get(key, []))


def bracketed_label(data: dict[str, Any]) -> str:
    """A regular expression for "[Obs.]" and "[Prov. Eng.]", wherever they stand."""
    known = any_of([*data.get("marked", []), *data.get("regions", []), *data.get("spelled_out", {})])
    return rf"(?i:\[(?:[^\W\d][^\[\]]{{1,30}} )?{known}\b[^\[\]]{{0,40}}\])"


def split_labels(text: pl.Expr, spelled_out: dict[str, str]) -> pl.Expr:
    """Labels in lower case and in full: "Obs. or R., Zool." gives obsolete, rare and zoology."""
    label = pl.element().str.strip_chars(" .:")
    return (
        text.str.to_lowercase()
        .str.replace_all(r"[()\[\];&]| or ", ",")
        .str.replace_all(rf"\b({any_of(spelled_out)})\.", "$1,")
        .str.split(",")
        .list.eval(label.filter(label != "").replace(spelled_out))
        .list.unique(maintain_order=True)
    )
