"""The anchors that a user lists."""

import polars as pl

from genus.loader.language import Language
from genus.loader.read import read_table
from genus.loader.records import Ontology, plain

_ANCHOR_COLUMNS = "type", "nouns", "cues"


def read_own_anchors(language: Language, ontology: Ontology) -> pl.DataFrame:
    """`type`, `lemma` and `cues`, from the anchors.tsv in a language's folder."""
    path, rows = language.file("anchors.tsv"), pl.DataFrame(schema=dict.fromkeys(_ANCHOR_COLUMNS, str))
    if path.exists():
        rows = read_table(path, {name: [name] for name in _ANCHOR_COLUMNS}, optional=("cues",))
    numbers = {plain(name): number for number, name in enumerate(ontology.types)}
    anchors = rows.select(
        type=pl.Series([numbers.get(plain(name)) for name in rows["type"]], dtype=pl.Int64),
        lemma=pl.col("nouns").str.to_lowercase().str.split("|"),
        cues=pl.col("cues").str.to_lowercase().str.extract_all(r"\S+"),
    )
    return anchors.drop_nulls("type").explode("lemma")
