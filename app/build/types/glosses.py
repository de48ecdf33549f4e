"""What is known of the semantic types: the shipped glosses and ILIs, and a user's own anchors."""

from functools import cache

import polars as pl

from genus.build.types.ontology import plain
from genus.loader.language import Language
from genus.loader.read import SHIPPED_ONTOLOGY, read_table
from genus.loader.records import Ontology

_ANCHOR_COLUMNS = "type", "nouns", "cues"


@cache
def shipped_glosses() -> pl.DataFrame:
    """`name`, English `nouns` and `gloss`, the `ilis` that name the type, and those of its other `branches`."""
    table = pl.read_csv(SHIPPED_ONTOLOGY.with_name("type_glosses.tsv"), separator="\t", quote_char=None)
    lists = pl.col("nouns", "ilis", "branches").fill_null("").str.extract_all(r"[^|]+")
    return table.select(lists, "gloss", name=pl.col("type").str.to_lowercase())


def type_glosses(ontology: Ontology) -> pl.DataFrame:
    """The same for each `type` of an ontology. One of the user's own has only its name, as its noun."""
    names = pl.Series("name", [plain(name) for name in ontology.types])
    types = names.to_frame().with_row_index("type").cast({"type": pl.Int64})
    return (
        types.join(shipped_glosses(), on="name", how="left", maintain_order="left")
        .with_columns(own=pl.col("gloss").is_null() & (pl.col("name") != "anything"))
        .with_columns(nouns=pl.when("own").then(pl.concat_list("name")).otherwise("nouns"))
        .with_columns(pl.col("nouns", "ilis", "branches").fill_null([]), pl.col("gloss").fill_null(""))
    )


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
