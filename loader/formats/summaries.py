"""Counts and samples of what was read, for a dry run."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import polars as pl

from genus.loader.formats.passages import Passage, TextPassage
from genus.loader.records import Dictionary, Ontology, Thesaurus

SAMPLES = 5
SAMPLE_CHARACTERS = 160
PASSAGES = 20  # of a corpus, only the beginning is read


class Summary(NamedTuple):
    counts: dict[str, int]
    samples: list[str]


def of_corpus(path: Path, passages: Iterator[Passage]) -> Summary:
    counts: dict[str, int] = {}
    samples: list[str] = []
    for passage in islice(passages, PASSAGES):
        if isinstance(passage, TextPassage):
            units = [line for line in passage.text.split("\n") if line.strip()]
            found = {"paragraphs": len(units), "words": len(passage.text.split())}
        else:
            token = pl.format("{}/{}", "lemma", "tag").str.join(" ")
            units = passage.tokens.group_by("sentence", maintain_order=True).agg(text=token)["text"].to_list()
            found = {"sentences": len(units), "tokens": passage.tokens.height}
        counts = {name: counts.get(name, 0) + count for name, count in found.items()}
        samples = samples or _spread(units)
    if next(passages, None):
        counts["percent of the file read"] = 100 * passage.position // path.stat().st_size
    return Summary(counts, samples)


def of_lexical(dictionary: Dictionary | None, thesaurus: Thesaurus | None) -> Summary:
    parts = [of_dictionary(dictionary)] if dictionary else []
    parts += [of_thesaurus(thesaurus)] if thesaurus else []
    counts = {name: count for part in parts for name, count in part.counts.items()}
    return Summary(counts, [sample for part in parts for sample in part.samples])


def of_dictionary(dictionary: Dictionary) -> Summary:
    entries = dictionary.entries
    counts = {
        "headwords": entries["headword"].n_unique(),
        "definitions": entries.height,
        "variants": dictionary.variants.height,
    }
    if dictionary.relations.height:
        counts["stated relations"] = dictionary.relations.height
    labels = pl.col("labels").list.join(", ").str.replace("^(.+)$", " ($1)")
    return Summary(
        counts, _spread(entries.select(pl.format("{}{}: {}", "headword", labels, "text")).to_series())
    )


def of_thesaurus(thesaurus: Thesaurus) -> Summary:
    members = thesaurus.members
    words = dict(thesaurus.senses.filter(pl.col("place") == 1).select("synset", "lemma").iter_rows())
    counts = {"words": members["lemma"].n_unique(), "synsets": len(words), "links": thesaurus.links.height}
    if glossed := thesaurus.synsets.filter(pl.col("gloss") != "").height:
        counts["glosses"] = glossed
    named = [
        f"{words[a]} is a kind of {words[b]}"
        for a, b in thesaurus.links.iter_rows()
        if a in words and b in words
    ]
    return Summary(counts, _spread(named))


def of_ontology(ontology: Ontology) -> Summary:
    links = [f"{child} is a kind of {parent}" for child, parent in ontology.links.iter_rows()]
    return Summary({"types": len(ontology.types), "links": len(links)}, _spread(links))


def of_terms(terms: list[str]) -> Summary:
    return Summary({"terms": len(terms)}, _spread(terms))


def _spread(items: Sequence[str] | pl.Series) -> list[str]:
    """The first item and a few more, evenly spaced."""
    chosen = items[:: max(len(items) // SAMPLES, 1)][:SAMPLES]
    return [text if len(text) <= SAMPLE_CHARACTERS else text[:SAMPLE_CHARACTERS] + "…" for text in chosen]
