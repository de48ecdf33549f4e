"""What the Python API returns."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from genus.graph.names import sense_id

IN_EFFECT, SUPERSEDED = "in effect", "superseded"  # any other status says why a decision cannot hold
WAITING = "it waits to be confirmed"


@dataclass(frozen=True)
class Sense:
    lemma: str
    number: int
    lang: str
    rank: int
    gloss: str
    labels: list[str]
    marked: bool  # obsolete, slang and the like

    @property
    def name(self) -> str:
        return f"{self.lemma}#{self.number}"

    @property
    def id(self) -> str:
        return sense_id(self.lang, self.lemma, self.number)


class Step(NamedTuple):
    """A sense or semantic type in a chain, with the link that leads up to it."""

    lemma: str  # or the type's name
    basis: str
    confidence: float
    number: int | None = None
    gloss: str = ""

    @property
    def is_type(self) -> bool:
        return self.number is None

    @property
    def name(self) -> str:
        return self.lemma if self.is_type else f"{self.lemma}#{self.number}"


@dataclass(frozen=True)
class Chain:
    sense: Sense
    steps: list[Step]
    omitted: int = 0  # how many of the sense's chains are not listed

    @property
    def semantic_type(self) -> str | None:
        return next((step.name for step in self.steps if step.is_type), None)


@dataclass(frozen=True)
class Hyponym:
    name: str
    lemma: str | None  # None for a semantic type
    gloss: str
    confidence: float
    basis: str
    hyponyms: int  # directly below it
    parent: str
    depth: int
    hypernym: str = ""  # what it is linked to: `parent`, unless it was reached through a semantic type


@dataclass(frozen=True)
class SemanticType:
    id: str
    name: str
    parents: list[str]
    anchors: list[str]


@dataclass(frozen=True)
class Definition:
    source: str
    number: int
    text: str
    key: str
    labels: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Link:
    hypernym: str
    gloss: str
    confidence: float
    algorithms: list[str]
    basis: str


@dataclass(frozen=True)
class Candidate:
    hypernym: str
    algorithm: str
    score: float
    source: str
    evidence: str
    sense: str | None
    target_sense: str | None
    objection: str | None = None  # why it is passed over


@dataclass(frozen=True)
class Vote:
    algorithm: str
    size: int
    members: list[str]  # the most frequent few
    hypernym: str
    votes: int
    share: float
    winner: bool


@dataclass(frozen=True)
class Standing:
    """A decision, and whether it holds."""

    id: str
    summary: str
    status: str
    by: str
    at: str
    note: str


@dataclass(frozen=True)
class Reading:
    """The semantic type that a sense's definition reads as."""

    type: str
    score: float  # the chance that the type is true of the sense
    confidence: float  # and that no noun belongs between them


@dataclass(frozen=True)
class SenseReport:
    sense: Sense
    definitions: list[Definition]
    links: list[Link]
    decisions: list[Standing]
    synonyms: list[str] = field(default_factory=list)
    reading: Reading | None = None


@dataclass(frozen=True)
class Explanation:
    senses: list[SenseReport]
    candidates: list[Candidate]
    votes: list[Vote]


@dataclass(frozen=True)
class Table:
    columns: list[str]
    rows: list[list[Any]]


@dataclass(frozen=True)
class Fault:
    lang: str
    kind: str  # cycle, broken chain, contradictory types or decision
    message: str
    warning: bool = False  # worth a look, but not wrong in itself


@dataclass(frozen=True)
class Move:
    sense: str
    before: list[str]
    after: list[str]


@dataclass(frozen=True)
class Changes:
    """What a refresh or a decision did to one language."""

    lang: str
    added: int = 0  # senses that gained a hypernym
    removed: int = 0
    moved: int = 0
    nouns: int = 0  # the nouns of those senses
    below: int = 0  # nouns further down whose chains change too; counted for decisions only
    moves: list[Move] = field(default_factory=list)
    written: dict[str, int] = field(default_factory=dict)  # as in "senses added": 3
    notices: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Outcome:
    decisions: list[Standing]
    changes: list[Changes]
    dry_run: bool

    @property
    def nouns(self) -> int:
        """How many nouns got, or would get, another hypernym."""
        return sum(changes.nouns for changes in self.changes)


@dataclass(frozen=True)
class Verdict:
    """A judgement on one link, to be made a decision."""

    sense: str
    hypernym: str
    accepted: bool
    is_type: bool = False
    by: str | None = None
    note: str = ""
    also: bool = False  # accept: keep the hypernyms accepted before
    any_sense: bool = False  # reject: in every sense of the hypernym
    instead_of: str = ""  # accept: the parent that it replaces, where the sense may have two
    unsure: bool = False  # neither accept nor reject, but list the link for a second opinion

    @property
    def word(self) -> str:
        return "unsure" if self.unsure else "accept" if self.accepted else "reject"
