"""Thesauri and ontologies: what every format of them goes through, once it is read."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

import polars as pl

from genus.errors import GenusError
from genus.loader.formats.concept_labels import Noun, nouns_of, split_qualifier
from genus.loader.formats.contents import Contents, Skips
from genus.loader.formats.cycles import find_cycle, strong_components
from genus.loader.formats.inline import tidy
from genus.loader.language import Language
from genus.loader.records import MEMBERS, SENSES, Ontology, Thesaurus

LABEL, LEMMA = pl.col("label"), pl.col("lemma")
NOUNS = pl.Schema(dict.fromkeys(["label", *Noun._fields], pl.String()))


def with_nouns(contents: Contents, language: Language, headwords: Collection[str]) -> Contents:
    """Give each member its `lemma` and `qualifier`, and define these nouns in place of the labels.

    A wordnet lists lemmas, so its capitals and plurals are meant.
    """
    members = contents.members.with_columns(tidy(LABEL)).filter(LABEL != "")
    labels = members["label"].unique(maintain_order=True)
    if contents.nouns:
        named = contents.nouns
    elif contents.lexicons.height or members.is_empty():
        named = {label: split_qualifier(label) for label in labels.filter(labels.str.ends_with(")"))}
    else:
        named = nouns_of(labels, language, headwords)
    nouns = pl.DataFrame([(label, *noun) for label, noun in named.items()], NOUNS, orient="row")
    members = members.join(nouns, on="label", how="left", maintain_order="left")
    members = members.with_columns(LEMMA.fill_null(LABEL)).fill_null("")
    synonyms = members.filter(pl.col("synonym") != "").with_columns(lemma="synonym")
    glosses = contents.glosses.with_columns(label=tidy(pl.col("headword")))
    glosses = glosses.join(nouns, on="label", how="left", maintain_order="left").with_columns(
        headword=pl.coalesce("lemma", "headword"),
        labels=pl.concat_str("labels", "qualifier", separator=",", ignore_nulls=True).str.strip_chars(","),
    )
    return replace(
        contents, members=pl.concat([members, synonyms]), glosses=glosses.select(contents.glosses.columns)
    )


def thesaurus(path: Path, contents: Contents, entries: pl.DataFrame, refuse_cycles: bool) -> Thesaurus:
    """`contents` have their nouns. A synset's gloss is its own, or else its first among the `entries`."""
    skips = contents.skips + Skips()
    senses = contents.members.unique(["synset", "lemma"], keep="first", maintain_order=True).with_columns(
        place=pl.col("rank").rank("ordinal").over("synset").cast(pl.UInt32)
    )
    words = dict(senses.filter(pl.col("place") == 1).select("synset", "lemma").iter_rows())
    links = contents.links.unique(maintain_order=True)
    is_loop = pl.col("child") == pl.col("parent")
    skips.add_each(
        "its own hypernym", (words.get(synset, synset) for synset in links.filter(is_loop)["child"])
    )
    links = links.filter(~is_loop)
    if cycle := find_cycle(links):
        names = [name if words.get(name, name) == name else f"{words[name]} ({name})" for name in cycle]
        if refuse_cycles:
            raise _cycle_error(path, names)
        components: dict[str, int] = strong_components(links.iter_rows())
        in_cycle = pl.col("child").replace_strict(components) == pl.col("parent").replace_strict(components)
        skips.add_each(
            "a link in a cycle", (words.get(name, name) for name in links.filter(in_cycle)["child"])
        )
        links = links.filter(~in_cycle)
    return Thesaurus(
        senses.select(MEMBERS.names()),
        links,
        skips.counts,
        _synsets(contents.synsets, entries),
        senses.select(SENSES.names()),
        contents.lexicons,
        skips.values,
    )


def _synsets(described: pl.DataFrame, entries: pl.DataFrame) -> pl.DataFrame:
    defined = entries.filter(pl.col("synset") != "").select("synset", ili=pl.lit(""), gloss="text")
    both = pl.concat([described.with_columns(tidy(pl.col("gloss"))), defined])
    ilis, glosses = (
        both.filter(pl.col(name) != "").select("synset", name).unique("synset", keep="first")
        for name in ("ili", "gloss")
    )
    synsets = both.select("synset").unique(maintain_order=True)
    for known in ilis, glosses:
        synsets = synsets.join(known, on="synset", how="left", maintain_order="left")
    return synsets.fill_null("")


def ontology_from_concepts(contents: Contents) -> Ontology:
    """Each linked concept is a type, named by its first word. Namesakes are numbered."""
    ends = pl.concat([contents.links["child"], contents.links["parent"]])
    named = contents.members.filter(pl.col("synset").is_in(ends.implode())).sort("rank", maintain_order=True)
    first = pl.concat([named.select("synset", "label"), ends.to_frame("synset").with_columns(label="synset")])
    first = first.unique("synset", keep="first", maintain_order=True).with_columns(tidy(LABEL))
    place = pl.int_range(1, pl.len() + 1).over("label")
    numbered = pl.when(place > 1).then(pl.format("{} ({})", LABEL, place)).otherwise(LABEL)
    names = dict(first.select("synset", numbered).iter_rows())
    return Ontology(list(names.values()), contents.links.select(pl.all().replace(names)))


def check_ontology(path: Path, raw: Ontology) -> Ontology:
    if raw.links.is_empty():
        raise GenusError(f"{path} has no type with a parent. Give a table of types and parents, SKOS or OWL.")
    if cycle := find_cycle(raw.links):
        raise _cycle_error(path, cycle)
    return Ontology(raw.types, raw.links.unique(maintain_order=True))


def _cycle_error(path: Path, names: list[str]) -> GenusError:
    return GenusError(f"{path} has a cycle: {' → '.join(names)}. Remove one of these links.")
