"""What a dictionary or thesaurus holds, as its format gives it: before cleaning and checking."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import polars as pl

from genus.loader.formats.concept_labels import Noun
from genus.loader.records import LEXICONS, LINKS, SYNSETS, VARIANTS

COMMONEST = 5
VALUE_CHARACTERS = 40

Relation = Literal["hypernym", "hyponym", "synonym"]
Stated = tuple[Relation, str]  # and the word that it points to


class Gloss(NamedTuple):
    headword: str
    text: str
    labels: Sequence[str] = ()
    entry_id: str = ""
    sense_id: str = ""
    synset: str = ""


class Variant(NamedTuple):
    form: str
    lemma: str
    inflected: bool


class Member(NamedTuple):
    synset: str
    label: str
    entry_id: str = ""
    sense_id: str = ""
    rank: int = 0  # a synset's words are in the order of their ranks, and then of their rows


GLOSSES = pl.Schema(dict.fromkeys(Gloss._fields, pl.String()))  # with the labels joined by commas
STATED = pl.Schema(  # `gloss` is a row of GLOSSES, or null
    {"headword": pl.String(), "gloss": pl.UInt32(), "relation": pl.String(), "target": pl.String()}
)
LABELS = pl.Schema({**dict.fromkeys(Member._fields, pl.String()), "rank": pl.UInt32()})


@dataclass
class Skips:
    """How much was passed over for each reason, and the values that caused it."""

    counts: Counter[str] = field(default_factory=Counter)
    values: dict[str, Counter[str]] = field(default_factory=dict)

    def add(self, reason: str, value: str = "", count: int = 1) -> None:
        if count:
            self.counts[reason] += count
        if count and value:
            self.values.setdefault(reason, Counter())[value[:VALUE_CHARACTERS]] += count

    def add_each(self, reason: str, values: Iterable[str]) -> None:
        for value, count in Counter(values).items():
            self.add(reason, value, count)

    def __add__(self, other: "Skips") -> "Skips":
        values: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for reason, counted in [*self.values.items(), *other.values.items()]:
            values[reason] += counted
        return Skips(self.counts + other.counts, dict(values))

    def commonest(self) -> dict[str, dict[str, int]]:
        return {reason: dict(counted.most_common(COMMONEST)) for reason, counted in self.values.items()}

    def __str__(self) -> str:
        """For example: not a noun: 12 ('v.' 9, 'adj.' 3); repeated: 1."""
        examples = {
            reason: " (" + ", ".join(f"{value!r} {count:,}" for value, count in counted.items()) + ")"
            for reason, counted in self.commonest().items()
        }
        listed = (+self.counts).most_common()
        return "; ".join(f"{reason}: {count:,}{examples.get(reason, '')}" for reason, count in listed)

    def aside(self) -> str:
        """For the middle of a message."""
        return f" [skipped: {self}]" if self.counts else ""


@dataclass(frozen=True)
class Contents:
    glosses: pl.DataFrame = field(default_factory=GLOSSES.to_frame)
    variants: pl.DataFrame = field(default_factory=VARIANTS.to_frame)
    relations: pl.DataFrame = field(default_factory=STATED.to_frame)
    members: pl.DataFrame = field(default_factory=LABELS.to_frame)
    links: pl.DataFrame = field(default_factory=LINKS.to_frame)
    synsets: pl.DataFrame = field(default_factory=SYNSETS.to_frame)
    lexicons: pl.DataFrame = field(default_factory=LEXICONS.to_frame)
    skips: Skips = field(default_factory=Skips)
    nouns: dict[str, Noun] = field(default_factory=dict)  # of the labels, if the reader had to find them


@dataclass
class Collector:
    """Gathers the contents of a file that is read an entry at a time."""

    glosses: list[Gloss] = field(default_factory=list)
    variants: list[Variant] = field(default_factory=list)
    relations: list[tuple[str, int | None, Relation, str]] = field(default_factory=list)
    members: list[Member] = field(default_factory=list)
    links: list[tuple[str, str]] = field(default_factory=list)
    skips: Skips = field(default_factory=Skips)

    def add_gloss(self, gloss: Gloss, stated: Iterable[Stated] = ()) -> None:
        self.glosses.append(gloss)
        self.relate(gloss.headword, [len(self.glosses) - 1], stated)

    def relate(self, headword: str, glosses: Sequence[int], stated: Iterable[Stated]) -> None:
        """Note what is stated of one of these glosses. Of several, it is not known which is meant."""
        gloss = glosses[0] if len(glosses) == 1 else None
        self.relations += [(headword, gloss, relation, target) for relation, target in stated]

    def add_concept(self, words: Sequence[Member], definitions: Sequence[str]) -> None:
        """Each word of a concept has each of its definitions."""
        self.members += words
        self.glosses += [
            Gloss(word.label, text, (), word.entry_id, word.sense_id, word.synset)
            for word in words
            for text in definitions
        ]

    def resolve_targets(self, words: dict[str, str]) -> None:
        """Put words in place of the ids that relations point to. An id is written "#id"."""
        resolved = []
        for headword, gloss, relation, target in self.relations:
            if not target.startswith("#"):
                resolved.append((headword, gloss, relation, target))
            elif word := words.get(target[1:]):
                resolved.append((headword, gloss, relation, word))
            else:
                self.skips.add("a relation to an entry that is not in the file", target)
        self.relations = resolved

    def contents(self) -> Contents:
        glosses = [(headword, text, ",".join(labels), *ids) for headword, text, labels, *ids in self.glosses]
        return Contents(
            pl.DataFrame(glosses, GLOSSES, orient="row"),
            pl.DataFrame(self.variants, VARIANTS, orient="row"),
            pl.DataFrame(self.relations, STATED, orient="row"),
            pl.DataFrame(self.members, LABELS, orient="row"),
            pl.DataFrame(self.links, LINKS, orient="row"),
            skips=self.skips,
        )
