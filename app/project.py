"""The Python API. `Reader` has the methods that read, `Editor` those that decide, and `Project` the rest."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from genus import server
from genus.editor import Editor
from genus.errors import GenusError
from genus.graph.results import Changes, Table

if TYPE_CHECKING:
    from genus.build.draft import Draft
    from genus.config import Config, Source
    from genus.loader.corpus.examples import Example

MANY_ROWS = 50_000
Paths = str | Path | Iterable[str | Path] | None
Encodings = Mapping[str | Path, str] | None


class Project(Editor):
    """A folder with its sources, decisions and graph. Threads may share one."""

    def load(
        self,
        lang: str,
        corpus: Paths = None,
        dictionary: Paths = None,
        thesaurus: Paths = None,
        terms: str | Path | None = None,
        ontology: str | Path | None = None,
        method: str | None = None,
        encoding: str | None = None,
        scheduler: str | None = None,
        replace: bool = False,
        encodings: Encodings = None,
        columns: Mapping[str, str] | None = None,
    ) -> Changes:
        """Add sources to a language, and build its taxonomy.

        `encoding` is that of the files named here that are not UTF-8, and `encodings` has those of single
        files. `columns` says which header of a table is which column, as in {"headword": "Item"}.
        """
        from genus.pipeline import Pipeline

        given = {"corpus": corpus, "dictionary": dictionary, "thesaurus": thesaurus}
        with self._building():
            config, lang = self._with_sources(
                lang, given | {"terms": terms, "ontology": ontology}, encoding, encodings, columns
            )
            if method:
                config.set_method(lang, method)
            changes = Pipeline(self, config).refresh([lang], scheduler, force=False, take_over=replace)
        return self._prepared(changes)[0]

    def preview(
        self,
        lang: str,
        encoding: str | None = None,
        encodings: Encodings = None,
        columns: Mapping[str, str] | None = None,
        **paths: Paths,
    ) -> list[dict[str, Any]]:
        """What `load` would understand of each file given, or else of each source. It writes nothing."""
        from genus import inventory
        from genus.config import full_path
        from genus.loader.read import describe, expand_paths

        config, lang = self._with_sources(lang, paths, encoding, encodings, columns)
        sources = inventory.gather(config, lang)
        given = expand_paths(full_path(path) for some in paths.values() for path in _listed(some))
        shown = [(kind, file) for kind, file in inventory.files_of(sources) if not given or file in given]
        readings = (
            sources.read_lexical() if any(kind in ("dictionary", "thesaurus") for kind, _ in shown) else {}
        )
        return [
            describe(file, kind, sources.language, *sources.options(file), readings.get(file))
            for kind, file in shown
        ]

    def refresh(
        self, lang: str | None = None, scheduler: str | None = None, force: bool = False
    ) -> list[Changes]:
        """Bring the graph up to date with the sources. `force` also mends what was edited by hand."""
        self._settings_for(lang)
        with self._building():
            pipeline = self._pipeline()
            langs = [lang.lower()] if lang else list(pipeline.config.languages)
            changes = pipeline.refresh(langs, scheduler, force)
        return self._prepared(changes)

    def load_draft(self, draft: "Draft", ontology: Path | None = None) -> Changes:
        """Publish a draft that was made without `load`."""
        from genus.inventory import read_types

        with self._building():
            changes = self._pipeline().load_draft(draft, read_types(ontology))
        return self._prepared([changes])[0]

    def draft(self, lang: str | None = None) -> "Draft":
        """The draft behind the published taxonomy, without people's changes to its senses."""
        from genus.graph.cache import Cache
        from genus.origin import Origin

        lang = self.language(lang)
        origin = Origin.of(self.graph.taxonomies()[lang])
        origin.refuse_outdated()
        return Cache(self.cache, lang).draft(origin.draft)

    def sources(self, lang: str | None = None) -> list["Source"]:
        """The files and folders in genus.toml."""
        return self._settings_for(lang).sources(lang and lang.lower())

    def remove_sources(self, *paths: str | Path, lang: str | None = None) -> list["Source"]:
        """Take sources out of genus.toml. The next refresh takes what came from them out of the graph."""
        from genus.config import LISTS

        self._settings_for(lang)
        with self._building():
            config = self._settings_for(lang)
            removed = [source for path in paths for source in config.remove(path, lang and lang.lower())]
            for code in {source.lang for source in removed}:
                if not any(source.kind in LISTS for source in config.sources(code)):
                    raise GenusError(f"That would leave {code!r} with no source. Load another first.")
            config.save()
        return removed

    def examples(self, word: str, lang: str | None = None, limit: int = 10) -> list["Example"]:
        """Corpus lines that hold a word, each with its file and line number."""
        from genus.loader.corpus.examples import examples
        from genus.loader.corpus.store import list_shards

        sense = self.senses(word, lang)[0]
        return examples(list_shards(self.cache / sense.lang), sense.lemma, limit)

    def query(
        self,
        query: str,
        params: Mapping[str, Any] | None = None,
        write: bool = False,
        lang: str | None = None,
    ) -> Table:
        """Run Cypher, or a query of the cookbook by its name. It is read-only unless `write` is set."""
        from genus.graph.queries import run_query

        table = run_query(self.graph, query, params or {}, write, lambda: self.language(lang))
        if write and (self.path / "genus.toml").exists():
            self.decisions()  # files any that the query made
        return table

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Keep other writers out. Decisions made in Cypher are filed first, even if the server must start."""
        from genus.graph.locking import file_lock
        from genus.progress import console

        with file_lock(self.path, "write"):
            try:
                if server.named_address() or server.private_server(self.path).password_file.exists():
                    self._pipeline().filed_log()
            except GenusError as error:  # a damaged graph must not stand in the way of a restore
                console.print(f"Could not look for decisions made in Cypher. {error}")
            self.close()
            yield

    @contextmanager
    def _building(self) -> Iterator[None]:
        from genus.graph.locking import file_lock

        self._loading = True
        with file_lock(self.path, "build"):
            yield
        self._languages.clear()

    def _prepared(self, changes: list[Changes]) -> list[Changes]:
        """Neo4j plans its queries anew once the graph has changed much."""
        for language in changes:
            if sum(language.written.values()) > MANY_ROWS:
                with suppress(GenusError):  # another writer came first, and the load is done all the same
                    self.prepare(language.lang)
        return changes

    def _settings_for(self, lang: str | None) -> "Config":
        from genus.config import Config

        config = Config.read(self.path)
        if not config.languages or (lang and lang.lower() not in config.languages):
            which = f" for {lang!r}" if lang else ""
            raise GenusError(
                f"{self.path / 'genus.toml'} lists no sources{which}. Add some with `genus load`."
            )
        return config

    def _with_sources(
        self,
        lang: str,
        paths: Mapping[str, Paths],
        encoding: str | None,
        encodings: Encodings,
        columns: Mapping[str, str] | None,
    ) -> tuple["Config", str]:
        from genus import file_options
        from genus.config import Config, full_path
        from genus.loader.language import load_language

        config, lang = Config.read(self.path), load_language(lang, self.path).code
        for kind, some in paths.items():
            config.add(lang, kind, _listed(some))
        named = [full_path(path) for some in paths.values() for path in _listed(some)]
        if encoding:
            file_options.set_shared_encoding(config, lang, named, encoding)
        if encodings:
            file_options.set_encodings(config, lang, encodings)
        if columns:
            file_options.set_columns(config, lang, named, columns)
        return config, lang


def _listed(paths: Paths) -> list[str | Path]:
    return [paths] if isinstance(paths, str | Path) else list(paths or [])
