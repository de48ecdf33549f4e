"""Smaller projects made of the English data, like those that users bring. Each withholds some words."""

import zlib
from dataclasses import dataclass, replace

import polars as pl

from genus.build.inputs import Inputs, list_texts
from genus.build.thesaurus import Hierarchy, index_thesauri
from genus.extractors.counting import CorpusCounts
from genus.loader.records import Thesaurus

# Of every hundred words, these are kept from the network. The first are also kept out of the thesaurus, to
# be linked; the others stay in it, to be matched with their synsets.
TO_LINK, TO_MATCH = range(24), range(24, 36)
GLOSSES = "glosses"  # the name of the dictionary that is made of the thesaurus's glosses


@dataclass(frozen=True)
class Scenario:
    encoder: str
    thesaurus: int = 0  # of every hundred words, besides those to match
    glossed: bool = False
    dictionaries: int = 0  # of every hundred words, besides the withheld ones and the usual genus words
    glosses_as_dictionary: bool = False
    corpus: bool = False


SCENARIOS = [
    Scenario("english", thesaurus=64, glossed=True, dictionaries=64, corpus=True),
    Scenario("english", thesaurus=64, glossed=True, glosses_as_dictionary=True),
    Scenario("english", dictionaries=10, corpus=True),
    Scenario("english", thesaurus=64, glossed=True, corpus=True),
    Scenario("english", corpus=True),
    Scenario("multilingual", thesaurus=40, dictionaries=20, glosses_as_dictionary=True, corpus=True),
    Scenario("multilingual", thesaurus=8, dictionaries=20),
    Scenario("multilingual", dictionaries=20, glosses_as_dictionary=True),
]


def lot(lemmas: pl.Series, salt: str = "") -> pl.Series:
    """A number below a hundred for each word, by its spelling alone."""
    return pl.Series([zlib.crc32((salt + lemma).encode()) % 100 for lemma in lemmas], dtype=pl.Int64)


def with_some_words(thesaurus: Thesaurus, lots: range, glossed: bool) -> Hierarchy:
    """Its synsets keep their numbers. One that loses all its words loses its gloss."""
    members = thesaurus.members.filter(lot(thesaurus.members["lemma"].str.to_lowercase()).is_in(lots))
    shown = pl.col("synset").is_in(members["synset"].implode()) & glossed
    synsets = thesaurus.synsets.with_columns(gloss=pl.when(shown).then("gloss").otherwise(pl.lit("")))
    return index_thesauri({"thesaurus": replace(thesaurus, members=members, synsets=synsets)})


def usual_definitions(full: Inputs, share: int) -> pl.DataFrame:
    """Those of the thesaurus's withheld words, of a share of its others, and of the usual genus words."""
    definitions, lemma = full.definitions, pl.col("lemma")
    genera = full.mentions.filter("by_rule").group_by("hypernym").len().filter(pl.col("len") >= 8)["hypernym"]
    drawn = (lot(definitions["lemma"]) < TO_MATCH.stop + share) & lemma.is_in(
        full.hierarchy.members["lemma"].implode()
    )
    return definitions.filter(drawn | lemma.is_in(genera.implode())).with_columns(origin="definition")


def inputs_for(scenario: Scenario, full: Inputs, thesaurus: Thesaurus, no_corpus: CorpusCounts) -> Inputs:
    lots = range(TO_MATCH.start, TO_MATCH.stop + scenario.thesaurus)
    hierarchy = (
        with_some_words(thesaurus, lots, scenario.glossed) if scenario.thesaurus else index_thesauri({})
    )
    parts = [full.definitions.clear().with_columns(origin="definition")]
    if scenario.dictionaries:
        definitions = usual_definitions(full, scenario.dictionaries)
        # Some withheld words lose their definitions, to be known from the corpus alone.
        undefined = lot(definitions["lemma"]).is_in(TO_LINK) & (lot(definitions["lemma"], "bare") < 15)
        parts.append(definitions.filter(~(undefined & scenario.corpus)))
    if scenario.glosses_as_dictionary:
        parts.append(_glosses(full, hierarchy if scenario.glossed else None))
    definitions = pl.concat(parts, how="diagonal_relaxed").sort("lemma", "source", "number")
    definitions = definitions.drop("definition").with_row_index("definition")

    texts = list_texts(definitions, hierarchy)
    glosses = texts.join(full.texts.select("synset", origin="definition"), on="synset", maintain_order="left")
    origins = pl.concat(
        part.select("definition", "lemma", "source", "origin") for part in (definitions, glosses)
    )
    mentions = (
        full.mentions.drop("lemma", "source").rename({"definition": "origin"}).join(origins, on="origin")
    )
    mentions = mentions.filter(pl.col("lemma") != pl.col("hypernym"))
    return replace(
        full,
        definitions=definitions,
        texts=texts,
        mentions=mentions.sort("definition", "at", "end", descending=[False, False, True]),
        hierarchy=hierarchy,
        counts=full.counts if scenario.corpus else no_corpus,
    )


def _glosses(full: Inputs, showing: Hierarchy | None) -> pl.DataFrame:
    """The glosses of withheld words as a dictionary, but for those that the thesaurus is `showing`."""
    glosses = full.texts.drop_nulls("synset")
    glosses = glosses.filter(lot(glosses["lemma"]) < TO_MATCH.stop)
    if showing:
        glosses = glosses.join(showing.members, on="synset", how="anti", maintain_order="left")
    return glosses.select(
        *("lemma", "text"),
        origin="definition",
        source=pl.lit(GLOSSES),
        number=pl.int_range(1, pl.len() + 1, dtype=pl.UInt32).over("lemma"),
        labels=pl.lit([], pl.List(pl.String)),
        source_synset=pl.lit(""),
        marked=False,
        capital=False,
        key=pl.format("gloss:{}", "synset"),
    )
