"""One language's published taxonomy in memory, for work that visits most of it."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any, NamedTuple

from genus.project import Project


class Link(NamedTuple):
    child: str  # ids
    parent: str
    confidence: float
    algorithms: list[str]
    basis: str
    noun: str | None = None  # the hypernym that an anchor would have had
    noun_confidence: float | None = None


class Node(NamedTuple):
    """A sense, or a semantic type, which has no number and whose `lemma` is its name."""

    id: str
    lemma: str
    lang: str
    links: list[Link]  # the most confident first
    number: int | None = None
    rank: int = 0
    gloss: str = ""
    labels: tuple[str, ...] = ()
    marked: bool = False

    @property
    def is_type(self) -> bool:
        return self.number is None

    @property
    def name(self) -> str:
        return self.lemma if self.is_type else f"{self.lemma}#{self.number}"


def _links(child: str, rows: list[list[Any]]) -> list[Link]:
    return sorted((Link(child, *row) for row in rows), key=lambda link: (-link.confidence, link.parent))


def reachable(starts: Iterable[str], neighbours: Callable[[str], Iterable[str]]) -> dict[str, None]:
    """The starts and all that they lead to, the nearest first."""
    seen = dict.fromkeys(starts)
    queue = list(seen)
    for node in queue:
        for neighbour in neighbours(node):
            if neighbour not in seen:
                seen[neighbour] = None
                queue.append(neighbour)
    return seen


class Snapshot:
    def __init__(self, project: Project, lang: str) -> None:
        self.project, self.lang = project, lang
        types = project.graph.stream("exports/types", lang=lang)
        self.nodes = {key: Node(key, name, "en", _links(key, parents)) for key, name, parents in types}
        for bundle in project.graph.stream("exports/senses", lang=lang):
            for key, lemma, number, rank, gloss, labels, marked, parents in bundle["senses"]:
                links = _links(key, parents)
                self.nodes[key] = Node(key, lemma, lang, links, number, rank, gloss, tuple(labels), marked)
        for node in self.nodes.values():  # a refresh may have published while we read
            node.links[:] = [link for link in node.links if link.parent in self.nodes]

    def parents(self, key: str) -> list[str]:
        return [link.parent for link in self.nodes[key].links]

    def ancestors(self, key: str) -> dict[str, None]:
        return reachable(self.parents(key), self.parents)

    def chain(self, link: Link) -> tuple[list[Node], Node | None]:
        """The senses from a link's parent upward, by the most confident parents, and the type they reach."""
        senses: list[Node] = []
        node = self.nodes[link.parent]
        while not node.is_type and node not in senses:
            senses.append(node)
            if not node.links:
                break
            node = self.nodes[node.links[0].parent]
        return senses, node if node.is_type else None

    def between_words(self, link: Link) -> Link:
        """The link with a noun as its parent, if there is one. A type gives way to the nearest noun that
        anchors it or a type above; but an anchor's link may record a nearer noun."""
        if not self.nodes[link.parent].is_type:
            return link
        if link.noun and link.noun_confidence and self._lies_above(link.noun, link.parent):
            return link._replace(parent=link.noun, confidence=link.noun_confidence)
        own, types = self.nodes[link.child], list(self.ancestors(link.parent))
        nouns = [
            noun
            for key in (types if link.basis == "anchor" else [link.parent, *types])
            for noun in self._anchors[key]
        ]
        return next((link._replace(parent=noun.id) for noun in nouns if noun.lemma != own.lemma), link)

    def _lies_above(self, sense: str, semantic_type: str) -> bool:
        """Whether the sense leads only to types above this one, so that a link to it makes no cycle."""
        above = self.ancestors(sense) if sense in self.nodes else {}
        types = {key for key in above if self.nodes[key].is_type}
        return bool(types) and types <= self.ancestors(semantic_type).keys()

    @cached_property
    def sources(self) -> dict[str, list[str]]:
        """The dictionaries that define each sense."""
        sources = defaultdict(list)
        for row in self.project.graph.stream("exports/sources", lang=self.lang):
            for sense in row["senses"]:
                sources[sense].append(row["source"])
        return sources

    @cached_property
    def _anchors(self) -> dict[str, list[Node]]:
        """Each type's nouns, the most used first."""
        anchors = defaultdict(list)
        for row in self.project.graph.read("read/type_nouns", lang=self.lang):
            anchors[row["id"]] = [self.nodes[key] for key in row["senses"] if key in self.nodes]
        return anchors
