"""Everything that writes: from sources or a person's request, through the locks, to a published taxonomy."""

import threading
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from itertools import product
from typing import TYPE_CHECKING

from genus import server
from genus.config import Config
from genus.decisions import conflicts
from genus.decisions.filing import file_decisions, unfiled
from genus.decisions.log import EDITS, Decision, Log
from genus.decisions.options import Options
from genus.decisions.request import Request
from genus.errors import GenusError
from genus.graph.connection import Row, retrying
from genus.graph.locking import file_lock, graph_lock
from genus.graph.reader import Reader
from genus.graph.results import Changes, Outcome, Standing, Verdict
from genus.origin import Origin
from genus.storage.versions import check_cache_format
from genus.update import Update

if TYPE_CHECKING:
    from genus.build.draft import Draft


class Pipeline:
    """What reads sources or tables is imported late, so that a verdict on a link need not wait for it."""

    def __init__(self, project: Reader, config: Config | None = None) -> None:
        self.project, self.graph, self.path, self.cache = project, project.graph, project.path, project.cache
        self.config = config or Config.read(project.path)

    def refresh(
        self, langs: list[str], scheduler: str | None, force: bool, take_over: bool = False
    ) -> list[Changes]:
        """The caller holds the build lock. Decisions can still be made until the writing begins."""
        from genus import inventory
        from genus.graph.cache import Cache

        check_cache_format(self.cache)
        gathered = [inventory.gather(self.config, lang) for lang in langs]
        origins = [inventory.origin_of(sources, self.config.id, self.cache) for sources in gathered]
        for lang, sources, origin in zip(langs, gathered, origins, strict=True):
            with self._server_starting() as running:
                published = self._own(lang, take_over) if running else None
                cache = Cache(self.cache, lang)
                if not cache.has_draft(origin.draft):
                    from genus.build.stages import build_draft

                    draft = build_draft(sources, self.cache / lang, scheduler)
                    cache.keep_draft(origin.draft, draft, Origin.of(published).draft if published else None)
                    del draft
        return [
            self._publish(lang, origin, force, take_over) for lang, origin in zip(langs, origins, strict=True)
        ]

    def load_draft(self, draft: "Draft", ontology: tuple[str, dict[str, list[str]]]) -> Changes:
        from genus.graph.cache import Cache

        check_cache_format(self.cache)
        origin = Origin(self.config.id, uuid.uuid4().hex, *ontology, {})
        published = self._own(draft.lang)
        Cache(self.cache, draft.lang).keep_draft(
            origin.draft, draft, Origin.of(published).draft if published else None
        )
        return self._publish(draft.lang, origin)

    def decide(
        self, lang: str, ask: Callable[[Request], None], options: Options, replan: bool = False
    ) -> Outcome:
        """Make decisions and apply them in one transaction, which a dry run rolls back.

        Planning the queries takes longer than deciding, so old plans are kept unless `replan` is set."""
        check_cache_format(self.cache)
        self._own(lang)
        dry_run = options.get("dry_run", False)
        with self._locked(lang) as log:
            self._catch_up(lang, log)
            request, earlier = Request(self.project, log, lang, options), log.copy()
            if repeated := request.recorded_before():
                stored = {row["id"]: row for row in self.graph.read("decisions/stored", lang=lang)}
                return Outcome([decision.standing(stored) for decision in repeated], [], dry_run)
            ask(request)
            if not request.made:
                return Outcome([], [], dry_run)
            own = self.own_taxonomies()
            langs = [code for code in own if {code, ""} & {decision.lang for decision in request.made}]
            for code in langs:
                if code != lang:
                    self._catch_up(code, Log(self.path))
            changes, rows = retrying(lambda: self._apply(request, earlier, langs, dry_run, replan))
        standings = [log.decisions[one.id].standing(rows) for one in request.made]
        changes[:1] = [replace(first, notices=request.notices + first.notices) for first in changes[:1]]
        return Outcome(standings, changes, dry_run)

    def rehearse(self, lang: str) -> None:
        """Dry runs, after which Neo4j has fresh plans for every query of a decision."""
        for link in self.graph.read("decisions/sample", lang=lang):
            accepted = Verdict(link["sense"], link["type"], accepted=True, is_type=True)
            rejected = Verdict(link["sense"], link["parent"], accepted=False)
            for replan, verdict in product((True, False), (accepted, rejected)):
                self.decide(lang, partial(Request.judge, verdicts=[verdict]), {"dry_run": True}, replan)

    def _apply(
        self, request: Request, earlier: Log, langs: list[str], dry_run: bool, replan: bool
    ) -> tuple[list[Changes], dict[str, Row]]:
        """Returns what moved in each language, and the decisions' nodes. `earlier` lacks the request."""
        own, log = self.own_taxonomies(), request.log
        if any(decision.verdict in EDITS for decision in request.made):
            for code in langs:
                Origin.of(own[code]).refuse_outdated()
        with self.graph.transaction(commit=not dry_run, replan=replan) as transaction:
            updates = [
                Update(transaction, self.cache, log, code, Origin.of(own[code]), own[code]) for code in langs
            ]
            others = conflicts.at_stake(earlier, request.made, request.by)
            before = {
                row["id"]: row for update in updates if others for row in update.rulings_of(earlier).rows()
            }
            changes = [update.run() for update in updates]
            rows = {id: row for update in updates for id, row in update.rows.items()}
            request.notices += conflicts.permit(conflicts.overruled(others, before, rows), request.options)
            for update in updates:
                update.refuse_cycles(request.made)
            if not dry_run:
                for update in updates:
                    update.save_files()
                log.save()
        return changes, rows

    def standings(self, lang: str | None, undone: bool) -> list[Standing]:
        own, log = self.own_taxonomies(), Log(self.path)
        if unfiled(self.graph, log, list(own), self.config.id):
            with file_lock(self.path, "write"):
                log = self.filed_log()
        stored = {row["id"]: row for code in own for row in self.graph.read("decisions/stored", lang=code)}
        listed = [
            one for one in log.all() if (undone or not one.undone) and (not lang or one.lang in (lang, ""))
        ]
        return [decision.standing(stored) for decision in listed]

    def find(self, id: str) -> Decision | None:
        return Log(self.path).decisions.get(id.removeprefix("decision:"))

    def filed_log(self, *langs: str) -> Log:
        """The caller holds the write lock."""
        file_decisions(self.graph, log := Log(self.path), [*self.own_taxonomies(), *langs], self.config.id)
        return log

    def own_taxonomies(self) -> dict[str, Row]:
        shared = server.named_address() is not None
        taxonomies = self.graph.taxonomies().items()
        return {lang: state for lang, state in taxonomies if not shared or state["project"] == self.config.id}

    def _own(self, lang: str, take_over: bool = False) -> Row | None:
        """The language's state in the graph, unless another project put it there."""
        published = self.graph.taxonomies().get(lang)
        if published and not take_over and lang not in self.own_taxonomies():
            raise GenusError(
                f"The {lang!r} taxonomy on this server belongs to another project. Work in a copy of it "
                "(its genus.toml, decisions.jsonl and senses), or overwrite it with `genus load --replace`."
            )
        return published

    def _publish(self, lang: str, origin: Origin, force: bool = False, take_over: bool = False) -> Changes:
        from genus import inventory

        self._own(lang, take_over)
        with self._locked(lang) as log:
            if force:
                self.graph.write("schema/distrust", lang=lang)
            published = self._own(lang, take_over)
            update = Update(self.graph, self.cache, log, lang, origin, published)
            with self.config.saved_unless_failing() as save:
                changes = update.run(before_publishing=save)
        files = inventory.source_changes(Origin.of(published).sources, origin.sources) if published else []
        return replace(changes, notices=files + changes.notices)

    def _catch_up(self, lang: str, log: Log) -> None:
        """Mend the graph first if a run was cut short, or the files have changed since the last one."""
        published = self.graph.taxonomies()[lang]
        update = Update(self.graph, self.cache, log, lang, Origin.of(published), published)
        if update.is_redraft():
            update.run()

    @contextmanager
    def _locked(self, lang: str) -> Iterator[Log]:
        with file_lock(self.path, "write"), graph_lock(self.graph):
            yield self.filed_log(lang)

    @contextmanager
    def _server_starting(self) -> Iterator[bool]:
        """A first load need not wait for its new server. Yields whether the graph can be read now."""
        if server.named_address() or server.private_server(self.path).password_file.exists():
            yield True
            return

        def start() -> None:
            with suppress(GenusError):  # it is raised again when the graph is needed
                self.graph.taxonomies()

        starter = threading.Thread(target=start, daemon=True)
        starter.start()
        try:
            yield False
        except Exception:
            starter.join()
            raise
        starter.join()
