"""Etymologies that open a definition, and whose words would be taken for its genus."""

from typing import Any

import polars as pl

from genus.loader.formats.labels import any_of

MOST_SENTENCES = 3
TEXT = pl.col("text")
CLAUSE_END = "(?:[;:]| [-–—]+) "
QUOTATION = """["“‘][^"”’.]*["”’]?"""
QUOTED = r""""[^"]*"|“[^”]*”|«[^»]*»|\([^()]*\)|\[[^\[\]]*\]"""


def drop_etymologies(rows: pl.DataFrame, data: dict[str, Any]) -> pl.DataFrame:
    """The rows, numbered by `gloss`, without opening etymologies, and whether each is `only_etymology`.

    The language's `etymologies` begin nothing else. Its `origins` may also begin a definition ("A word
    borrowed from French."), so they go only if a sentence follows and they hold no `defining` phrase.
    """
    languages = any_of(data.get("languages", []))
    certain, possible = (
        any_of(data.get(key, [])).replace("LANGUAGE", languages).replace("QUOTATION", QUOTATION)
        for key in ("etymologies", "origins")
    )
    rows = rows.with_columns(TEXT.str.replace(rf"^\({certain}[^()]*\)\.? |^\[{certain}[^\[\]]*\]\.? ", ""))
    lead_in = any_of(data.get("lead_ins", []))
    labels = rf"(?:\d{{1,2}}[.)] |\([^()]*\) |{lead_in} )*"
    opens = TEXT.str.contains(f"^{labels}(?:{certain}|{possible})")
    abbreviation = rf"\b(?:\p{{Lu}}|{any_of(data.get('abbreviations', []))})\. "
    rest = f'(?:{abbreviation}|{QUOTED}|[^"“«(\\[])*?'
    sentence_end = rf"""[.!?]["'”’»)\]]* (?P<next>[\p{{Lu}}\p{{Lo}}(]|\d{{1,2}}[.)] |{lead_in} )"""
    opening = f"^(?P<labels>{labels})(?:{certain}|{possible}){rest}{sentence_end}"
    defines = TEXT.str.extract(opening, 0).str.contains(any_of(data.get("defining", []))).fill_null(False)
    is_certain = TEXT.str.contains(f"^{labels}{certain}")
    shorter = (
        pl.when(is_certain | ~defines).then(TEXT.str.replace(opening, "${labels}${next}")).otherwise(TEXT)
    )
    found = rows.filter(opens)
    for _ in range(MOST_SENTENCES):
        found = found.with_columns(text=shorter)
    found = found.with_columns(
        TEXT.str.replace(f"^(?P<labels>{labels}){certain}{rest}{CLAUSE_END}", "${labels}")
    )
    return rows.with_columns(only_etymology=False).update(
        found.with_columns(only_etymology=is_certain), on="gloss"
    )
