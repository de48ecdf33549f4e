"""What the decisions come to, given the senses and types that there are now."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from genus.decisions.likeness import REWORDED, likeness
from genus.decisions.log import EDITS, Decision, Log, Reference
from genus.graph.names import lemma_of, sense_id, type_id, word_id
from genus.graph.ontology import Parents, at_or_above
from genus.graph.results import IN_EFFECT, SUPERSEDED

if TYPE_CHECKING:
    import polars as pl


def live_senses(registry: "pl.DataFrame", lemmas: Iterable[str]) -> dict[str, list[Reference]]:
    found = defaultdict(list)
    wanted = registry.filter(registry["live"] & registry["lemma"].is_in(list(lemmas))).sort("number")
    for lemma, number, _, keys, gloss in wanted.iter_rows():
        found[lemma].append(Reference(lemma, number, gloss, keys))
    return found


def word_pairs(decisions: list[Decision]) -> list[tuple[str, str, bool]]:
    """The standing verdicts as (noun, hypernym, accepted), to teach the weights."""
    links = [one for one in decisions if one.verdict in ("accept", "reject")]
    standing = _binding(links, lambda sense: f":{sense.name}", _named_target)
    pairs: dict[tuple[str, str], bool] = {}
    for decision in links:
        for sense in decision.senses:
            if decision.hypernym and (decision.id, f":{sense.name}") in standing:
                pair = sense.lemma, decision.hypernym.lemma
                pairs[pair] = pairs.get(pair, False) or decision.verdict == "accept"
    return sorted((*pair, accepted) for pair, accepted in pairs.items())


class Rulings:
    """Finds the senses of a language's decisions, and keeps the log's copy of their content up to date."""

    def __init__(self, lang: str, log: Log, registry: "pl.DataFrame", ontology: str, types: Parents) -> None:
        self.lang, self.ontology, self.types = lang, ontology, dict(types)
        self.notices: list[tuple[Decision, str]] = []
        self.merged: dict[str, str] = {}  # a sense, and the one that absorbed it
        self.edits: list[tuple[Decision, list[str | None]]] = []  # with the ids that their senses had then
        self._lapsed: dict[str, str] = {}
        active = log.active(lang)
        self._live = live_senses(registry, {sense.lemma for one in active for sense in _references(one)})
        self.decisions = [self._followed(decision) for decision in active]
        for decision in self.decisions:
            log.put(decision)
            if decision.verdict in EDITS:
                self._edit(decision)
            elif decision.verdict == "type":
                self._place_type(decision)
        chosen = [self.id_of(one.senses[0]) for one in self.decisions if one.verdict == "means"]
        self.meant = {lemma_of(sense): sense for sense in chosen if sense}
        links = [one for one in self.decisions if one.verdict in ("accept", "reject")]
        self._binding = _binding(links, self.id_of, lambda one: self._target(one) or _named_target(one))
        for decision in self.decisions:
            self._note_lapse(decision)

    def id_of(self, reference: Reference) -> str | None:
        """None if the sense has gone."""
        found = self._find(reference)
        id = sense_id(self.lang, found.lemma, found.number) if found else None
        while id in self.merged:
            id = self.merged[id]
        return id

    def rows(self) -> Iterator[dict[str, Any]]:
        """The decisions as cypher/decisions/put.cypher takes them."""
        latest = {(one.verdict, one.type or one.senses[0].lemma): one.id for one in self.decisions}
        for decision in self.decisions:
            target = self._target(decision)
            senses = sorted({id for sense in decision.senses if (id := self.id_of(sense))})
            about = [[id, target is not None and (decision.id, id) in self._binding] for id in senses]
            if decision.verdict in ("accept", "reject"):
                holds = any(binding for _, binding in about)
            else:
                subject = decision.verdict, decision.type or decision.senses[0].lemma
                holds = decision.verdict in ("add", "split", "merge") or latest[subject] == decision.id
            status = self._lapsed.get(decision.id, IN_EFFECT if holds else SUPERSEDED)
            properties = {
                name: getattr(decision, name) for name in ("lang", "verdict", "by", "at", "note", "summary")
            }
            properties |= {"status": status, "hypernym": target, "record": decision.record()}
            yield {"id": f"decision:{decision.id}", "properties": properties, "about": about}

    def lost_to_cycles(self, dropped: dict[str, list[str]]) -> list[Decision]:
        return [
            decision
            for decision in self.decisions
            for sense in map(self.id_of, decision.senses if decision.verdict == "accept" else [])
            if (decision.id, sense) in self._binding
            and self._target(decision) in dropped.get(sense or "", [])
        ]

    def _find(self, wanted: Reference) -> Reference | None:
        senses, keys = self._live[wanted.lemma], set(wanted.keys)
        if sharing := [sense for sense in senses if keys.intersection(sense.keys)]:
            return max(
                sharing, key=lambda one: (one.number == wanted.number, len(keys.intersection(one.keys)))
            )
        for sense in senses:
            if sense.number == wanted.number and (
                not (keys and sense.keys) or likeness(sense.gloss, wanted.gloss) >= REWORDED
            ):
                return sense
        return None

    def _followed(self, decision: Decision) -> Decision:
        def follow(old: Reference) -> Reference:
            new = self._find(old)
            if new is None or (old.keys and not new.keys):
                return old
            if old.number not in (0, new.number):  # kept as it was, in case the sources part them again
                self.notices.append((decision, f"{old.name} is now part of {new.name}"))
                return old
            if not old.gloss.startswith(new.gloss) and set(old.keys).isdisjoint(new.keys):
                self.notices.append((decision, f"{old.name} now reads “{new.gloss}”"))
            return new

        senses = [follow(sense) for sense in decision.senses]
        return replace(decision, senses=senses, hypernym=decision.hypernym and follow(decision.hypernym))

    def _edit(self, decision: Decision) -> None:
        kept, *others = ids = [self.id_of(sense) for sense in decision.senses]
        self.edits.append((decision, ids))
        if decision.verdict == "merge" and kept:
            self.merged |= {other: kept for other in others if other and other != kept}

    def _place_type(self, decision: Decision) -> None:
        if missing := [parent for parent in decision.parents if parent not in self.types]:
            self._lapsed[decision.id] = f"the type {missing[0]} has gone"
        elif any(decision.type in at_or_above(parent, self.types) for parent in decision.parents):
            self._lapsed[decision.id] = "it makes a cycle in this ontology"
        else:
            self.types[decision.type] = decision.parents

    def _target(self, decision: Decision) -> str | None:
        if decision.hypernym is not None:
            hypernym = decision.hypernym
            return self.id_of(hypernym) if hypernym.number else word_id(self.lang, hypernym.lemma)
        known = decision.verdict != "type" and decision.type in self.types
        return type_id(self.ontology, decision.type) if known else None

    def _note_lapse(self, decision: Decision) -> None:
        if gone := [sense.name for sense in _references(decision) if sense.number and not self.id_of(sense)]:
            self._lapsed[decision.id] = f"the sense {', '.join(gone[:3])} has gone"
        elif decision.verdict != "type" and decision.type and decision.type not in self.types:
            self._lapsed[decision.id] = f"the type {decision.type} has gone"
        if decision.id in self._lapsed:
            self.notices.append((decision, f"it is kept, but {self._lapsed[decision.id]}"))


def _binding(
    decisions: list[Decision], id_of: Callable[[Reference], str | None], target_of: Callable[[Decision], str]
) -> set[tuple[str, str | None]]:
    """The (decision, sense) pairs that no later decision overrules."""

    def overrules(new: Decision, old: Decision) -> bool:
        if target_of(new) == target_of(old):
            return True
        if new.verdict == "accept":
            return old.verdict == "accept" and not new.also
        whole_word = new.hypernym is not None and not new.hypernym.number
        return whole_word and old.hypernym is not None and Reference(old.hypernym.lemma) == new.hypernym

    standing: dict[str | None, list[Decision]] = defaultdict(list)
    for decision in decisions:
        for sense in {id_of(sense) for sense in decision.senses}:
            standing[sense] = [old for old in standing[sense] if not overrules(decision, old)] + [decision]
    return {(decision.id, sense) for sense, held in standing.items() for decision in held}


def _named_target(decision: Decision) -> str:
    return f":{decision.hypernym.name}" if decision.hypernym else decision.type


def _references(decision: Decision) -> list[Reference]:
    return [*decision.senses, decision.hypernym] if decision.hypernym else decision.senses
