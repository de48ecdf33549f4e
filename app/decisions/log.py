"""decisions.jsonl: every decision ever made in the project, one to a line. It is their master copy."""

import copy
import json
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from functools import cached_property
from pathlib import Path
from typing import Any

from genus.errors import GenusError
from genus.graph.results import Standing
from genus.storage.files import write_atomically
from genus.storage.versions import refuse_newer

FORMAT = 2
MADE = "decision:"  # begins the key of a sense that a person added or split off
LINKS = {"accept", "reject", "unsure"}
EDITS = {"add", "split", "merge", "main", "order", "means", "reword", "hide"}
FEWEST_SENSES = dict.fromkeys(LINKS | EDITS, 1) | {"split": 2, "merge": 2, "type": 0}
SINCE_FORMAT_2 = {"unsure", "order", "reword", "hide"}


@dataclass(frozen=True)
class Reference:
    """A sense as it was judged, with enough of its content to find it again."""

    lemma: str
    number: int = 0  # 0: any sense of the word, or one that has yet to get its number
    gloss: str = ""
    keys: list[str] = field(default_factory=list, hash=False)

    @property
    def name(self) -> str:
        return f"{self.lemma}#{self.number}" if self.number else self.lemma

    @property
    def is_made(self) -> bool:
        return any(key.startswith(MADE) for key in self.keys)

    @property
    def is_defined(self) -> bool:
        """Whether its gloss is a definition. Any key but a definition's names its kind, as in `synset:`."""
        return bool(self.gloss) and not (self.keys and all(":" in key for key in self.keys))


@dataclass(frozen=True)
class Decision:
    id: str
    verdict: str
    lang: str  # empty for a decision about the semantic types
    by: str
    at: str
    note: str = ""
    senses: list[Reference] = field(
        default_factory=list
    )  # add, split: the new one first; merge: the one kept
    hypernym: Reference | None = None
    type: str = ""
    parents: list[str] = field(default_factory=list)  # of the type
    also: bool = False
    definitions: dict[str, str] = field(default_factory=dict)  # split: the keys and texts that move
    hypernyms: list[str] = field(default_factory=list)  # split: the words whose evidence moves
    kept: list[str] = field(default_factory=list)  # accept: the sense's other parents, which stay unsettled
    gloss: str = ""  # reword: the new one
    undone: str = ""  # when and by whom

    @property
    def format(self) -> int:
        """The oldest format of the file that can hold it."""
        return 2 if self.verdict in SINCE_FORMAT_2 or self.kept else 1

    @property
    def references(self) -> list[Reference]:
        return [*self.senses, self.hypernym] if self.hypernym else self.senses

    @property
    def summary(self) -> str:
        return self.summary_with(lambda _, sense: sense.name)

    def summary_with(self, name_of: Callable[["Decision", Reference], str]) -> str:
        names = [name_of(self, sense) for sense in self.senses]
        match self.verdict:
            case "accept" | "reject" | "unsure":
                subject = ", ".join(names[:3]) + (f" and {len(names) - 3} more" if len(names) > 3 else "")
                target = name_of(self, self.hypernym) if self.hypernym else self.type
                return f"{self.verdict} {subject} → {target}"
            case "type":
                return f"type {self.type} → {', '.join(self.parents)}"
            case "merge":
                return f"merge {', '.join(names[1:])} into {names[0]}"
            case "split":
                return f"split {names[0]} from {names[1]}"
            case "order":
                return f"order {', '.join(names)}"
            case "reword":
                return f"reword {names[0]} as “{self.gloss}”"
            case "means":
                return f"as a hypernym, {self.senses[0].lemma} means {names[0]}"
        return f"{self.verdict} {names[0]}"

    def standing(self, stored: dict[str, dict[str, Any]]) -> Standing:
        """`stored` holds the graph's decisions, by the ids of their nodes."""
        node = stored.get(f"decision:{self.id}")
        shown = node["properties"] if node else {"status": "not applied yet; run `genus refresh`"}
        status = f"undone {self.undone}" if self.undone else shown["status"]
        return Standing(self.id, shown.get("summary", self.summary), status, self.by, self.at, self.note)

    @cached_property
    def record(self) -> str:
        """Its line in the file."""
        return json.dumps(self, ensure_ascii=False, default=_filled_fields)

    @staticmethod
    def parse(fields: dict[str, Any]) -> "Decision":
        senses = [Reference(**sense) for sense in fields.get("senses", [])]
        hypernym = Reference(**fields["hypernym"]) if "hypernym" in fields else None
        fields = {"lang": "", "by": ""} | fields | {"senses": senses, "hypernym": hypernym}
        decision = Decision(**fields)
        if decision.verdict not in FEWEST_SENSES or len(senses) < FEWEST_SENSES[decision.verdict]:
            raise ValueError(f"an unknown verdict, or too few senses for {decision.verdict!r}")
        if decision.verdict not in EDITS and not (hypernym or decision.type):
            raise ValueError("no hypernym or type")
        return replace(decision, at=timestamp(datetime.fromisoformat(decision.at)))


