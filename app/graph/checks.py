"""Faults in a published taxonomy."""

from collections.abc import Iterator
from itertools import combinations, product

from genus.graph.connection import Graph
from genus.graph.ontology import at_or_above
from genus.graph.results import IN_EFFECT, SUPERSEDED, WAITING, Fault, SemanticType

REPAIR = "`genus refresh --force` rebuilds the links."


def find_faults(graph: Graph, types: dict[str, list[SemanticType]]) -> list[Fault]:
    faults = [fault for lang in types for fault in _faults_of(graph, lang, types[lang])]
    [tally] = graph.read("schema/tally")
    counted, recorded = tally["counted"]["links"], tally["recorded"]["links"]
    if counted != recorded:
        message = f"The graph has {counted} IS_A links, but Genus published {recorded}. {REPAIR}"
        faults.append(Fault("", "broken chain", message))
    return sorted(faults, key=lambda fault: (fault.warning, fault.lang, fault.kind, fault.message))


def _faults_of(graph: Graph, lang: str, types: list[SemanticType]) -> Iterator[Fault]:
    cycles = {
        frozenset(names): names for names in sorted(row[0] for row in graph.stream("check/cycles", lang=lang))
    }
    for names in cycles.values():
        yield Fault(lang, "cycle", " → ".join([names[-1], *names]))
    for name, problem in graph.stream("check/broken", lang=lang):
        yield Fault(lang, "broken chain", f"{name} {problem}.")
    yield from _contradictions(graph, lang, {type.name: type.parents for type in types})
    for row in graph.read("decisions/stored", lang=lang):
        if (status := row["properties"]["status"]) not in (IN_EFFECT, SUPERSEDED):
            id, summary = row["id"].removeprefix("decision:"), row["properties"]["summary"]
            cure = f" Run `genus confirm {id}` or `genus undo {id}`." if status.startswith(WAITING) else ""
            yield Fault(lang, "decision", f"{row['id']} ({summary}): {status}.{cure}", warning=True)


def _contradictions(graph: Graph, lang: str, parents: dict[str, list[str]]) -> Iterator[Fault]:
    """Two types agree when some type lies at or below both. A source may name both parents."""
    agree = {pair for name in parents for pair in product(at_or_above(name, parents), repeat=2)}
    for name, branches, attested in graph.stream("check/forks", lang=lang):
        for one, other in combinations(sorted(sorted(types) for types in branches if types), 2):
            if agree.isdisjoint(product(one, other)):
                cause = ", as its source says" if attested else ". Split the sense, or reject a link"
                message = f"{name} is under both {' or '.join(one)} and {' or '.join(other)}{cause}."
                yield Fault(lang, "contradictory types", message, warning=attested)
                break
