"""Find the senses that name the semantic types."""

import polars as pl

from genus.loader.language import Language
from genus.loader.read import read_table
from genus.loader.records import Ontology
from genus.taxonomy.senses import Inventory
from genus.taxonomy.thesaurus import Hierarchy

_ROWS = pl.Schema({"type": pl.String(), "nouns": pl.String(), "cues": pl.String()})


def read_anchors(language: Language, ontology: Ontology) -> pl.DataFrame:
    """One row a type and noun: `order`, `type`, `lemma`, `cues`, and whether cues were `given`.

    In English, a type that the language's file does not know is anchored by its own name.
    """
    path = language.folder / "anchors.tsv"
    rows = _ROWS.to_frame()
    if path.exists():
        rows = read_table(path, {name: [name] for name in _ROWS}, optional=("cues",)).select(_ROWS.names())
    names = {_plain(name): name for name in ontology.types}
    rows = rows.with_columns(
        type=pl.Series([names.get(_plain(name)) for name in rows["type"]], dtype=pl.String)
    )
    unnamed = sorted(set(ontology.types) - set(rows["type"])) if language.code == "en" else []
    own_names = pl.DataFrame([(name, _plain(name), "") for name in unnamed], _ROWS, orient="row")
    nouns = pl.col("nouns").str.to_lowercase().str.split("|")
    return (
        pl.concat([rows.drop_nulls("type"), own_names.filter(~pl.col("nouns").is_in(_TOO_VAGUE))])
        .select(
            "type",
            lemma=nouns,
            cues=pl.concat_list(nouns, pl.col("cues").str.to_lowercase().str.extract_all(r"\S+")),
            given=pl.col("cues") != "",
        )
        .explode("lemma")
        .with_row_index("order")
    )


_TOO_VAGUE = ["anything", "eventuality"]


def _plain(name: str) -> str:
    return name.lower().replace("_", " ")


def anchor_senses(
    anchors: pl.DataFrame, inventory: Inventory, prior: pl.Series, tokens: pl.DataFrame, hierarchy: Hierarchy
) -> pl.DataFrame:
    """`sense` and `type`: for each noun, the definition and the synset that best match the cues."""
    senses = inventory.senses.with_columns(prior=prior)
    options = anchors.join(senses, on="lemma").select(
        "order", "type", "lemma", "cues", "given", "sense", "synset", "size", "defined", "marked", "prior"
    )
    by_gloss = _best(
        options.filter(pl.col("synset").is_null() | pl.col("defined")),
        tokens.select(sense=inventory.sense_of_definition.gather(tokens["definition"]), cue="lemma"),
        senses.select("sense", cue="labels").explode("cue"),
        bonus=0.5 * pl.col("prior") - 2 * pl.col("marked"),
    )
    in_synset = options.drop_nulls("synset")
    words = hierarchy.members.select(relative="synset", cue="lemma")
    family = pl.concat(
        [
            hierarchy.ancestry.filter(pl.col("distance") <= 3).select("synset", relative="ancestor"),
            hierarchy.parents.select(synset="ancestor", relative="synset"),
            words.select(synset="relative", relative="relative"),
        ]
    )
    relatives = (
        in_synset.select("sense", "synset").unique().join(family, on="synset").join(words, on="relative")
    )
    relatives = relatives.select("sense", cue=pl.concat_list("cue", pl.col("cue").str.split(" "))).explode(
        "cue"
    )
    by_synset = _best(in_synset, relatives, bonus=(pl.col("size") + 1).log10())
    # A noun that the thesaurus places elsewhere is anchored by its synset, not by its gloss.
    placed = pl.col("synset").is_not_null() & pl.col("order").is_in(by_synset["order"].implode())
    chosen = pl.concat([by_synset, by_gloss.filter(~placed)])
    chosen = chosen.with_columns(concept=senses["concept"].gather(chosen["sense"]))
    types = chosen.sort("hits", "order", descending=[True, False]).unique("concept", keep="first")
    return senses.join(types.select("concept", "type"), on="concept").select("sense", "type").sort("sense")


def _best(options: pl.DataFrame, *words: pl.DataFrame, bonus: pl.Expr) -> pl.DataFrame:
    cues = (
        options.select("order", "sense", "lemma", cue="cues")
        .explode("cue")
        .filter(pl.col("cue") != pl.col("lemma"))
    )
    hits = (
        cues.join(pl.concat(words), on=["sense", "cue"], how="semi")
        .unique()
        .group_by("order", "sense")
        .len("hits")
    )
    return (
        options.join(hits, on=["order", "sense"], how="left")
        .with_columns(pl.col("hits").fill_null(0))
        .filter((pl.col("hits") > 0) | ~pl.col("given") | (pl.len().over("order") == 1))
        .sort(pl.col("hits").sqrt() * 1.5 + bonus, "sense", descending=[True, False])
        .unique("order", keep="first")
    )
