"""The chains of a sense, from the links above it. Several parents a level can make millions."""

from collections import defaultdict
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from itertools import islice
from typing import Any

from genus.errors import GenusError
from genus.graph.results import Chain, Sense, Step

MOST_CHAINS = 20  # of one sense
CYCLE = "These chains run in a cycle. `genus check` shows it, and `genus refresh --force` mends it."


class Ancestry:
    def __init__(self, links: list[list[Any]]) -> None:
        """Each link is the ids of a child and its parent, then the fields of a Step."""
        self._parents: dict[str, list[tuple[str, Step]]] = defaultdict(list)
        for child, parent, *step in links:
            self._parents[child].append((parent, Step(*step)))
        for parents in self._parents.values():
            if len(parents) > 1:
                parents.sort(
                    key=lambda link: (-(link[1].confidence or 0), link[1].lemma, link[1].number or 0)
                )

    def best_chains(self, sense: Sense) -> list[Chain]:
        """Those whose first links are the surest come first."""
        paths = list(islice(self._paths(sense.id), MOST_CHAINS))
        omitted = self._count_paths(sense.id) - len(paths) if len(paths) == MOST_CHAINS else 0
        return [Chain(sense, steps, omitted) for steps in paths]

    def _paths(self, start: str) -> Iterator[list[Step]]:
        unfinished: list[tuple[str, list[Step]]] = [(start, [])]
        while unfinished:
            node, steps = unfinished.pop()
            if len(steps) > len(self._parents):
                raise GenusError(CYCLE)
            if parents := self._parents.get(node):
                unfinished += [(parent, [*steps, step]) for parent, step in reversed(parents)]
            else:
                yield steps

    def _count_paths(self, start: str) -> int:
        above = {child: [parent for parent, _ in parents] for child, parents in self._parents.items()}
        counts: dict[str, int] = {}
        try:
            for node in TopologicalSorter(above).static_order():
                counts[node] = sum(counts[parent] for parent in above.get(node, [])) or 1
        except CycleError:
            raise GenusError(CYCLE) from None
        return counts[start]