class Log:
    def __init__(self, project: Path) -> None:
        self.file = project / "decisions.jsonl"
        self.decisions: dict[str, Decision] = {}
        lines = self.file.read_bytes().splitlines() if self.file.exists() else []
        for place, line in enumerate(lines, 1):
            if line.strip():
                self._read(place, line)
        self._saved = dict(self.decisions)

    def all(self) -> list[Decision]:
        return sorted(self.decisions.values(), key=lambda decision: (decision.at, decision.id))

    def active(self, lang: str | None = None) -> list[Decision]:
        """Those not undone, the oldest first."""
        return [one for one in self.all() if not one.undone and (lang is None or one.lang in (lang, ""))]

    def copy(self) -> "Log":
        twin = copy.copy(self)
        twin.decisions = dict(self.decisions)
        return twin

    def put(self, decision: Decision) -> None:
        self.decisions[decision.id] = decision

    def source_gloss(self, lang: str, lemma: str, shown: str) -> str:
        """The gloss behind one that a person reworded. Decisions know a sense by what its sources say."""
        rewordings = [
            one
            for one in self.decisions.values()
            if one.gloss
            and (one.gloss, one.lang, one.senses[0].lemma, one.undone) == (shown, lang, lemma, "")
        ]
        return max(rewordings, key=lambda one: one.at).senses[0].gloss if rewordings else shown

    def now(self) -> str:
        """The time, but later than every decision so far, whatever the clock says."""
        latest = max((decision.at for decision in self.decisions.values()), default="2000-01-01T00:00Z")
        return timestamp(max(datetime.now(UTC), datetime.fromisoformat(latest) + timedelta(milliseconds=1)))

    def save(self) -> None:
        if self.decisions != self._saved:
            self._write()

    def create(self) -> None:
        """A project has the file from its start, so that a git branch without decisions has not lost them."""
        if not self.file.exists():
            self._write()

    def _write(self) -> None:
        needed = max((decision.format for decision in self.decisions.values()), default=1)
        lines = [json.dumps({"format": needed}), *(decision.record for decision in self.all())]
        write_atomically(self.file, "".join(f"{line}\n" for line in lines).encode(errors="replace"))
        self._saved = dict(self.decisions)

    def _read(self, place: int, line: bytes) -> None:
        try:
            fields = json.loads(line)
            if "format" not in fields:
                decision = Decision.parse(fields)
                if decision.undone or decision.id not in self.decisions:  # a git merge may leave both lines
                    self.put(decision)
            else:
                refuse_newer(self.file, fields["format"], FORMAT)
        except (ValueError, TypeError, AttributeError) as error:
            raise GenusError(
                f"{self.file}, line {place}: this is not a decision ({error}). "
                "Mend the line; after a git conflict, keep both sides and delete the marks."
            ) from error


def _filled_fields(value: Decision | Reference) -> dict[str, Any]:
    return {name: item for name in value.__dataclass_fields__ if (item := getattr(value, name))}


def timestamp(time: datetime) -> str:
    return time.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
