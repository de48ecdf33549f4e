"""The nouns that name the semantic types, and the definition in which each does so."""

import polars as pl

from genus.build.ontology import descent, lineages, plain
from genus.loader.language import Language
from genus.loader.read import read_table
from genus.loader.records import Ontology

OPENING = 24  # tokens: the rest of a long definition may hold any word
_TOO_VAGUE = ["anything", "eventuality"]
_ROWS = pl.Schema({"type": pl.String(), "nouns": pl.String(), "cues": pl.String()})


def read_anchors(language: Language, ontology: Ontology) -> pl.DataFrame:
    """One row a type and noun: `anchor` (its number), `type` (its place in the ontology), `lemma`, `cues`,
    whether it is `listed` in the file and cues were `given`, and the noun's `turn` among its row's.

    In English, a type of the user's own ontology that the file does not know is anchored by its own name.
    """
    rows = listed_anchors(language)
    listed = len(rows)
    numbers = {plain(name): number for number, name in enumerate(ontology.types)}
    if language.code == "en":
        known = {plain(name) for name in [*rows["type"], *_TOO_VAGUE]}
        unnamed = sorted(numbers.keys() - known)
        rows = pl.concat([rows, pl.DataFrame([(name, name, "") for name in unnamed], _ROWS, orient="row")])
    nouns = pl.col("nouns").str.to_lowercase().str.split("|")
    return (
        rows.select(
            type=pl.Series([numbers.get(plain(name)) for name in rows["type"]], dtype=pl.Int64),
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


def main_nouns(language: Language) -> dict[str, str]:
    """The first noun that the language lists for each type."""
    return {
        name: nouns.lower().partition("|")[0] for name, nouns, _ in listed_anchors(language).reverse().rows()
    }


def listed_anchors(language: Language) -> pl.DataFrame:
    """The rows of the language's file: `type`, `nouns` and `cues`."""
    path = language.folder / "anchors.tsv"
    if not path.exists():
        return _ROWS.to_frame()
    return read_table(path, {name: [name] for name in _ROWS}, optional=("cues",)).select(_ROWS.names())


def nouns_above(senses: pl.DataFrame, anchors: pl.DataFrame, ontology: Ontology) -> pl.DataFrame:
    """`sense`, `hypernym` and `target_sense`: for each anchor, the first noun of the nearest type above."""
    anchored = senses.filter("anchored").select("sense", "lemma", "type")
    main = anchored.join(anchors, on=["lemma", "type"]).sort("anchor", "sense").unique("type", keep="first")
    steps = [(own, up, step) for own, *above in lineages(ontology) for step, up in enumerate(above)]
    return (
        anchored.join(
            pl.DataFrame(steps, dict.fromkeys(["type", "up", "step"], int), orient="row"), on="type"
        )
        .join(main.select(up="type", hypernym="lemma", target_sense="sense"), on="up")
        .filter(pl.col("lemma") != pl.col("hypernym"))
        .sort("sense", "step")
        .filter(pl.col("sense").is_first_distinct())
        .select("sense", "hypernym", "target_sense")
    )


def with_cue_hits(options: pl.DataFrame, words: pl.DataFrame, of: str) -> pl.DataFrame:
    """Add `hits`: how many of each option's cues are among the `words` (`of`, `cue`) that describe it.
    A cue that begins with "-" counts against it, twice."""
    cue, against = pl.col("cue"), pl.col("cue").str.starts_with("-")
    cues = options.select("anchor", of, "lemma", cue="cues").explode("cue").filter(cue != pl.col("lemma"))
    cues = cues.with_columns(cue=cue.str.strip_prefix("-"), hits=pl.when(against).then(-2).otherwise(1))
    hits = (
        cues.unique().join(words, on=[of, "cue"], how="semi").group_by("anchor", of).agg(pl.col("hits").sum())
    )
    return options.join(hits, on=["anchor", of], how="left").with_columns(pl.col("hits").fill_null(0))


def anchor_definitions(
    anchors: pl.DataFrame,
    definitions: pl.DataFrame,
    tokens: pl.DataFrame,
    mentions: pl.DataFrame,
    ontology: Ontology,
) -> pl.DataFrame:
    """`anchor` and `definition`: in each dictionary, the definition that best matches the cues. The best
    of all comes first."""
    options = anchors.join(definitions, on="lemma")
    own = tokens.join(options, on="definition", how="semi").filter(pl.col("at") < OPENING)
    labels = options.select("definition", cue="labels").explode("cue")
    words = pl.concat([own.select("definition", cue="lemma"), own.select("definition", cue="form"), labels])
    hits, number = pl.col("hits"), pl.col("number")
    fit = (
        1.5 * hits.sqrt() - 0.4 * number.log() - 2 * pl.col("marked") - pl.col("capital") - pl.col("foreign")
    )
    certain = ~pl.col("given") & (number == 1) | (pl.len().over("anchor") == 1) & ~pl.col("foreign")
    return (
        with_cue_hits(options, words, "definition")
        .join(_foreign_genus(options, anchors, mentions, ontology), on=["anchor", "definition"], how="left")
        .with_columns(pl.col("foreign").fill_null(False))
        .filter((hits > pl.col("foreign")) | certain & (hits >= 0))
        .with_columns(fit=fit)
        .sort("fit", "anchor", "definition", descending=[True, False, False])
        .filter(pl.col("definition").is_first_distinct())
        .filter(
            pl.struct("anchor", "source").is_first_distinct(),
            pl.col("fit") > pl.col("fit").max().over("anchor") - 0.7,
        )
        .select("anchor", "definition")
    )


def _foreign_genus(
    options: pl.DataFrame, anchors: pl.DataFrame, mentions: pl.DataFrame, ontology: Ontology
) -> pl.DataFrame:
    """Whether a definition's genus is no cue, and names only unrelated types: "the act of building" does not
    define a structure as an Artifact."""
    under = descent(ontology)
    heads = mentions.filter("by_rule").select("definition", "hypernym")
    named = options.join(heads, on="definition").join(
        anchors.select(hypernym="lemma", other="type"), on="hypernym"
    )
    related = pl.Series((under | under.T)[named["type"].to_numpy(), named["other"].to_numpy()])
    named = named.with_columns(fits=pl.col("hypernym").is_in("cues") | related)
    return named.group_by("anchor", "definition").agg(foreign=~pl.col("fits").any())
