"""The part of the Python API that reads. It imports nothing slow."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

from genus import server
from genus.errors import GenusError
from genus.graph import lookup
from genus.graph.chains import Ancestry
from genus.graph.connection import Graph, Row
from genus.graph.descent import places_below_anchors
from genus.graph.names import as_sense, readings, tidy, word_id
from genus.graph.results import (
    Candidate,
    Chain,
    Definition,
    Explanation,
    Fault,
    Hyponym,
    Link,
    Reading,
    SemanticType,
    Sense,
    SenseReport,
    Standing,
    Vote,
)

NO_LIMIT = 2**31 - 2


class Reader:
    """A `word` is a noun ('crane') or one of its senses ('crane#3'). `lang` is needed when there are several.
    With `marked=False`, obsolete and slang senses are left out."""

    def __init__(self, path: str | Path = ".") -> None:
        self.path = Path(path).expanduser().resolve()
        self.cache = self.path / ".genus" / "cache"
        self.graph = Graph(self._address, self._stop_failed_server)
        self._languages: dict[str | None, str] = {}
        self._loading = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the connection. A private server keeps running."""
        self.graph.close()

    def run(self, name: str, /, **parameters: Any) -> list[Row]:
        """Run a file of cypher/, such as 'cookbook/chain', read-only."""
        return self.graph.read(name, **parameters)

    def languages(self) -> list[str]:
        return list(self.graph.taxonomies())

    def language(self, lang: str | None = None) -> str:
        """The given language if the graph has it; else the graph's, or the project's, only one."""
        if lang not in self._languages:
            self._languages[lang] = self._choose_language(lang)
        return self._languages[lang]

    def senses(self, word: str, lang: str | None = None, marked: bool = True) -> list[Sense]:
        """The senses of a word, the main one first. A plural finds its noun."""
        lang = self.language(lang)
        senses = lookup.find_senses(self.graph, lang, word)
        if not (senses := senses or lookup.find_plural(self.graph, lang, word, self.path)):
            raise lookup.UnknownWord(word, self.suggest(word, lang))
        return [sense for sense in senses if marked or not sense.marked]

    def sense(self, word: str, lang: str | None = None) -> Sense:
        """One sense. A bare word will do if it has no other."""
        sense, *others = senses = self.senses(word, lang)
        if others:
            raise GenusError(f"{sense.lemma} has {len(senses)} senses. Name one:{lookup.listing(senses)}")
        return sense

    def suggest(self, word: str, lang: str | None = None) -> list[str]:
        return lookup.suggest(self.graph, self.language(lang), word)

    def chain(self, word: str, lang: str | None = None, marked: bool = True) -> list[Chain]:
        """The ways up from each sense, 20 at most. An unlinked sense has one chain, with no steps."""
        lang = self.language(lang)
        for lemma, wanted in readings(word):
            for rows, links in self.graph.value("read/chains", word=word_id(lang, lemma)):
                senses = [
                    Sense(lemma, number, lang, *facts) for number, *facts in rows if wanted in (None, number)
                ]
                if senses:
                    ancestry = Ancestry(links)
                    senses = [sense for sense in senses if marked or not sense.marked]
                    senses.sort(key=lambda sense: sense.rank)
                    return [chain for sense in senses for chain in ancestry.best_chains(sense)]
        senses = self.senses(word, lang, marked)  # a plural's, or it explains what is unknown
        if senses and senses[0].lemma in dict(readings(word)):
            return []  # a refresh has just brought it
        return [chain for sense in senses for chain in self.chain(as_sense(sense.name), lang)]

    def nouns_or_types(self, name: str, lang: str | None = None) -> list[Sense] | list[SemanticType]:
        """A type such as "Bird", or the senses of "bird". Where only one of them exists, case is forgiven."""
        lang = self.language(lang)
        types = self.semantic_types(lang)
        return (
            [type for type in types if type.name == tidy(name) and not type.name.islower()]
            or lookup.find_senses(self.graph, lang, name)
            or [type for type in types if type.name.lower() == tidy(name).lower()]
            or self.senses(name, lang)
        )

    def hyponyms(
        self,
        word: str,
        lang: str | None = None,
        depth: int = 1,
        limit: int | None = None,
        marked: bool = True,
        through_types: bool = True,
    ) -> list[Hyponym]:
        """What lies below a word or a semantic type, level by level, the frequent nouns first.

        A noun that names a type has that type's nouns below it too, unless `through_types` is false."""
        lang = self.language(lang)
        tops = self.nouns_or_types(word, lang)
        through = {}
        if through_types and isinstance(tops[0], Sense):
            through = places_below_anchors(self.run("read/anchors", lang=lang))
        names = {top.id: top.name for top in tops}
        parents = list(names)
        found: list[Hyponym] = []
        for level in range(1, depth + 1):
            room = (NO_LIMIT if limit is None else limit) - len(found)
            if not parents or room <= 0:
                break
            rows = self.run(
                "read/hyponyms", parents=parents, through=through, lang=lang, marked=marked, limit=room
            )
            children = {row["parent"]: row["children"] for row in rows}
            above, parents = parents, []
            for parent in above:
                for id, name, lemma, gloss, confidence, basis, count, hypernym in children.get(parent, []):
                    found.append(
                        Hyponym(name, lemma, gloss, confidence, basis, count, names[parent], level, hypernym)
                    )
                    if count and id not in names:
                        names[id] = name
                        parents.append(id)
        return found

    def explain(self, word: str, lang: str | None = None) -> Explanation:
        """Which algorithms said what about a word, on what evidence, and what came of it."""
        senses = self.senses(word, lang)
        rows = self.run("read/explain", word=word_id(senses[0].lang, senses[0].lemma))
        facts = {sense["id"]: sense for row in rows for sense in row["senses"]}
        reports = [
            SenseReport(
                sense,
                [Definition(**definition) for definition in facts[sense.id]["definitions"]],
                [Link(**link) for link in facts[sense.id]["links"]],
                [Standing(**decision) for decision in facts[sense.id]["decisions"]],
                facts[sense.id]["synonyms"],
                Reading(**facts[sense.id]["reading"]) if facts[sense.id]["reading"] else None,
            )
            for sense in senses
            if sense.id in facts
        ]
        names = {None, *(sense.name for sense in senses)}
        return Explanation(
            reports,
            [Candidate(**one) for row in rows for one in row["candidates"] if one["sense"] in names],
            [Vote(**vote) for row in rows for vote in row["votes"]],
        )

    def semantic_types(self, lang: str | None = None) -> list[SemanticType]:
        return [SemanticType(**row) for row in self.run("read/types", lang=self.language(lang))]

    def semantic_type(self, name: str, lang: str | None = None) -> SemanticType:
        types = sorted(self.semantic_types(lang), key=lambda type: type.name != name)
        for type in types:
            if type.name.lower() == tidy(name).lower():
                return type
        near = list(lookup.similar(name, [type.name for type in types]))
        raise lookup.UnknownWord(name, near[: lookup.MOST_SUGGESTIONS], "semantic type")

    def stats(self, lang: str | None = None) -> Mapping[str, Row]:
        """The size of each language's taxonomy. `typed_words` are those that reach a semantic type."""
        return {
            code: {name: dict(value) if isinstance(value, list) else value for name, value in row.items()}
            for code in self._each_language(lang)
            for row in self.run("read/stats", lang=code)
        }

    def check(self, lang: str | None = None) -> list[Fault]:
        """Cycles, broken chains, senses under contradictory types, and decisions that cannot hold."""
        from genus.graph.checks import find_faults

        return find_faults(
            self.graph, {code: self.semantic_types(code) for code in self._each_language(lang)}
        )

    def _each_language(self, lang: str | None) -> list[str]:
        return (not lang and self.languages()) or [self.language(lang)]

    def _choose_language(self, lang: str | None) -> str:
        known = self.languages()
        if not known:
            raise GenusError(
                "The graph has no taxonomy yet. Run `genus load`, or `genus refresh` to rebuild it."
            )
        if lang is not None:
            if lang.lower() not in known:
                raise GenusError(f"The graph has no language {lang!r}. It has {', '.join(known)}.")
            return lang.lower()
        if len(known) > 1:
            from genus.config import Config

            known = [code for code in known if code in Config.read(self.path).languages] or known
        if len(known) > 1:
            raise GenusError(f"The graph has several languages. Choose one with --lang: {', '.join(known)}.")
        return known[0]

    def _stop_failed_server(self) -> None:
        """After a full disk, Neo4j serves nothing until it starts again, which the next command sees to."""
        if not server.named_address():
            server.private_server(self.path).stop()

    def _address(self) -> server.Address:
        traces = self.path / "genus.toml", server.private_server(self.path).home
        if not (self._loading or server.named_address() or any(trace.exists() for trace in traces)):
            raise GenusError(
                f"There is no Genus project in {self.path}. "
                "Name one with --project, or start one with `genus load` or `genus demo`."
            )
        return server.address(self.path)
