"""What the decisions come to, given the senses and types that there are now."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from genus.decisions.likeness import shortened
from genus.decisions.log import EDITS, LINKS, Decision, Log, Reference
from genus.decisions.meanings import Definitions, Found, Meanings, function_words
from genus.decisions.sense_file import SenseFile
from genus.graph.names import lemma_of, sense_id, type_id, word_id
from genus.graph.ontology import Parents, at_or_above
from genus.graph.results import IN_EFFECT, SUPERSEDED, WAITING

# A split looks for its own definitions, and an order is of whatever senses there are.
NEVER_WAITING = {"split", "order"}


class Rulings:
    """Finds the senses of a language's decisions, and works out which decisions hold."""

    def __init__(
        self, lang: str, log: Log, senses: SenseFile, definitions: Definitions, ontology: str, types: Parents
    ) -> None:
        self.lang, self.ontology, self.types = lang, ontology, dict(types)
        self.merged: dict[str, str] = {}  # a sense, and the one that absorbed it
        self.edits: list[tuple[Decision, list[str | None]]] = []  # with the ids that their senses had then
        # The merges and splits of each word, in order: from, to, and the glosses that moved (None: all).
        self._moves: dict[str, list[tuple[str, str, set[str] | None]]] = defaultdict(list)
        self._misfits: dict[str, str] = {}  # why a decision on a type cannot hold

        self.hidden: set[str] = set()

        active = log.active(lang)
        references = [sense for decision in active for sense in decision.references]
        meanings = Meanings(senses, references, definitions, function_words(lang, log.file.parent))
        self._found: dict[Reference, Found | None] = {}
        self.decisions = [self._completed(decision, meanings) for decision in active]
        for decision in self.decisions:
            log.put(decision)
            if decision.verdict in EDITS:
                self._edit(decision)
            elif decision.verdict == "type":
                self._place_type(decision)

        self.hidden = {sense for sense, _ in self._senses_with("hide")}
        self.glosses = {sense: decision.gloss for sense, decision in self._senses_with("reword")}
        self.meant = {lemma_of(sense): sense for sense, _ in self._senses_with("means")}
        links = [one for one in self.decisions if one.verdict in LINKS]
        targets = {one.id: self._target(one) or _named_target(one) for one in links}
        self._binding = _binding(links, self.id_of, lambda one: targets[one.id])
        self._latest_verdicts = _binding(links, self._place_of, lambda one: targets[one.id])
        self._latest_edits = {
            self._subject(one): one.id for one in self.decisions if one.verdict not in LINKS
        }

    def id_of(self, judged: Reference) -> str | None:
        """None if the sense has gone, or means something else now."""
        return None if self._has_changed(judged) else self._place_of(judged)

    def rows(self) -> Iterator[dict[str, Any]]:
        """The decisions as cypher/decisions/put.cypher takes them."""
        for decision in self.decisions:
            binding, waiting = self._bound_senses(decision), self._waiting_senses(decision)
            senses = sorted({id for sense in decision.senses if (id := self._place_of(sense))})
            properties = {name: getattr(decision, name) for name in ("lang", "verdict", "by", "at", "note")}
            properties |= {
                "summary": decision.summary_with(self._name_now),
                "status": self._status(decision, bool(binding), bool(waiting)),
                "followed": "; ".join(self._followed(decision)) or None,
                "hypernym": self._target(decision),
                "kept": [self._parent_id(name) for name in decision.kept] or None,
                "record": decision.record,
            }
            about = [[id, id in binding, id in waiting] for id in senses]
            yield {"id": f"decision:{decision.id}", "properties": properties, "about": about}

    def lost_to_cycles(self, dropped: dict[str, list[str]]) -> list[Decision]:
        return [
            decision
            for decision in self.decisions
            if dropped and decision.verdict == "accept"
            for sense in self._bound_senses(decision)
            if self._target(decision) in dropped.get(sense, [])
        ]

    def _senses_with(self, verdict: str) -> list[tuple[str, Decision]]:
        named = [(self.id_of(one.senses[0]), one) for one in self.decisions if one.verdict == verdict]
        return [(sense, decision) for sense, decision in named if sense]

    def _parent_id(self, name: str) -> str:
        return type_id(self.ontology, name) if name in self.types else f"{self.lang}:{name}"

    def _completed(self, decision: Decision, meanings: Meanings) -> Decision:
        """What was judged stays on record. Only a new sense's number and a first definition are filled in."""

        def complete(judged: Reference) -> Reference:
            found = meanings.find(judged) if judged.number or judged.keys else None
            if found and not judged.number:
                judged = replace(judged, number=found.sense.number)
            elif found and not (judged.keys or judged.gloss):
                judged = found.sense
            self._found[judged] = found
            return judged

        senses = [complete(sense) for sense in decision.senses]
        hypernym = decision.hypernym and complete(decision.hypernym)
        if (senses, hypernym) == (decision.senses, decision.hypernym):
            return decision
        return replace(decision, senses=senses, hypernym=hypernym)

    def _has_changed(self, judged: Reference) -> bool:
        found = self._found[judged]
        return found is not None and found.changed

    def _place_of(self, judged: Reference) -> str | None:
        """The sense's id in the graph, which holds no hidden sense."""
        id = self._follow(judged)
        return None if id in self.hidden else id

    def _follow(self, judged: Reference) -> str | None:
        """The id of the sense that has the judged meaning, or that took its place."""
        if (found := self._found[judged]) is None:
            return None
        id = sense_id(self.lang, judged.lemma, found.sense.number)
        for origin, destination, glosses in self._moves.get(judged.lemma, []):
            if id == origin and (glosses is None or shortened(judged.gloss) in glosses):
                id = destination
        return id

    def _name_now(self, decision: Decision, judged: Reference) -> str:
        if decision.verdict in ("add", "merge", "split"):  # their senses as they were before the edit
            found = self._found[judged]
            return found.sense.name if found else judged.name
        return (self._follow(judged) or f":{judged.name}").partition(":")[2]

    def _edit(self, decision: Decision) -> None:
        find = self._place_of if decision.verdict in NEVER_WAITING else self.id_of
        first, *others = ids = [find(sense) for sense in decision.senses]
        self.edits.append((decision, ids))
        moves = self._moves[decision.senses[0].lemma]
        for other in others:
            if first and other and other != first:
                if decision.verdict == "merge":
                    self.merged[other] = first
                    moves.append((other, first, None))
                elif decision.verdict == "split":
                    moves.append((other, first, set(map(shortened, decision.definitions.values()))))

    def _place_type(self, decision: Decision) -> None:
        if missing := [parent for parent in decision.parents if parent not in self.types]:
            self._misfits[decision.id] = f"the type {missing[0]} has gone"
        elif any(decision.type in at_or_above(parent, self.types) for parent in decision.parents):
            self._misfits[decision.id] = "it makes a cycle in this ontology"
        else:
            self.types[decision.type] = decision.parents

    def _target(self, decision: Decision) -> str | None:
        if decision.hypernym is not None:
            hypernym = decision.hypernym
            return self._place_of(hypernym) if hypernym.number else word_id(self.lang, hypernym.lemma)
        known = decision.verdict != "type" and decision.type in self.types
        return type_id(self.ontology, decision.type) if known else None

    def _subject(self, decision: Decision) -> tuple[str, ...]:
        """Of the edits with one subject, the latest holds."""
        if decision.verdict in ("add", "split", "merge"):
            return decision.verdict, decision.id
        if decision.verdict in ("reword", "hide"):
            return decision.verdict, self._follow(decision.senses[0]) or decision.id
        if decision.verdict in ("main", "order"):
            return "order", decision.senses[0].lemma
        return decision.verdict, decision.type or decision.senses[0].lemma

    def _bound_senses(self, decision: Decision) -> set[str]:
        if not self._target(decision) or (decision.hypernym and self._has_changed(decision.hypernym)):
            return set()
        return {id for id in map(self.id_of, decision.senses) if id and (decision.id, id) in self._binding}

    def _waiting_senses(self, decision: Decision) -> set[str]:
        """Those that a person must look at again, and on which no later decision has been made."""
        all_wait = decision.hypernym is not None and self._has_changed(decision.hypernym)
        ids = {self._place_of(sense) for sense in decision.senses if all_wait or self._has_changed(sense)}
        if decision.verdict in LINKS:
            return {id for id in ids if id and (decision.id, id) in self._latest_verdicts}
        if decision.verdict == "merge" and len(set(map(self._place_of, decision.senses))) == 1:
            return set()  # they are one sense anyway
        is_latest = self._latest_edits[self._subject(decision)] == decision.id
        return {id for id in ids if id and is_latest and decision.verdict not in NEVER_WAITING}

    def _status(self, decision: Decision, binds: bool, waits: bool) -> str:
        if waits:
            changes = [
                f"{judged.name} was “{judged.gloss}”, but {found.sense.name} reads “{found.sense.gloss}”"
                for judged in decision.references
                if (found := self._found[judged]) and found.changed
            ]
            return f"{WAITING}: {'; '.join(changes[:3])}"
        if gone := [sense.name for sense in decision.references if sense.number and not self._found[sense]]:
            return f"the sense {', '.join(gone[:3])} has gone"
        hidden = [sense.name for sense in decision.references if self._follow(sense) in self.hidden]
        if hidden and not binds and decision.verdict in (*LINKS, "main", "means", "reword"):
            return SUPERSEDED
        if decision.verdict in LINKS:
            if not self._target(decision):
                return f"the type {decision.type} has gone"
            return IN_EFFECT if binds else SUPERSEDED
        is_latest = self._latest_edits[self._subject(decision)] == decision.id
        return self._misfits.get(decision.id, IN_EFFECT if is_latest else SUPERSEDED)

    def _followed(self, decision: Decision) -> Iterator[str]:
        """How its senses differ from those judged, where it holds all the same."""
        for judged in decision.references:
            if (found := self._found[judged]) and not found.changed:
                if found.sense.number != judged.number:
                    yield f"what was {judged.name} is now in {found.sense.name}"
                if found.reworded:
                    yield f"{found.sense.name} now reads “{found.sense.gloss}”"


def _binding(
    decisions: list[Decision], id_of: Callable[[Reference], str | None], target_of: Callable[[Decision], str]
) -> set[tuple[str, str | None]]:
    """The (decision, sense) pairs that no later decision overrules."""

    def overrules(new: Decision, old: Decision) -> bool:
        if new.verdict == "unsure":
            return (old.verdict, old.by, target_of(old)) == (new.verdict, new.by, target_of(new))
        if target_of(new) == target_of(old):
            return True
        if new.verdict == "accept":
            return old.verdict != "reject" and not new.also
        whole_word = new.hypernym is not None and not new.hypernym.number
        return whole_word and old.hypernym is not None and Reference(old.hypernym.lemma) == new.hypernym

    standing: dict[str | None, list[Decision]] = defaultdict(list)
    for decision in decisions:
        for sense in {id_of(sense) for sense in decision.senses} - {None}:
            standing[sense] = [old for old in standing[sense] if not overrules(decision, old)] + [decision]
    return {(decision.id, sense) for sense, held in standing.items() for decision in held}


def _named_target(decision: Decision) -> str:
    return f":{decision.hypernym.name}" if decision.hypernym else decision.type
