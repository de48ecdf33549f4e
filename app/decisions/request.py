"""Turns what a person asks for into decisions in the log, or refuses it."""

import hashlib
import secrets
from collections import defaultdict
from dataclasses import replace
from functools import cached_property
from itertools import count, permutations, takewhile
from typing import Any

from genus.decisions.log import MADE, Decision, Log, Reference
from genus.decisions.options import Options
from genus.decisions.people import person, same_person
from genus.decisions.sense_file import SenseFile
from genus.errors import GenusError
from genus.graph.names import as_sense, is_sense_name, readings, tidy
from genus.graph.reader import Reader
from genus.graph.results import Sense, Verdict


class Request:
    def __init__(self, reader: Reader, log: Log, lang: str, options: Options) -> None:
        self.reader, self.log, self.lang, self.options = reader, log, lang, options
        self.by = person(options.get("by"))
        self.made: list[Decision] = []
        self.notices: list[str] = []
        self._key = options.get("key") or secrets.token_hex()

    def recorded_before(self) -> list[Decision]:
        """The decisions that an earlier request with this key made."""
        ids = takewhile(self.log.decisions.__contains__, map(self._id, count()))
        return [self.log.decisions[id] for id in ids]

    def judge(self, verdicts: list[Verdict]) -> None:
        rejected: dict[str, set[str]] = defaultdict(set)  # in this request, by sense
        for verdict in verdicts:
            sense = self.reader.sense(verdict.sense, self.lang)
            name, fields = self._target(sense, verdict)
            if verdict.word == "accept":
                rows = self.reader.run("decisions/parents", sense=sense.id)
                parents = {row["name"]: row["basis"] for row in rows}
                if len(parents) > 1:
                    if verdict.instead_of in parents.keys() - {name, *rejected[sense.id]}:
                        self._reject_parent(sense, verdict)
                        rejected[sense.id].add(verdict.instead_of)
                    fields |= _beside(parents, {name, *rejected[sense.id]})
            elif verdict.word == "reject":
                rejected[sense.id].add(name)
            fields = {"also": verdict.also} | fields
            self._make(verdict.word, [self._refer(sense)], verdict.by, verdict.note, **fields)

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

    def reword(self, name: str, gloss: str) -> None:
        sense, gloss = self.reader.sense(name, self.lang), tidy(gloss)
        if not gloss:
            raise GenusError("Give the new gloss. To get the old one back, undo its rewording.")
        for other in self.reader.senses(sense.lemma, self.lang):
            if other.gloss == gloss and other != sense:
                raise GenusError(f"{other.name} has that gloss. Merge the two, or word them differently.")
        self._make("reword", [self._refer(sense)], gloss=gloss)

    def order_senses(self, names: list[str]) -> None:
        self._make("order", [self._refer(sense) for sense in self._senses_of_one_word(names)])

    def add_sense(self, word: str, gloss: str) -> None:
        known = [
            lemma for lemma, number in readings(word) if number is None and self._senses.live_senses(lemma)
        ]
        if not (tidy(word) and tidy(gloss)) or (not known and readings(word)[-1][1] is not None):
            raise GenusError("Give a word, without a sense number, and a gloss.")
        self._make_sense("add", Reference([*known, tidy(word)][0], gloss=tidy(gloss)))

    def merge_senses(self, names: list[str]) -> None:
        senses = self._senses_of_one_word(names)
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

    def undo(self, ids: list[str]) -> None:
        """With no id, the latest of one's own."""
        active = {one.id: one for one in self.log.active(self.options.get("lang"))}
        own = [id for id, one in active.items() if same_person(one.by, self.by)]
        if not (ids or own):
            raise GenusError(f"{self.by} has no decision to undo. See `genus decisions`.")
        for id in dict.fromkeys(id.removeprefix("decision:") for id in ids or own[-1:]):
            if id not in active:
                raise GenusError("There is no such decision to undo. See `genus decisions`.")
            self.made.append(replace(active[id], undone=f"{self.log.now()} by {self.by}"))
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
        elif old.verdict == "reword":
            self.reword(senses[0], old.gloss)
        elif old.verdict in ("main", "means", "hide"):
            self.choose(old.verdict, senses[0])
        else:
            any_sense = old.hypernym is not None and not old.hypernym.number
            target = old.hypernym.lemma if old.hypernym and any_sense else as_sense(waiting[0]["hypernym"])
            accepted = old.verdict == "accept"
            like_old = Verdict("", target, accepted, bool(old.type), also=accepted, any_sense=any_sense)
            like_old = replace(like_old, unsure=old.verdict == "unsure")
            self.judge([replace(like_old, sense=sense) for sense in senses])

    @cached_property
    def _senses(self) -> SenseFile:
        return SenseFile(self.reader.path, self.lang)

    def _senses_of_one_word(self, names: list[str]) -> list[Sense]:
        senses = [self.reader.sense(name, self.lang) for name in names]
        lemmas, numbers = {sense.lemma for sense in senses}, {sense.number for sense in senses}
        if len(lemmas) != 1 or len(numbers) < max(len(senses), 2):
            raise GenusError("Name two or more different senses of one word.")
        return senses

    def _target(self, sense: Sense, verdict: Verdict) -> tuple[str, dict[str, Any]]:
        """The name of the verdict's hypernym or type, and the decision's field for it."""
        if verdict.is_type:
            name = self.reader.semantic_type(verdict.hypernym, self.lang).name
            return name, {"type": name}
        if verdict.any_sense and verdict.word == "reject":
            lemma = self.reader.senses(verdict.hypernym, self.lang)[0].lemma
            return lemma, {"hypernym": Reference(lemma)}
        hypernym = self.reader.sense(verdict.hypernym, self.lang)
        if verdict.word == "accept" and (cycle := self._cycle(sense, hypernym)):
            raise GenusError(f"That would make a cycle: {cycle}. Reject one of its links first.")
        return hypernym.name, {"hypernym": self._refer(hypernym)}

    def _reject_parent(self, sense: Sense, correction: Verdict) -> None:
        parent = correction.instead_of
        _, fields = self._target(
            sense, Verdict(sense.name, as_sense(parent), False, not is_sense_name(parent))
        )
        self._make("reject", [self._refer(sense)], correction.by, correction.note, **fields)

    def _refer(self, sense: Sense) -> Reference:
        if (keys := self._senses.keys_of(sense.lemma, sense.number)) is None:
            raise GenusError(f"{self._senses.path} lacks {sense.name}. Run `genus refresh` first.")
        gloss = self.log.source_gloss(self.lang, sense.lemma, sense.gloss)
        return Reference(sense.lemma, sense.number, gloss, keys)

    def _cycle(self, sense: Sense, hypernym: Sense) -> str | None:
        paths = self.reader.run("decisions/path", low=hypernym.id, high=sense.id)
        return " → ".join([sense.name, *paths[0]["names"]]) if paths else None

    def _id(self, place: int) -> str:
        return hashlib.sha256(f"{self._key} {place}".encode(errors="replace")).hexdigest()[:12]

    def _make_sense(self, verdict: str, new: Reference, *others: Reference, **fields: Any) -> None:
        key = MADE + self._id(len(self.made))
        self._make(verdict, [Reference(new.lemma, 0, new.gloss, [key]), *others], **fields)

    def _make(
        self, verdict: str, senses: list[Reference], by: str | None = None, note: str = "", **fields: Any
    ) -> None:
        note = tidy(note or self.options.get("note", ""))
        fields = {"id": self._id(len(self.made)), "lang": self.lang, "note": note} | fields
        self.made.append(
            Decision(verdict=verdict, senses=senses, by=person(by or self.by), at=self.log.now(), **fields)
        )
        self.log.put(self.made[-1])


def _beside(parents: dict[str, str], judged: set[str]) -> dict[str, Any]:
    """The fields by which a verdict on one of two parents spares the other. `parents` give their bases."""
    if judged.isdisjoint(parents):
        return {}
    unsettled = [name for name, basis in parents.items() if name not in judged and basis != "decision"]
    return {"also": True, "kept": unsettled}
