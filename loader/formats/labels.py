"""Usage and subject labels."""

from collections.abc import Iterable

import polars as pl

from genus.loader.language import Language


def any_of(patterns: Iterable[str]) -> str:
    """A regular expression for any of these; with none, it matches nothing."""
    return "(?:" + ("|".join(f"(?:{pattern})" for pattern in patterns) or r"[^\s\S]") + ")"


def is_marked(language: Language) -> pl.Expr:
    """Whether a row's `labels` put its sense outside the plain, current, general language."""
    data = language.data("dictionary")
    joined = pl.col("labels").list.join(",").str.replace_all(any_of(data.get("hedges", [])) + "[^,]*", "")

    def has(key: str) -> pl.Expr:
        return joined.str.contains(rf"\b{any_of(data.get(key, []))}\b")

    return (has("marked") | (has("regions") & ~has("main_regions"))).fill_null(False)


def split_labels(text: pl.Expr, spelled_out: dict[str, str]) -> pl.Expr:
    """ "Obs. or R., Zool." as ["obsolete", "rare", "zoology"]."""
    label = pl.element().str.strip_chars(" .:")
    return (
        text.str.to_lowercase()
        .str.replace_all(r"[()\[\];&]| or ", ",")
        .str.split(",")
        .list.eval(label.filter(label != "").replace(spelled_out))
        .list.unique(maintain_order=True)
    )
