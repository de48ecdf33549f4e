"""Turns what a person asks for into decisions in the log, or refuses it."""

import getpass
import os
import secrets
from dataclasses import replace
from functools import cached_property
from itertools import permutations
from typing import Any

from genus.decisions.log import MADE, Decision, Log, Reference
from genus.decisions.sense_file import SenseFile
from genus.errors import GenusError
from genus.graph.names import as_sense, readings, tidy
from genus.graph.reader import Reader
from genus.graph.results import Sense, Verdict


class Request:
    def __init__(self, reader: Reader, log: Log, lang: str, by: str | None, note: str) -> None:
        self.reader, self.log, self.lang, self.by, self.note = reader, log, lang, by, note
        self.made: list[Decision] = []
        self.notices: list[str] = []

    def judge(self, verdicts: list[Verdict]) -> None:
        for verdict in verdicts:
            sense = self.reader.sense(verdict.sense, self.lang)
            target: dict[str, Any]
            if verdict.is_type:
                target = {"type": self.reader.semantic_type(verdict.hypernym, self.lang).name}
            elif verdict.any_sense and not verdict.accepted:
                target = {"hypernym": Reference(self.reader.senses(verdict.hypernym, self.lang)[0].lemma)}
            else:
                hypernym = self.reader.sense(verdict.hypernym, self.lang)
                if verdict.accepted and (cycle := self._cycle(sense, hypernym)):
                    raise GenusError(f"That would make a cycle: {cycle}. Reject one of its links first.")
                target = {"hypernym": self._refer(hypernym)}
            word = "accept" if verdict.accepted else "reject"
            self._make(word, [self._refer(sense)], verdict.by, verdict.note, also=verdict.also, **target)

    def judge_cluster(self, word: str, accepted: bool, hypernym: str | None, algorithm: str | None) -> None:
        """The members are recorded one by one, since the next refresh may cluster them otherwise."""
        lemma = self.reader.senses(word, self.lang)[0].lemma
        named = hypernym and self.reader.senses(hypernym, self.lang)[0].lemma
        found = self.reader.run("decisions/cluster", lang=self.lang, lemma=lemma, hypernym=named)
        clusters = [cluster for cluster in found if algorithm in (None, cluster["algorithm"])]
        if len(clusters) != 1:
            choices = " or ".join(cluster["algorithm"] for cluster in found)
            raise GenusError(
                f"Say which cluster of {lemma}: --algorithm {choices}."
                if found
                else f"{lemma} is in no cluster."
            )
        if not (voted := hypernym or clusters[0]["hypernym"]):
            raise GenusError(f"No hypernym won the vote in the cluster of {lemma}. Name one.")
        members = [Sense(**sense) for sense in clusters[0]["senses"]]
        if accepted:
            parent = self.reader.sense(voted, self.lang)
            cycles = {member.name: cycle for member in members if (cycle := self._cycle(member, parent))}
            self.notices += [
                f"Left out {name}, which would make a cycle: {path}." for name, path in cycles.items()
            ]
            members, target = [member for member in members if member.name not in cycles], self._refer(parent)
        else:
            target = Reference(clusters[0]["hypernym"])
        if not members:
            raise GenusError(f"No sense in the cluster of {lemma} can be put under {voted}.")
        self._make("accept" if accepted else "reject", [self._refer(one) for one in members], hypernym=target)

    def choose(self, verdict: str, sense: str) -> None:
        self._make(verdict, [self._refer(self.reader.sense(sense, self.lang))])

    def add_sense(self, word: str, gloss: str) -> None:
        known = [
            lemma for lemma, number in readings(word) if number is None and self._senses.live_senses(lemma)
        ]
        if not (tidy(word) and tidy(gloss)) or (not known and readings(word)[-1][1] is not None):
            raise GenusError("Give a word, without a sense number, and a gloss.")
        self._make_sense("add", Reference([*known, tidy(word)][0], gloss=tidy(gloss)))

    def merge_senses(self, names: list[str]) -> None:
        senses = [self.reader.sense(name, self.lang) for name in names]
        if len({sense.lemma for sense in senses}) != 1 or len({sense.number for sense in senses}) < max(
            len(senses), 2
        ):
            raise GenusError("Name two or more different senses of one word.")
        for one, other in permutations(senses, 2):
            if cycle := self._cycle(one, other):
                raise GenusError(f"That would make a cycle: {cycle}. Reject one of its links first.")
        self._make("merge", [self._refer(sense) for sense in senses])

    def split_sense(self, name: str, places: list[int], hypernyms: list[str], gloss: str) -> None:
        sense = self.reader.sense(name, self.lang)
        explanation = self.reader.explain(as_sense(sense.name), self.lang)
        definitions = explanation.senses[0].definitions
        if not (places or hypernyms) or any(not 1 <= place <= len(definitions) for place in places):
            listed = "".join(f"\n  {place}. {one.text}" for place, one in enumerate(definitions, 1))
            raise GenusError(
                f"Say what leaves {sense.name}, with --hypernym WORD or --definition NUMBER.{listed}"
            )
        lemmas = [self.reader.senses(hypernym, self.lang)[0].lemma for hypernym in hypernyms]
        if unproposed := set(lemmas) - {candidate.hypernym for candidate in explanation.candidates}:
            raise GenusError(
                f"Nothing proposes {min(unproposed)} for {sense.name}. Use `genus senses add` instead."
            )
        moved = {definitions[place - 1].key: definitions[place - 1].text for place in places}
        new = Reference(sense.lemma, gloss=tidy(gloss) or next(iter(moved.values()), ""))
        self._make_sense("split", new, self._refer(sense), definitions=moved, hypernyms=lemmas)

    def place_type(self, name: str, parents: list[str], new: bool) -> None:
        known = {type.name.lower() for type in self.reader.semantic_types(self.lang)}
        if not (tidy(name) and parents):
            raise GenusError("Give the type's name and at least one --parent.")
        if new and tidy(name).lower() in known:
            raise GenusError(f"The type {name} exists. Use `genus ontology move` to give it another parent.")
        above = [self.reader.semantic_type(parent, self.lang) for parent in parents]
        if not new:
            type = self.reader.semantic_type(name, self.lang)
            name = type.name
            for parent in above:
                for path in self.reader.run("decisions/path", low=parent.id, high=type.id):
                    raise GenusError(f"That would make a cycle: {' → '.join([name, *path['names']])}.")
        self._make("type", [], lang="", type=tidy(name), parents=sorted({parent.name for parent in above}))

    def undo(self, id: str | None, lang: str | None) -> None:
        active = [
            one for one in self.log.active(lang) if id is None or one.id == id.removeprefix("decision:")
        ]
        if not active:
            raise GenusError(f"There is no {'such ' if id else ''}decision to undo. See `genus decisions`.")
        self.made.append(replace(active[-1], undone=f"{self.log.now()} by {_person(self.by)}"))
        self.log.put(self.made[-1])

    def confirm(self, id: str) -> None:
        """Make a waiting decision again, on the senses as they read now. The first stays on record."""
        id = id.removeprefix("decision:")
        waiting = [
            row for row in self.reader.run("decisions/waiting", lang=self.lang) if row["decision"] == id
        ]
        if not waiting or id not in self.log.decisions:
            raise GenusError(f"No decision {id} waits to be confirmed. See `genus decisions`.")
        old, senses = self.log.decisions[id], [as_sense(row["sense"]) for row in waiting]
        if old.verdict == "merge":
            [stored] = [
                row for row in self.reader.run("decisions/stored", lang=self.lang) if row["id"].endswith(id)
            ]
            self.merge_senses([as_sense(sense.partition(":")[2]) for sense, *_ in stored["about"]])
        elif old.verdict in ("main", "means"):
            self.choose(old.verdict, senses[0])
        else:
            any_sense = old.hypernym is not None and not old.hypernym.number
            target = old.hypernym.lemma if old.hypernym and any_sense else as_sense(waiting[0]["hypernym"])
            accepted = old.verdict == "accept"
            like_old = Verdict("", target, accepted, bool(old.type), also=accepted, any_sense=any_sense)
            self.judge([replace(like_old, sense=sense) for sense in senses])

    @cached_property
    def _senses(self) -> SenseFile:
        return SenseFile(self.reader.path, self.lang)

    def _refer(self, sense: Sense) -> Reference:
        if (keys := self._senses.keys_of(sense.lemma, sense.number)) is None:
            raise GenusError(f"{self._senses.path} lacks {sense.name}. Run `genus refresh` first.")
        return Reference(sense.lemma, sense.number, sense.gloss, keys)

    def _cycle(self, sense: Sense, hypernym: Sense) -> str | None:
        paths = self.reader.run("decisions/path", low=hypernym.id, high=sense.id)
        return " → ".join([sense.name, *paths[0]["names"]]) if paths else None

    def _make_sense(self, verdict: str, new: Reference, *others: Reference, **fields: Any) -> None:
        id = secrets.token_hex(4)
        self._make(verdict, [Reference(new.lemma, 0, new.gloss, [MADE + id]), *others], id=id, **fields)

    def _make(
        self, verdict: str, senses: list[Reference], by: str | None = None, note: str = "", **fields: Any
    ) -> None:
        fields = {"id": secrets.token_hex(4), "lang": self.lang, "note": tidy(note or self.note)} | fields
        self.made.append(
            Decision(verdict=verdict, senses=senses, by=_person(by or self.by), at=self.log.now(), **fields)
        )
        self.log.put(self.made[-1])


def _person(given: str | None) -> str:
    try:
        return tidy(given or os.environ.get("GENUS_USER") or getpass.getuser())
    except (KeyError, OSError):  # an account with no name
        return "unknown"
