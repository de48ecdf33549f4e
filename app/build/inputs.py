"""Read, tag and count every source of a language."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from genus.build.memo import Memo
from genus.build.own_anchors import read_own_anchors
from genus.build.sources import Sources, read_lexical_sources
from genus.build.thesaurus import Hierarchy, index_thesauri
from genus.errors import GenusError
from genus.extractors.counting import CorpusCounts, count_corpus
from genus.extractors.mentions import find_mentions, token_table
from genus.loader.corpus.tagger import open_tagger
from genus.loader.corpus.tagging import tag_corpus
from genus.loader.formats.labels import is_marked
from genus.loader.language import Language
from genus.loader.records import ENTRIES, VARIANTS, Dictionary, Ontology
from genus.loader.workers import Workers
from genus.progress import stage

LONGEST_TAGGED = 400  # characters of a definition; its genus comes well before


@dataclass(frozen=True)
class Inputs:
    language: Language
    compound_head: str  # "first" or "last"
    definitions: pl.DataFrame  # definition, lemma, source, number, text, labels, marked, capital, key
    texts: pl.DataFrame  # definition, lemma, source, text, synset: the definitions, then the synsets' glosses
    mentions: pl.DataFrame  # the nouns in the texts
    hierarchy: Hierarchy
    ontology: Ontology
    own_anchors: pl.DataFrame  # the user's: type, lemma, cues
    terms: list[str]
    counts: CorpusCounts

    @property
    def lang(self) -> str:
        return self.language.code

    def nouns(self, *more: pl.Series) -> pl.DataFrame:
        """The `lemma` and `frequency` of every noun in the sources, and of `more`."""
        given = self.definitions["lemma"], self.hierarchy.members["lemma"], self.counts.nouns["lemma"]
        lemmas = pl.concat([*given, pl.Series(self.terms, dtype=pl.String), *more]).unique().to_frame("lemma")
        return lemmas.join(self.counts.nouns, on="lemma", how="left").fill_null(0).sort("lemma")

    def named_types(self, table: pl.DataFrame) -> pl.DataFrame:
        """`table` with names in place of the numbers in its `type` column."""
        return table.with_columns(type=pl.Series(self.ontology.types).gather(table["type"]))


def read_inputs(sources: Sources, cache: Path, workers: Workers) -> Inputs:
    language = sources.language
    with stage("Reading dictionaries and thesauri"):
        read = read_lexical_sources(sources)
        dictionaries, thesauri, ontology = read.dictionaries, read.thesauri, read.ontology
        terms = [term.lower() for term in read.terms]
        anchors = read_own_anchors(language, ontology)
        hierarchy = index_thesauri(thesauri)
        definitions = list_definitions(dictionaries).with_columns(marked=is_marked(language))

    texts = list_texts(definitions, hierarchy)
    plain = texts_to_tag(texts["text"], language)
    tagger = open_tagger(language, cache, sources.corpora, plain.to_list(), workers, sources.encodings)
    shards = tag_corpus(sources.corpora, tagger, cache, workers, sources.encodings)
    known = {*definitions["lemma"], *hierarchy.members["lemma"], *anchors["lemma"], *terms}
    counts = count_corpus(shards, language, known, workers, cache)

    grammar, forms = language.data("definitions"), _noun_forms(known, dictionaries)
    memo = Memo(cache / "steps", language)

    def tokens() -> pl.DataFrame:
        return memo.table("tokens", lambda: token_table(tagger.tag(plain.to_list())), tagger.key, plain)

    with stage("Finding the nouns in definitions"):
        mentions = memo.table(
            "mentions",
            lambda: find_mentions(tokens(), texts["lemma"], dict(forms.iter_rows()), grammar),
            *(tagger.key, plain, texts["lemma"], forms),
        )
    mentions = mentions.with_columns(texts["source"].gather(mentions["definition"]))
    head = grammar.get("compound_head", "")
    return Inputs(language, head, definitions, texts, mentions, hierarchy, ontology, anchors, terms, counts)


def list_texts(definitions: pl.DataFrame, hierarchy: Hierarchy) -> pl.DataFrame:
    glosses = (
        hierarchy.synsets.filter(pl.col("gloss") != "")
        .join(hierarchy.words, on="synset", maintain_order="left")
        .select("synset", "source", lemma=pl.col("words").list.first(), text="gloss")
    )
    texts = pl.concat([definitions.select("lemma", "source", "text"), glosses], how="diagonal")
    return texts.with_row_index("definition")


def texts_to_tag(definitions: pl.Series, language: Language) -> pl.Series:
    """The definitions without their closing phrases, and with their formulas in plainer words."""
    grammar, texts = language.data("definitions"), definitions.str.head(LONGEST_TAGGED)
    formulas = dict.fromkeys(grammar.get("closings", []), "") | grammar.get("formulas", {})
    for formula, plainer in formulas.items():
        try:
            texts = texts.str.replace(formula, plainer)
        except pl.exceptions.ComputeError as error:
            file = language.file("definitions.toml")
            raise GenusError(f"{file}: {formula!r} is no regular expression. Mend or remove it.") from error
    return texts


def list_definitions(dictionaries: dict[str, Dictionary]) -> pl.DataFrame:
    entries = [read.entries.with_columns(source=pl.lit(name)) for name, read in dictionaries.items()]
    lemma = pl.col("headword").str.to_lowercase()
    definitions = (
        pl.concat([ENTRIES.to_frame().with_columns(source=pl.lit("")), *entries])
        .with_columns(lemma=lemma, capital=lemma != pl.col("headword"))
        .sort("lemma", "source", "capital", "number")
        .unique(["lemma", "source", "text"], maintain_order=True)
        .with_columns(number=pl.int_range(1, pl.len() + 1, dtype=pl.UInt32).over("lemma", "source"))
    )
    keys = [
        hashlib.blake2b(text.encode(), digest_size=8).hexdigest()
        for text in definitions.select(pl.concat_str("lemma", "text", separator="\t")).to_series()
    ]
    return (
        definitions.drop("headword")
        .rename({"synset": "source_synset"})
        .with_columns(key=pl.Series(keys, dtype=pl.String))
        .with_row_index("definition")
    )


def _noun_forms(known: set[str], dictionaries: dict[str, Dictionary]) -> pl.DataFrame:
    """`form` and `lemma`: every known noun as itself, and other spellings and plurals as their noun."""
    nouns = pl.Series("lemma", list(known), pl.String).to_frame()
    variants = pl.concat([VARIANTS.to_frame(), *(read.variants for read in dictionaries.values())])
    variants = variants.with_columns(pl.col("form", "lemma").str.to_lowercase()).join(
        nouns, on="lemma", how="semi"
    )
    forms = [
        variants.sort("inflected", "lemma").select("form", "lemma"),
        nouns.select(form="lemma", lemma="lemma"),
    ]
    return pl.concat(forms).unique("form", keep="last").sort("form")
