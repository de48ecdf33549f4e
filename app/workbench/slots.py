"""The semantic types that the nouns in one slot of a verb share."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from genus.exports.snapshot import reachable
from genus.graph.lookup import UnknownWord
from genus.project import Project

WIDENING = 0.7  # a type that takes in more nouns is preferred while it stays this share as specific
NARROW = math.log(5)  # a further group needs a type that spans at most a fifth of the ontology


@dataclass(frozen=True)
class Reading:
    """A noun in one of its senses."""

    noun: str
    sense: str
    gloss: str
    semantic_type: str  # the nearest
    likelihood: float  # from 1 for a main sense downward


@dataclass(frozen=True)
class Group:
    semantic_type: str
    members: list[Reading]


@dataclass(frozen=True)
class SharedTypes:
    groups: list[Group]
    outliers: list[Reading]  # in their main sense
    untyped: list[str]  # no chain of theirs reaches a type
    unknown: list[str]


Fits = dict[str, dict[str, Reading]]  # type -> noun -> its likeliest sense of that type


def shared_types(
    project: Project, nouns: Iterable[str], lang: str | None = None, marked: bool = True
) -> SharedTypes:
    """Group the nouns under as few and as specific types as will do, each in the sense that fits."""
    lang = project.language(lang)
    parents = {type.name: type.parents for type in project.semantic_types(lang)}
    above = {name: reachable([name], parents.__getitem__) for name in parents}
    spans = Counter(ancestor for ancestors in above.values() for ancestor in ancestors)
    specificity = {name: math.log(len(parents) / span) for name, span in spans.items()}

    readings: dict[str, list[Reading]] = {}
    unknown = []
    for noun in dict.fromkeys(nouns):
        try:
            readings[noun] = _readings(project, noun, lang, marked)
        except UnknownWord:
            unknown.append(noun)
    left = {noun: found for noun, found in readings.items() if found}
    smallest = min(len(left), 2)
    groups: list[Group] = []
    while name := _best_type(fits := _fits(left, above), above, specificity, smallest, not groups):
        groups.append(Group(name, list(fits[name].values())))
        left = {noun: found for noun, found in left.items() if noun not in fits[name]}
    untyped = [noun for noun, found in readings.items() if not found]
    return SharedTypes(groups, [found[0] for found in left.values()], untyped, unknown)


def _readings(project: Project, noun: str, lang: str, marked: bool) -> list[Reading]:
    readings = []
    for chain in project.chain(noun, lang=lang, marked=marked):
        if chain.semantic_type:
            sense = chain.sense
            likelihood = round(sense.rank**-0.25 * (0.5 if sense.marked else 1), 3)
            readings.append(Reading(sense.lemma, sense.name, sense.gloss, chain.semantic_type, likelihood))
    return sorted(readings, key=lambda reading: -reading.likelihood)


def _fits(readings: dict[str, list[Reading]], above: dict[str, dict[str, None]]) -> Fits:
    fits: Fits = defaultdict(dict)
    for noun, found in readings.items():
        for reading in found:
            for name in above[reading.semantic_type]:
                fits[name].setdefault(noun, reading)
    return fits


def _best_type(
    fits: Fits, above: dict[str, dict[str, None]], specificity: dict[str, float], smallest: int, first: bool
) -> str | None:
    def merit(name: str) -> tuple[float, float]:
        """Any one noun has some type, so only the others are evidence that they share it."""
        likelihoods = sorted(reading.likelihood for reading in fits[name].values())
        return sum(likelihoods[:-1] or likelihoods) * specificity[name], sum(likelihoods)

    def is_possible(name: str) -> bool:
        if first:
            return len(fits[name]) >= smallest and specificity[name] > 0
        # Any two leftovers may share a type in rare senses, so a further group needs two main ones.
        return (
            sum(reading.likelihood == 1 for reading in fits[name].values()) >= 2
            and specificity[name] > NARROW
        )

    options = list(filter(is_possible, sorted(fits)))
    if not options:
        return None
    best = max(options, key=merit)
    wider = [name for name in above[best] if specificity[name] >= WIDENING * specificity[best]]
    return max(wider, key=lambda name: len(fits[name]))  # the nearest among equals
