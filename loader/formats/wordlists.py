"""Dictionaries and term lists that come as tables."""

from collections import Counter

import polars as pl

from genus.loader.formats import tables
from genus.loader.formats.cleaning import Glosses, tidy
from genus.loader.formats.labels import is_noun, same_language
from genus.loader.language import Language

TERM_COLUMNS = {"term": tables.WORD_HEADERS}
DICTIONARY_COLUMNS = {
    "headword": [*tables.WORD_HEADERS, "entry", "entrada", "entrée"],
    "definition": [
        "gloss",
        "meaning",
        "def",
        "description",
        "definición",
        "significado",
        "뜻풀이",
        "정의",
        "뜻",
        "text",
    ],
    "pos": ["part of speech", "word class", "categoría gramatical", "catégorie grammaticale", "품사"],
    "labels": ["usage", "usage labels", "register", "marca", "marque"],
    "language": ["lang", "lang code", "idioma", "langue", "언어"],
}
OPTIONAL_COLUMNS = "pos", "labels", "language"


def terms(table: tables.Table) -> list[str]:
    term = pl.col("term")
    rows = table.rows.select(tidy(term)).filter(term != "", ~term.str.starts_with("# "))
    return rows["term"].unique(maintain_order=True).to_list()


def glosses(table: tables.Table, language: Language) -> Glosses:
    rows = table.rows
    skipped: Counter[str] = Counter()
    for column, fits, reason in (
        ("language", same_language, "in another language"),
        ("pos", is_noun, "not a noun"),
    ):
        kept = rows.filter(
            pl.col(column).is_in([name for name in rows[column].unique() if not name or fits(name, language)])
        )
        skipped[reason], rows = rows.height - kept.height, kept
    return Glosses(rows.select("headword", pl.col("definition").alias("text"), "labels"), skipped)
