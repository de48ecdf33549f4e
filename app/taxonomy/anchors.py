"""The nouns that name the semantic types, and the definition in which each does so."""

import polars as pl

from genus.loader.language import Language
from genus.loader.read import read_table
from genus.loader.records import Ontology

_TOO_VAGUE = ["anything", "eventuality"]
_ROWS = pl.Schema({"type": pl.String(), "nouns": pl.String(), "cues": pl.String()})


def read_anchors(language: Language, ontology: Ontology) -> pl.DataFrame:
    """One row a type and noun: `anchor` (its number), `type` (its place in the ontology), `lemma`, `cues`,
    whether it is `listed` in the file and cues were `given`, and the noun's `turn` among its row's.

    In English, a type of the user's own ontology that the file does not know is anchored by its own name.
    """
    path = language.folder / "anchors.tsv"
    rows = _ROWS.to_frame()
    if path.exists():
        rows = read_table(path, {name: [name] for name in _ROWS}, optional=("cues",)).select(_ROWS.names())
    listed = len(rows)
    numbers = {_plain(name): number for number, name in enumerate(ontology.types)}
    if language.code == "en":
        known = {_plain(name) for name in [*rows["type"], *_TOO_VAGUE]}
        unnamed = sorted(numbers.keys() - known)
        rows = pl.concat([rows, pl.DataFrame([(name, name, "") for name in unnamed], _ROWS, orient="row")])
    nouns = pl.col("nouns").str.to_lowercase().str.split("|")
    return (
        rows.select(
            type=pl.Series([numbers.get(_plain(name)) for name in rows["type"]], dtype=pl.Int64),
            type_name="type",
            lemma=nouns,
            turn=pl.int_ranges(nouns.list.len()),
            cues=pl.concat_list(nouns, pl.col("cues").str.to_lowercase().str.extract_all(r"\S+")),
            listed=pl.int_range(pl.len()) < listed,
            given=pl.col("cues") != "",
        )
        .drop_nulls("type")
        .explode("lemma", "turn")
        .with_row_index("anchor")
    )


def _plain(name: str) -> str:
    return name.lower().replace("_", " ")


def with_cue_hits(options: pl.DataFrame, words: pl.DataFrame, of: str) -> pl.DataFrame:
    """Add `hits`: how many of each option's cues are among the `words` (`of`, `cue`) that describe it."""
    cues = options.select("anchor", of, "lemma", cue="cues").explode("cue")
    found = cues.filter(pl.col("cue") != pl.col("lemma")).join(words, on=[of, "cue"], how="semi")
    hits = found.unique().group_by("anchor", of).len("hits")
    return options.join(hits, on=["anchor", of], how="left").with_columns(pl.col("hits").fill_null(0))


def anchor_definitions(
    anchors: pl.DataFrame, definitions: pl.DataFrame, tokens: pl.DataFrame
) -> pl.DataFrame:
    """`anchor` and `definition`: in each dictionary, the definition that best matches the cues."""
    options = anchors.join(definitions, on="lemma")
    own = tokens.join(options, on="definition", how="semi")
    labels = options.select("definition", cue="labels").explode("cue")
    words = pl.concat([own.select("definition", cue="lemma"), own.select("definition", cue="form"), labels])
    hits, number = pl.col("hits"), pl.col("number")
    fit = 1.5 * hits.sqrt() - 0.5 * number.log() - 2 * pl.col("marked") - pl.col("capital")
    certain = ~pl.col("given") & (number == 1) | (pl.len().over("anchor") == 1)
    return (
        with_cue_hits(options, words, "definition")
        .filter((hits > 0) | certain)
        .with_columns(fit=fit)
        .sort("fit", "anchor", "definition", descending=[True, False, False])
        .filter(pl.col("definition").is_first_distinct())
        .filter(
            pl.struct("anchor", "source").is_first_distinct(),
            pl.col("fit") > pl.col("fit").max().over("anchor") - 1,
        )
        .select("anchor", "definition")
    )
