"""The concepts of a table of words and hypernyms: which cells name the same one."""

import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace

import polars as pl

from genus.loader.formats.concept_labels import ID, Noun, nouns_of
from genus.loader.formats.contents import Collector, Contents, Member, Skips
from genus.loader.language import Language

SEVERAL = re.compile(r" ?[|;] ?")

Name = tuple[str, str]  # a lemma and its qualifier


def link_rows(
    rows: pl.DataFrame, holds_ids: bool, language: Language, headwords: Collection[str], skips: Skips
) -> tuple[pl.Series, Contents]:
    """Each row's synset, and the members and links. Hypernyms may be words, or the ids of rows."""
    parents = [[parent for parent in SEVERAL.split(cell) if parent] for cell in rows["hypernym"]]
    listed = [parent for some in parents for parent in some]
    ids = {*rows["entry_id"], *rows["sense_id"], *rows["synset"]} - {"", *rows["headword"]}
    by_id = holds_ids or sum(
        parent in ids or bool(ids and re.match(ID, parent)) for parent in listed
    ) * 2 > len(listed)
    # Each column may have its own convention for capitals and plurals.
    concepts = Concepts(nouns_of(rows["headword"], language, headwords))
    synsets = [concepts.add_row(row, by_id) for row in rows.iter_rows(named=True)]
    parent_nouns = {} if by_id else nouns_of(listed, language, headwords)
    found = concepts.found
    for synset, some in zip(synsets, parents, strict=True):
        for parent in some if synset else []:
            if not by_id:
                found.links.append((synset, concepts.named(parent, parent_nouns[parent])))
            elif parent in concepts.by_id:
                found.links.append((synset, concepts.by_id[parent]))
            else:
                skips.add("a hypernym's id that no row has", parent)
    return pl.Series(synsets, dtype=pl.String), replace(found.contents(), nouns=parent_nouns | concepts.nouns)


class Concepts:
    def __init__(self, nouns: dict[str, Noun]) -> None:
        self.nouns = nouns
        self.found = Collector()
        self.by_id: dict[str, str] = {}
        self._by_label: dict[str, str] = {}
        self._by_folded_label: dict[str, str] = {}
        self._by_name: dict[Name, str] = {}
        self._by_lemma: defaultdict[str, dict[str, None]] = defaultdict(dict)
        self._by_definition: defaultdict[Name, dict[str, str]] = defaultdict(dict)

    def add_row(self, row: dict[str, str], by_id: bool) -> str:
        """A word's rows are one concept, unless their ids or definitions differ."""
        if not (label := row["headword"]):
            return ""
        name = self.nouns[label][:2]
        senses = self._by_definition[name]
        own_id = row["synset"] or (row["sense_id"] or row["entry_id"] if by_id else "")
        if own_id:
            synset = own_id
        elif not row["text"] and senses:
            synset = next(iter(senses.values()))
        else:
            synset = senses.setdefault(row["text"], f"{label}#{len(senses) + 1}" if senses else label)
        for column in "synset", "sense_id", "entry_id":
            self.by_id.setdefault(row[column], synset)
        self._add(Member(synset, label, row["entry_id"], row["sense_id"]), self.nouns[label])
        return synset

    def named(self, label: str, noun: Noun) -> str:
        """The concept of a hypernym: the one that is spelt most like it, or else a new one."""
        namesakes = self._by_lemma[noun.lemma.casefold()]
        known = (
            self._by_label.get(label)
            or self._by_name.get(_folded(noun))
            or self._by_folded_label.get(label.casefold())
        )
        if known is None and not noun.qualifier and len(namesakes) == 1:
            known = next(iter(namesakes))
        if known is None:
            self._add(Member(label, label), noun)
        return known or label

    def _add(self, member: Member, noun: Noun) -> None:
        self.found.members.append(member)
        self._by_label.setdefault(member.label, member.synset)
        self._by_folded_label.setdefault(member.label.casefold(), member.synset)
        self._by_name.setdefault(_folded(noun), member.synset)
        self._by_lemma[noun.lemma.casefold()][member.synset] = None


def _folded(noun: Noun) -> Name:
    return noun.lemma.casefold(), noun.qualifier.casefold()
