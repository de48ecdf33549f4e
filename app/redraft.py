"""The slow part of an update: number and edit a draft's senses, and write the rows that differ."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path

import polars as pl

from genus.decisions import registry
from genus.decisions.edits import edit_senses
from genus.decisions.log import Log
from genus.decisions.rulings import Rulings
from genus.decisions.sense_file import SenseFile
from genus.graph import consensus, staging, tables
from genus.graph.cache import Cache
from genus.graph.connection import Database, Graph, Row, Transaction
from genus.origin import Origin

Stage = Callable[[str, int | None], AbstractContextManager[Callable[[float], None]]]


class Redraft:
    """It gives `senses` their new text. `published` is the language's state in the graph, maybe empty."""

    def __init__(
        self,
        database: Database,
        cache: Path,
        log: Log,
        senses: SenseFile,
        lang: str,
        origin: Origin,
        published: Row,
        stage: Stage,
    ) -> None:
        self.database, self.lang, self.published, self._stage = database, lang, published, stage
        self.cache = Cache(cache, lang)
        self.draft = self.cache.draft(origin.draft)
        self.old = self._stored_tables()
        known = registry.parse(senses.text, senses.path)
        if known.is_empty():
            known = registry.recover(self.old["senses"])
        self.draft, known = registry.name_senses(self.draft, known, log.active(lang))
        senses.text = registry.render(known)
        self.rulings = Rulings(lang, log, senses, self._definitions, origin.ontology, origin.types)
        self.new = tables.tabulate(edit_senses(self.draft, self.rulings), self.rulings.meant, origin.ontology)
        self.differences = tables.compare(self.old, self.new)
        self.written = staging.count_rows(self.differences)

    def keep_copy(self, fingerprint: str) -> None:
        """Spare the next update from reading the graph back."""
        self.cache.written.put(fingerprint, self.new, keep=self.published.get("fingerprint"))

    def write(self) -> tuple[str, set[str]]:
        """Returns the key of the consensus's rules, and the words whose links may change."""
        rules = consensus.store_weights(self.database, self.lang, self.draft.weights)
        with self._stage("Writing to Neo4j", sum(self.written.values())) as advance:
            staging.stage_rows(self.database, self.lang, self.differences, bool(self.published), advance)
        if isinstance(self.database, Graph):
            self.database.write("schema/word_index")
            self.database.write("schema/sense_index")
        if self.published.get("fingerprint") and rules == self.published["rules"]:
            return rules, staging.touched_words(self.database, self.lang, self.differences, self.old)
        return rules, {*self.old["words"]["lemma"], *self.new["words"]["lemma"]}

    def publishing(self) -> AbstractContextManager[Transaction]:
        differences = self.differences
        if not self.published:
            senses = differences["senses"]  # those of a first load were never hidden
            differences = differences | {"senses": replace(senses, added=senses.added.clear())}
        return staging.publishing(self.database, self.lang, differences)

    def _stored_tables(self) -> tables.Tables:
        if copy := self.cache.written.get(self.published.get("fingerprint")):
            return copy[0]
        with self._stage("Reading the graph", None):
            self.database.write("stored/remove_strays", lang=self.lang)
            return {name: tables.read_back(self.database, self.lang, name) for name in tables.COLUMNS}

    def _definitions(self, lemmas: list[str]) -> Iterator[tuple[str, str]]:
        senses = self.draft.senses.filter(pl.col("lemma").is_in(lemmas))
        return self.draft.definitions.join(senses, on="sense", how="semi").select("key", "text").iter_rows()
