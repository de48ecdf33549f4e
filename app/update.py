"""Bring one language's graph in line with a draft and the decisions, and publish it."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from genus.build.draft import Draft
from genus.decisions import registry
from genus.decisions.edits import edit_senses
from genus.decisions.log import EDITS, Decision, Log
from genus.decisions.rulings import Rulings
from genus.errors import GenusError
from genus.graph import consensus, staging, tables
from genus.graph.cache import Cache
from genus.graph.connection import Database, Graph, Row, Transaction
from genus.graph.names import lemma_of
from genus.graph.ontology import type_rows
from genus.graph.reader import NO_LIMIT
from genus.graph.results import Changes
from genus.progress import stage
from genus.storage.hashing import digest

MOST_LISTED = 10_000


@dataclass(frozen=True)
class Origin:
    """What a taxonomy is made from, decisions aside."""

    project: str
    draft: str  # its key in the cache
    ontology: str
    types: dict[str, list[str]]  # each with its parents
    sources: dict[str, str]  # each file with a hash of its contents

    @staticmethod
    def of(taxonomy: Row) -> "Origin":
        return Origin(**json.loads(taxonomy["origin"]))


class Update:
    """Given the graph, it writes in batches and then publishes; given a transaction, it stays inside it.

    The caller holds the locks. `published` is the language's state in the graph, if it has one."""

    def __init__(
        self, database: Database, cache: Path, log: Log, lang: str, origin: Origin, published: Row | None
    ) -> None:
        self.database, self.log, self.lang, self.origin = database, log, lang, origin
        self.cache = Cache(cache, lang)
        self.published = published or {}
        self.batched = isinstance(database, Graph)
        self.registry_file = registry.file_of(log.file.parent, lang)
        self.registry_text = self.registry_file.read_bytes() if self.registry_file.exists() else b""
        self.old: tables.Tables = {}
        self.new: tables.Tables = {}
        self.differences: staging.Differences = {}
        self.dropped: consensus.Dropped = {}

    def is_redraft(self) -> bool:
        """Whether more may differ than the verdicts on links and the types."""
        return self.published.get("fingerprint") != self._fingerprint()

    def run(self, before_publishing: Callable[[], None] = lambda: None) -> Changes:
        draft = self._redraft() if self.is_redraft() else None
        if draft is None:
            known = registry.parse(self.registry_text, self.registry_file)
            self.rulings = Rulings(self.lang, self.log, known, self.origin.ontology, self.origin.types)
        types = type_rows(self.origin.ontology, self.origin.types, self.rulings.types)
        state = {"project": self.origin.project, "origin": json.dumps(asdict(self.origin))}
        state |= {"fingerprint": self._fingerprint(), "types": digest(repr(types))}
        stale, fresh = self._compare_decisions()
        if not (stale or fresh) and state.items() <= self.published.items():
            before_publishing()
            return Changes(self.lang, notices=self._notices([]))

        if self.batched:
            self.save_files()
        self.database.write("schema/distrust", lang=self.lang)  # until the end, in case we die
        self.database.write("stage/add_types", types=types, ontology=self.origin.ontology)
        voters: set[str] = set()
        if draft is not None:
            state["rules"] = consensus.store_weights(self.database, self.lang, draft.weights)
            voters = self._write_rows(state["rules"])
        self.database.write("stage/remove_nodes", id=[row["id"] for row in stale])
        self.database.write("decisions/put", decisions=fresh)
        judged = {lemma_of(sense) for row in stale + fresh for sense, _ in row["about"]}
        with self._stage("Choosing links", len(voters | judged)) as advance:
            self.dropped = consensus.propose_links(self.database, self.lang, voters, judged, advance)
            changes = consensus.proposed_changes(
                self.database, self.lang, MOST_LISTED if self.batched else NO_LIMIT
            )
        before_publishing()
        with self._stage("Publishing"):
            with staging.publishing(self.database, self.lang, self._to_publish()) as transaction:
                changes = self._publish(transaction, changes, types, state | {"fingerprint": None})
            _record_tally(self.database)
            self.database.write("publish/trust", lang=self.lang, fingerprint=state["fingerprint"])
        return replace(changes, written=staging.count_rows(self.differences), notices=self._notices(fresh))

    def refuse_cycles(self, made: list[Decision]) -> None:
        """Each new decision was checked against the published links, but not against the other new ones."""
        for lost in self.rulings.lost_to_cycles(self.dropped):
            for sense in filter(None, map(self.rulings.id_of, lost.senses)):
                for parent in self.dropped.get(sense, []):
                    for path in self.database.write("decisions/path", low=parent, high=sense):
                        new = {
                            one.name for decision in made if not decision.undone for one in decision.senses
                        }
                        if new.intersection(path["names"]):
                            cycle = " → ".join([path["names"][-1], *path["names"]])
                            raise GenusError(f"That would make a cycle: {cycle}. Nothing was recorded.")

    def _notices(self, fresh: list[Row]) -> list[str]:
        """A refresh reports on every decision that needs it; a decision, only on those that it affected."""
        cycles = [
            (one, "with other decisions it makes a cycle")
            for one in self.rulings.lost_to_cycles(self.dropped)
        ]
        affected = {row["id"].removeprefix("decision:") for row in fresh}
        return [
            f"Decision {decision.id} ({decision.summary}): {text}."
            for decision, text in self.rulings.notices + cycles
            if self.batched or decision.id in affected
        ]

    def _fingerprint(self) -> str:
        edits = [one.record() for one in self.log.active(self.lang) if one.verdict in EDITS]
        return digest(self.origin.draft, self.origin.ontology, self.registry_text, *edits)

    def _redraft(self) -> Draft:
        draft = self.cache.draft(self.origin.draft)
        self.old = self._stored_tables()
        known = registry.parse(self.registry_text, self.registry_file)
        if known.is_empty():
            known = registry.recover(self.old["senses"])
        draft, known = registry.name_senses(draft, known, self.log.active(self.lang))
        self.registry_text = registry.render(known)
        self.rulings = Rulings(self.lang, self.log, known, self.origin.ontology, self.origin.types)
        self.new = tables.tabulate(edit_senses(draft, self.rulings), self.rulings.meant, self.origin.ontology)
        self.differences = tables.compare(self.old, self.new)
        return draft

    def _stored_tables(self) -> tables.Tables:
        if copy := self.cache.written.get(self.published.get("fingerprint")):
            return copy[0]
        with self._stage("Reading the graph"):
            self.database.write("stored/remove_strays", lang=self.lang)
            return {name: tables.read_back(self.database, self.lang, name) for name in tables.COLUMNS}

    def _compare_decisions(self) -> tuple[list[Row], list[Row]]:
        stored = {row["id"]: row for row in self.database.write("decisions/stored", lang=self.lang)}
        wanted = {row["id"]: row for row in self.rulings.rows()}
        return (
            [row for id, row in stored.items() if row != wanted.get(id)],
            [row for id, row in wanted.items() if row != stored.get(id)],
        )

    def save_files(self) -> None:
        """The files go first: the graph can be rebuilt from them, but not they from the graph."""
        if self.new:
            self.cache.written.put(self._fingerprint(), self.new, keep=self.published.get("fingerprint"))
            registry.save(self.registry_file, self.registry_text)
        self.log.save()

    def _write_rows(self, rules: str) -> set[str]:
        """Returns the words whose links may change."""
        with self._stage("Writing to Neo4j", sum(staging.count_rows(self.differences).values())) as advance:
            staging.stage_rows(self.database, self.lang, self.differences, bool(self.published), advance)
        if self.batched:
            self.database.write("schema/word_index")
            self.database.write("schema/sense_index")
        if self.published.get("fingerprint") and rules == self.published["rules"]:
            return staging.touched_words(self.database, self.lang, self.differences, self.old)
        return {*self.old["words"]["lemma"], *self.new["words"]["lemma"]}

    def _to_publish(self) -> staging.Differences:
        if self.published or not self.differences:
            return self.differences
        senses = self.differences["senses"]  # those of a first load were never hidden
        return self.differences | {"senses": replace(senses, added=senses.added.clear())}

    def _publish(self, transaction: Transaction, changes: Changes, types: list[Row], state: Row) -> Changes:
        lang, ontology = self.lang, self.origin.ontology
        transaction.write("publish/links")
        [types_moved] = transaction.write("publish/types", types=types)
        lost = sorted((sense, parent) for sense, parents in self.dropped.items() for parent in parents)
        state = state | {"dropped_senses": [sense for sense, _ in lost], "ontology": ontology}
        state["dropped_parents"] = [parent for _, parent in lost]
        transaction.write("publish/taxonomy", lang=lang, state=state)
        transaction.write("publish/prune_types", ontology=ontology, ids=[type["id"] for type in types])
        _record_tally(transaction)
        if self.batched:
            transaction.write("publish/refresh", lang=lang, changes=_refresh_properties(changes))
            return changes
        senses = [f"{lang}:{move.sense}" for move in changes.moves]
        [below] = transaction.write(
            "consensus/count_below", lang=lang, senses=senses, types=types_moved["moved"]
        )
        return replace(changes, below=below["nouns"])

    @contextmanager
    def _stage(self, name: str, total: int | None = None) -> Iterator[Callable[[float], None]]:
        if self.batched:
            with stage(name, total) as advance:
                yield advance
        else:
            yield lambda done: None


def _record_tally(database: Database) -> None:
    database.write("schema/record_tally", counted=database.write("schema/tally")[0]["counted"])


def _refresh_properties(changes: Changes) -> Row:
    return {
        "added": changes.added,
        "removed": changes.removed,
        "moved": changes.moved,
        "senses": [move.sense for move in changes.moves],
        "before": [", ".join(move.before) for move in changes.moves],
        "after": [", ".join(move.after) for move in changes.moves],
    }
