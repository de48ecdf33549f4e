"""One language's part of the graph as tables, and the difference between two states of it."""

from dataclasses import dataclass

import polars as pl

from genus.build.draft import Draft
from genus.graph.connection import Database

TEXT, TEXTS, WHOLE = pl.String(), pl.List(pl.String()), pl.Int64()
COLUMNS: dict[str, dict[str, pl.DataType]] = {
    "words": {"lemma": TEXT, "frequency": WHOLE, "main": TEXT, "bare": TEXTS, "meant": TEXT},
    "senses": {"id": TEXT, "lemma": TEXT, "number": WHOLE, "rank": WHOLE, "gloss": TEXT}
    | {"labels": TEXTS, "marked": pl.Boolean()},
    "definitions": {"sense": TEXT, "id": TEXT, "key": TEXT, "source": TEXT, "number": WHOLE, "text": TEXT}
    | {"labels": TEXTS, "entry_id": TEXT, "sense_id": TEXT},
    "candidates": {"lemma": TEXT, "hypernym": TEXT, "algorithm": TEXT, "sense": TEXT, "score": pl.Float64()}
    | {"source": TEXT, "evidence": TEXT, "target_sense": TEXT, "joint": TEXT, "objection": TEXT},
    "clusters": {"id": TEXT, "algorithm": TEXT, "members": TEXTS},
    "anchors": {"sense": TEXT, "type": TEXT},
    "synsets": dict.fromkeys(["id", "source", "source_id", "ili", "gloss"], TEXT),
    "synonyms": {"sense": TEXT, "synset": TEXT},
    "readings": {"sense": TEXT, "type": TEXT, "score": pl.Float64(), "confidence": pl.Float64()},
}
KEYS = {
    "words": ["lemma"],
    "senses": ["id"],
    "definitions": ["sense", "id"],
    "candidates": ["lemma", "hypernym", "algorithm", "sense"],
    "clusters": ["id"],
    "anchors": ["sense", "type"],
    "synsets": ["id"],
    "synonyms": ["sense", "synset"],
    "readings": ["sense"],
}
Tables = dict[str, pl.DataFrame]


@dataclass(frozen=True)
class Difference:
    added: pl.DataFrame
    changed: pl.DataFrame  # with the new values
    removed: pl.DataFrame

    def column(self, name: str) -> pl.Series:
        return pl.concat([self.added[name], self.changed[name], self.removed[name]])


def tabulate(draft: Draft, meant: dict[str, str], ontology: str) -> Tables:
    """What the graph must hold of a draft whose senses have their ids."""
    lang, senses = draft.lang, draft.senses.rename({"sense": "id"})
    bare = senses.filter(pl.col("keys").list.len() == 0).sort("id").group_by("lemma").agg(bare="id")
    words = (
        senses.group_by("lemma")
        .agg(main=pl.col("id").sort_by("rank", "id").first())
        .join(draft.words, on="lemma", how="left")
        .join(bare, on="lemma", how="left")
        .with_columns(
            pl.col("frequency").fill_null(0),
            meant=pl.col("lemma").replace_strict(meant, default=None, return_dtype=TEXT),
        )
    )
    definitions = (
        draft.definitions.with_columns(
            pl.col("entry_id", "sense_id").replace("", None),
            id=pl.format("definition:{}:{}:{}", pl.lit(lang), "key", "source"),
        )
        .sort("sense", "number")
        .unique("id", keep="first", maintain_order=True)
    )
    candidates = (
        draft.candidates.join(words, on="lemma", how="semi")
        .join(words, left_on="hypernym", right_on="lemma", how="semi")
        .with_columns(joint=pl.when("joint").then("key"))
    )
    clusters = (
        draft.memberships.join(words, on="lemma", how="semi")
        .group_by("algorithm", "cluster")
        .agg(members=pl.col("lemma").unique().sort())
        .with_columns(
            id=pl.format("cluster:{}:{}:{}", pl.lit(lang), "algorithm", pl.col("members").list.first())
        )
    )
    anchors, readings = (
        table.with_columns(type=f"type:{ontology}:" + pl.col("type")).unique()
        for table in (draft.anchors, draft.readings)
    )
    members = draft.synsets.with_columns(
        pl.col("ili", "gloss").replace("", None),
        id=pl.format("synset:{}:{}:{}", pl.lit(lang), "source", "source_id"),
    )
    synsets, synonyms = members.unique("id"), members.select("sense", synset="id").unique()
    frames = words, senses, definitions, candidates, clusters, anchors, synsets, synonyms, readings
    return {
        name: frame.select(pl.col(column).cast(kind) for column, kind in COLUMNS[name].items()).sort(
            KEYS[name]
        )
        for name, frame in zip(COLUMNS, frames, strict=True)
    }


def read_back(database: Database, lang: str, name: str) -> pl.DataFrame:
    """One table, as the graph really has it."""
    records = database.stream(f"stored/{name}", lang=lang)
    rows = (dict(record) for record in records)
    table = pl.DataFrame(rows, schema=COLUMNS[name], strict=False)
    return table.with_columns(pl.col("members").list.sort()) if name == "clusters" else table


def compare(old: Tables, new: Tables) -> dict[str, Difference]:
    def missing(these: pl.DataFrame, those: pl.DataFrame, keys: list[str]) -> pl.DataFrame:
        return these.join(those, on=keys, how="anti", nulls_equal=True, maintain_order="left")

    differences = {}
    for name, keys in KEYS.items():
        row_hash = pl.struct(pl.all()).hash().alias("hash")
        unlike = missing(new[name].with_columns(row_hash), old[name].with_columns(row_hash), ["hash"]).drop(
            "hash"
        )
        added = missing(unlike, old[name], keys)
        differences[name] = Difference(
            added, missing(unlike, added, keys), missing(old[name], new[name], keys)
        )
    return differences
