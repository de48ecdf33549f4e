"""Which links of a taxonomy to take."""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import NamedTuple

from genus.exports.snapshot import Link, Node, Snapshot, reachable
from genus.graph.lookup import find_senses
from genus.project import Project


@dataclass(frozen=True)
class Selection:
    lang: str | None = None  # by default, every language
    under: str | None = None  # a word, a sense or a semantic type
    min_confidence: float = 0
    new_only: bool = False  # only what the user's thesaurus lacks
    marked: bool = True  # keep obsolete and slang senses


class Part(NamedTuple):
    """The chosen links of one language, in a fixed order."""

    snapshot: Snapshot
    links: list[Link]

    def ends(self, link: Link) -> tuple[Node, Node]:
        return self.snapshot.nodes[link.child], self.snapshot.nodes[link.parent]

    @property
    def word_links(self) -> list[Link]:
        return [link for link in self.links if not self.snapshot.nodes[link.child].is_type]


def select(project: Project, selection: Selection) -> list[Part]:
    several = project.languages() if selection.lang is None and selection.under is None else []
    return [
        select_one(project, one) for one in [replace(selection, lang=lang) for lang in several] or [selection]
    ]


def select_one(project: Project, selection: Selection) -> Part:
    """For work on one language."""
    snapshot = Snapshot(project, project.language(selection.lang))
    nodes = snapshot.nodes
    links = [
        link
        for node in sorted(nodes.values(), key=lambda node: (node.lemma, node.rank, node.id))
        for link in node.links
        if link.confidence >= selection.min_confidence
        and (selection.marked or not (node.marked or nodes[link.parent].marked))
    ]
    if selection.under is not None:
        children = defaultdict(list)
        for link in links:
            children[link.parent].append(link.child)
        roots = _roots(snapshot, selection.under)
        # A noun that names a type has the type's nouns below it, but not those that name it too.
        named = {link.parent for link in links if link.child in roots and link.basis == "anchor"}
        inside = reachable([*roots, *named], children.__getitem__)
        links = [link for link in links if link.parent in inside]
        links = [link for link in links if not (link.basis == "anchor" and link.parent in named)]
    if selection.new_only:
        rows = snapshot.project.graph.stream("exports/thesaurus_pairs", lang=snapshot.lang)
        known = {(word, row["hypernym"]) for row in rows for word in row["words"]}
        links = [
            link
            for link in links
            if link.basis not in ("thesaurus", "anchor", "ontology")
            and (nodes[link.child].lemma, nodes[link.parent].lemma) not in known
        ]
    return Part(snapshot, links)


def _roots(snapshot: Snapshot, name: str) -> list[str]:
    """As for `hyponyms`: "Bird" is the type, and "bird" is the word if there is one."""
    types = [node.id for node in snapshot.nodes.values() if node.is_type and node.name == name]
    if types and not (name.islower() and find_senses(snapshot.project.graph, snapshot.lang, name)):
        return types
    return [sense.id for sense in snapshot.project.senses(name, lang=snapshot.lang)]
