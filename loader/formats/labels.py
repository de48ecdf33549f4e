"""Labels of usage, subject, language and part of speech."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Any
from unicodedata import normalize

import polars as pl

from genus.loader.language import Language, load_language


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


@cache
def same_language(tag: str, language: Language) -> bool:
    """Whether a language's tag or name, which may be missing, can mean this language."""
    code = normalize("NFKC", tag).strip().lower().replace("_", "-").split("-")[0]
    return code in {
        "",
        "und",
        language.code,
        language.name.lower(),
        *language.data("dictionary").get("codes", []),
    }


@cache
def is_noun(part_of_speech: str, language: Language) -> bool:
    """Whether a part of speech, named in this language or in English, is the common noun."""
    names = [
        name
        for known in (language, load_language("en"))
        for name in known.data("dictionary").get("nouns", [])
    ]
    return bool(
        re.fullmatch(any_of(names), " ".join(re.findall(r"\w+", normalize("NFKC", part_of_speech).lower())))
    )
