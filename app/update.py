"""Bring one language's graph in line with a draft and the decisions, and publish it."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING

from xxhash import xxh3_128_digest

from genus.decisions.log import EDITS, Decision, Log
from genus.decisions.rulings import Rulings
from genus.decisions.sense_file import SenseFile
from genus.errors import GenusError
from genus.graph import consensus
from genus.graph.batches import sweep
from genus.graph.connection import Database, Graph, Row, Transaction, retrying
from genus.graph.names import lemma_of
from genus.graph.ontology import type_rows
from genus.graph.reader import NO_LIMIT
from genus.graph.results import IN_EFFECT, SUPERSEDED, Changes
from genus.origin import Origin
from genus.progress import stage
from genus.storage.hashing import digest

if TYPE_CHECKING:
    from genus.redraft import Redraft

MOST_LISTED = 10_000


class Update:
    """Given the graph, it writes in batches and then publishes; given a transaction, it stays inside it.

    The caller holds the locks. `published` is the language's state in the graph, if it has one."""

    def __init__(
        self, database: Database, cache: Path, log: Log, lang: str, origin: Origin, published: Row | None
    ) -> None:
        self.database, self.cache, self.log, self.lang, self.origin = database, cache, log, lang, origin
        self.published = published or {}
        if published and Origin.of(published).is_outdated:
            self.published = published | {"fingerprint": None}
        self.batched = isinstance(database, Graph)
        self.senses = SenseFile(log.file.parent, lang)
        self.redraft: Redraft | None = None
        self.dropped: consensus.Dropped = {}
        self.rows: dict[str, Row] = {}  # the decisions, by the ids of their nodes

    def is_redraft(self) -> bool:
        """Whether more may differ than the verdicts on links and the types."""
        return not self.origin.is_outdated and self.published.get("fingerprint") != self._fingerprint()

    def run(self, before_publishing: Callable[[], None] = lambda: None) -> Changes:
        self.rulings = self._apply_decisions()
        types = type_rows(self.origin.ontology, self.origin.types, self.rulings.types)
        state = {"project": self.origin.project, "origin": json.dumps(asdict(self.origin))}
        state |= {"fingerprint": self._fingerprint(), "types": digest(repr(types))}
        stale, fresh = self._compare_decisions()
        if self.batched:
            self.log.create()
        if not (stale or fresh) and state.items() <= self.published.items():
            before_publishing()
            return Changes(self.lang, notices=self._notices([], []))

        if self.batched:
            self.save_files()
        self.database.write("schema/distrust", lang=self.lang)  # until the end, in case we die
        self.database.write("stage/add_types", types=types, ontology=self.origin.ontology)
        voters: set[str] = set()
        if self.redraft:
            state["rules"], voters = self.redraft.write()
        self.database.write(
            "stage/remove_nodes", id=[row["id"] for row in stale if row["id"] not in self.rows]
        )
        self.database.write("decisions/put", decisions=fresh, project=self.origin.project)
        changes = self._choose_links(
            voters, {lemma_of(id) for row in stale + fresh for id, *_ in row["about"]}
        )
        before_publishing()
        with self._stage("Publishing"):
            changes = retrying(lambda: self._publish(changes, types, state | {"fingerprint": None}))
            _record_tally(self.database)
            self.database.write("publish/trust", lang=self.lang, fingerprint=state["fingerprint"])
        if self.origin.is_outdated:
            self._refuse_published_cycles(fresh)
        written = self.redraft.written if self.redraft else {}
        return replace(changes, written=written, notices=self._notices(stale, fresh))

    def rulings_of(self, log: Log) -> Rulings:
        """What a log comes to on the published senses."""
        return Rulings(
            self.lang, log, self.senses, self._definitions, self.origin.ontology, self.origin.types
        )

    def save_files(self) -> None:
        """The files go first: the graph can be rebuilt from them, but not they from the graph."""
        if self.redraft:
            self.redraft.keep_copy(self._fingerprint())
            self.senses.save()
        self.log.save()

    def refuse_cycles(self, made: list[Decision]) -> None:
        """Each new decision was checked against the published links, but not against the other new ones."""
        new = {sense.name for decision in made if not decision.undone for sense in decision.senses}
        for lost in self.rulings.lost_to_cycles(self.dropped):
            for sense in filter(None, map(self.rulings.id_of, lost.senses)):
                for parent in self.dropped.get(sense, []):
                    for path in self.database.write("decisions/path", low=parent, high=sense):
                        if new.intersection(path["names"]):
                            raise _cycle_error(path["names"])

    def _refuse_published_cycles(self, fresh: list[Row]) -> None:
        """Where no consensus ran to break them."""
        for row in fresh:
            verdict, parent = row["properties"]["verdict"], row["properties"]["hypernym"]
            for sense in [id for id, binding, _ in row["about"] if binding and verdict == "accept"]:
                for path in self.database.write("decisions/path", low=parent, high=sense):
                    raise _cycle_error(path["names"])

    def _fingerprint(self) -> str:
        edits = [one.record for one in self.log.active(self.lang) if one.verdict in EDITS]
        origin = self.origin
        return digest(origin.draft, origin.ontology, origin.layout, xxh3_128_digest(self.senses.text), *edits)

    def _apply_decisions(self) -> Rulings:
        lang, origin = self.lang, self.origin
        if not self.is_redraft():
            return self.rulings_of(self.log)
        from genus.redraft import Redraft  # slow to import, and a verdict on a link does not need it

        self.redraft = Redraft(
            self.database, self.cache, self.log, self.senses, lang, origin, self.published, self._stage
        )
        return self.redraft.rulings

    def _definitions(self, lemmas: list[str]) -> list[tuple[str, str]]:
        rows = self.database.write("decisions/definitions", lang=self.lang, lemmas=lemmas)
        return [(row["key"], row["text"]) for row in rows]

    def _compare_decisions(self) -> tuple[list[Row], list[Row]]:
        stored = {row["id"]: row for row in self.database.write("decisions/stored", lang=self.lang)}
        self.rows = {row["id"]: row for row in self.rulings.rows()}
        return (
            [row for id, row in stored.items() if row != self.rows.get(id)],
            [row for id, row in self.rows.items() if row != stored.get(id)],
        )

    def _choose_links(self, voters: set[str], judged: set[str]) -> Changes:
        with self._stage("Choosing links", len(voters | judged)) as advance:
            if self.origin.is_outdated:
                self.database.write("decisions/propose", lang=self.lang, lemmas=sorted(judged))
            else:
                self.dropped = consensus.propose_links(self.database, self.lang, voters, judged, advance)
            return consensus.proposed_changes(
                self.database, self.lang, MOST_LISTED if self.batched else NO_LIMIT
            )

    def _publish(self, changes: Changes, types: list[Row], state: Row) -> Changes:
        lang, ontology = self.lang, self.origin.ontology
        lost = sorted((sense, parent) for sense, parents in self.dropped.items() for parent in parents)
        state = state | {"dropped_senses": [sense for sense, _ in lost], "ontology": ontology}
        state["dropped_parents"] = [parent for _, parent in lost]
        with self.redraft.publishing() if self.redraft else self._publishing_links() as transaction:
            transaction.write("publish/links")
            [types_moved] = transaction.write("publish/types", types=types)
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
    def _publishing_links(self) -> Iterator[Transaction]:
        with self.database.transaction() as transaction:
            yield transaction
        sweep(self.database)

    def _notices(self, stale: list[Row], fresh: list[Row]) -> list[str]:
        """A refresh reports every decision that cannot hold. Anything else is reported when it happens."""
        about: list[tuple[Row, str]] = []
        for row in self.rows.values() if self.batched else fresh:
            if (status := row["properties"]["status"]) not in (IN_EFFECT, SUPERSEDED):
                about.append((row, f"it is kept, but {status}"))
        about += [(row, row["properties"]["followed"]) for row in fresh if row["properties"]["followed"]]
        for decision in self.rulings.lost_to_cycles(self.dropped):
            if (row := self.rows[f"decision:{decision.id}"]) in fresh or self.batched:
                about.append((row, "with other decisions it makes a cycle"))
        for row in stale:
            if row["id"].removeprefix("decision:") not in self.log.decisions:
                about.append((row, f"it no longer applies, because {self.log.file.name} lacks it"))
        notices = [
            f"Decision {row['id'].removeprefix('decision:')} ({row['properties']['summary']}): {text}."
            for row, text in about
        ]
        if self.origin.is_outdated:
            notices.append("Another version built this taxonomy: next best links come with `genus refresh`.")
        return notices

    @contextmanager
    def _stage(self, name: str, total: int | None = None) -> Iterator[Callable[[float], None]]:
        if self.batched:
            with stage(name, total) as advance:
                yield advance
        else:
            yield lambda done: None


def _cycle_error(path: list[str]) -> GenusError:
    return GenusError(f"That would make a cycle: {' → '.join([path[-1], *path])}. Nothing was recorded.")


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
