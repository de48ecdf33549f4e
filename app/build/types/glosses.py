"""What is known of the semantic types: their nouns, glosses and ILIs."""

from functools import cache

import polars as pl

from genus.loader.read import SHIPPED_ONTOLOGY
from genus.loader.records import Ontology, plain


@cache
def shipped_glosses() -> pl.DataFrame:
    """`name`, English `nouns` and `gloss`, the `ilis` that name the type, and those of its `branches`."""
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
