"""Other people's decisions that a request would replace or undo."""

from collections.abc import Iterable

from genus.decisions.log import LINKS, Decision, Log
from genus.decisions.options import Options
from genus.decisions.people import same_person
from genus.errors import GenusError
from genus.graph.connection import Row
from genus.graph.results import IN_EFFECT, WAITING, Standing


class Conflict(GenusError):
    """Nothing was recorded, because it would overrule `decisions`, which are other people's."""

    def __init__(self, decisions: list[Standing]) -> None:
        listed = "".join(f"\n  {describe(decision)}" for decision in decisions)
        super().__init__(
            f"That would overrule another person:{listed}\n"
            "Nothing was recorded. To go ahead, add --overrule (in Python, overrule=True)."
        )
        self.decisions = decisions


def describe(decision: Standing) -> str:
    note = f" (“{decision.note}”)" if decision.note else ""
    return f"{decision.by}, {decision.at[:10]}: {decision.summary}{note} [{decision.id}]"


def at_stake(log: Log, made: list[Decision], actor: str) -> list[Decision]:
    """Other people's decisions on the words and types that the new ones touch. `log` is as it was before."""
    deciders: dict[str, set[str]] = {}
    for decision in made:
        for subject in _subjects(decision):
            deciders.setdefault(subject, set()).add(actor if decision.undone else decision.by)
    return [
        old
        for old in log.active()
        if any(not same_person(old.by, by) for subject in _subjects(old) for by in deciders.get(subject, ()))
    ]


def overruled(others: list[Decision], before: dict[str, Row], after: dict[str, Row]) -> list[Standing]:
    """Those that are undone, or that lose a claim which no new decision repeats.

    `before` and `after` are the decisions' rows, by the ids of their nodes."""
    upheld = {claim for row in after.values() for claim in _claims(row)}

    def loses(id: str) -> bool:
        if id not in before or id not in after:
            return id in before
        held = _claims(before[id])
        return len(_claims(after[id])) < len(held) and not held <= upheld

    return [old.standing(before) for old in others if loses(f"decision:{old.id}")]


def permit(losers: list[Standing], options: Options) -> list[str]:
    """Refuse to overrule them unless that was confirmed, or is only tried. Returns the notices to give."""
    if options.get("dry_run"):
        return [f"It would overrule {describe(loser)}." for loser in losers]
    confirmed = options.get("overrule") or ()
    if confirmed is not True and any(loser.id not in confirmed for loser in losers):
        raise Conflict(losers)
    return [f"Overruled {describe(loser)}." for loser in losers]


def _subjects(decision: Decision) -> Iterable[str]:
    return [
        *(sense.lemma for sense in decision.references),
        *filter(None, [decision.type, *decision.parents]),
    ]


def _claims(row: Row) -> set[tuple[str, ...]]:
    """What a decision now asserts. Being unsure asserts nothing."""
    facts = row["properties"]
    if facts["verdict"] == "unsure":
        return set()
    if facts["verdict"] in LINKS:
        senses = [sense for sense, binding, waiting in row["about"] if binding or waiting]
        return {(facts["verdict"], sense, facts["hypernym"]) for sense in senses}
    return {(facts["summary"],)} if facts["status"].startswith((IN_EFFECT, WAITING)) else set()
