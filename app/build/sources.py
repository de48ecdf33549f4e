"""What a language's taxonomy is built from."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal, TypeVar

from genus.loader.language import Language
from genus.loader.lexical import LexicalFile, Reading, read_together
from genus.loader.read import read_ontology, read_terms
from genus.loader.records import Dictionary, Ontology, Thesaurus
from genus.progress import console

Method = Literal["genus", "paper"]
Read = TypeVar("Read")


@dataclass(frozen=True)
class Sources:
    language: Language
    corpora: list[Path] = field(default_factory=list)  # files, not folders
    dictionaries: list[Path] = field(default_factory=list)
    thesauri: list[Path] = field(default_factory=list)
    terms: Path | None = None
    ontology: Path | None = None
    method: Method = "genus"
    encodings: dict[Path, str] = field(default_factory=dict)  # for files that are not UTF-8
    columns: dict[Path, dict[str, str]] = field(default_factory=dict)  # of tables, those that the user named

    def options(self, path: Path) -> tuple[str, dict[str, str]]:
        """A file's encoding and chosen columns."""
        return self.encodings.get(path, "utf-8"), self.columns.get(path, {})

    def read_lexical(self) -> dict[Path, Reading]:
        """The dictionaries and thesauri. A file that is named as both is read once."""
        named = {"dictionary": self.dictionaries, "thesaurus": self.thesauri}
        files = [
            LexicalFile(path, [kind for kind, paths in named.items() if path in paths], *self.options(path))
            for path in dict.fromkeys(self.dictionaries + self.thesauri)
        ]
        return read_together(files, self.language)

    def read_ontology(self) -> Ontology:
        return read_ontology(self.ontology, *self.options(self.ontology or Path()))


@dataclass(frozen=True)
class LexicalSources:
    """Every source but the corpora. A file with both definitions and links has its name in both."""

    dictionaries: dict[str, Dictionary]
    thesauri: dict[str, Thesaurus]
    ontology: Ontology
    terms: list[str]  # case as in the file


def read_lexical_sources(sources: Sources) -> LexicalSources:
    """Read them, and tell the user what was skipped. The published method uses no thesaurus."""
    uses_links = sources.method != "paper"
    readings = (sources if uses_links else replace(sources, thesauri=[])).read_lexical()
    for path, reading in readings.items():
        if skips := str(reading.skips):
            console.print(f"{path.name}: skipped {skips}")
    dictionaries = {path: one.dictionary for path, one in readings.items() if one.dictionary}
    thesauri = {path: one.thesaurus for path, one in readings.items() if one.thesaurus and uses_links}
    terms = (
        read_terms(sources.terms, *sources.options(sources.terms), sources.language) if sources.terms else []
    )
    return LexicalSources(_by_name(dictionaries), _by_name(thesauri), sources.read_ontology(), terms)


def _by_name(read: Mapping[Path, Read]) -> dict[str, Read]:
    """Each file under its own name, or its whole path where two share a name; in the order of these."""
    uses = Counter(path.name for path in read)
    paths = {path.name if uses[path.name] == 1 else str(path): path for path in read}
    return {name: read[paths[name]] for name in sorted(paths)}
