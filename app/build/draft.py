"""The draft: everything that Python works out for one language, before Cypher chooses the links."""

from dataclasses import dataclass, field

import polars as pl

WORDS = pl.Schema({"lemma": pl.String(), "frequency": pl.Int64()})
SENSES = pl.Schema(
    {
        "sense": pl.UInt32(),  # good within this draft only; the graph's ids are given later
        "lemma": pl.String(),
        "rank": pl.UInt32(),  # the main sense is 1
        "gloss": pl.String(),  # empty when nothing defines the sense
        "labels": pl.List(pl.String()),
        "marked": pl.Boolean(),  # obsolete, slang and the like
        "keys": pl.List(pl.String()),  # content keys of its definitions and synsets; none for a bare word
    }
)
DEFINITIONS = pl.Schema(
    {
        "sense": pl.UInt32(),
        "key": pl.String(),  # a hash of the headword and the text
        "source": pl.String(),
        "number": pl.UInt32(),
        "text": pl.String(),
        "labels": pl.List(pl.String()),
        "entry_id": pl.String(),  # the source's own, or empty
        "sense_id": pl.String(),
    }
)
CANDIDATES = pl.Schema(  # unique by lemma, hypernym, algorithm and sense
    {
        "lemma": pl.String(),
        "hypernym": pl.String(),
        "algorithm": pl.String(),
        "score": pl.Float64(),  # between 0 and 1, to two places
        "source": pl.String(),
        "evidence": pl.String(),
        "sense": pl.UInt32(),  # null when the evidence is about the word as a whole
        "target_sense": pl.UInt32(),  # null when the evidence names no sense of the hypernym
        "key": pl.String(),  # the definition or synset behind it, or null
        "joint": pl.Boolean(),  # the source names it together with another parent ("X or Y")
        "objection": pl.String(),  # why the link should be passed over, or null
    }
)
MEMBERSHIPS = pl.Schema({"algorithm": pl.String(), "cluster": pl.UInt32(), "lemma": pl.String()})
ANCHORS = pl.Schema({"sense": pl.UInt32(), "type": pl.String()})
SYNSETS = pl.Schema(  # a row for each sense that is in one
    {"sense": pl.UInt32(), **dict.fromkeys(["source", "source_id", "ili", "gloss"], pl.String())}
)
READINGS = pl.Schema(
    {
        "sense": pl.UInt32(),
        "type": pl.String(),  # the narrowest that the sense likely has
        "score": pl.Float64(),  # the chance that the type is true of it
        "confidence": pl.Float64(),  # and that it belongs right under the type, with no noun between
    }
)


@dataclass(frozen=True)
class Weights:
    """A link's log-odds are `bias` plus, for each algorithm that backs it, `base + slope * logit(score)`."""

    bias: float
    base: dict[str, float]
    slope: dict[str, float]
    floor: float  # a link of lower confidence stays a candidate
    guess_floor: float = 0.0  # and so does one below this, unless a definition states it


@dataclass(frozen=True)
class Draft:
    lang: str
    words: pl.DataFrame
    senses: pl.DataFrame
    definitions: pl.DataFrame
    candidates: pl.DataFrame
    memberships: pl.DataFrame
    anchors: pl.DataFrame
    weights: Weights
    synsets: pl.DataFrame = field(default_factory=SYNSETS.to_frame)
    readings: pl.DataFrame = field(default_factory=READINGS.to_frame)
