"""The one door through which files come in."""

import re
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

import polars as pl

from genus.errors import GenusError
from genus.loader.formats import cleaning, files, hierarchies, plain, tables
from genus.loader.formats.passages import Passage
from genus.loader.language import Language
from genus.loader.records import Dictionary, Ontology, Thesaurus

SHIPPED_ONTOLOGY = Path(__file__).parent / "ontology.tsv"


def expand_paths(paths: Iterable[Path]) -> list[Path]:
    found = []
    for path in paths:
        inside = sorted(
            f for f in path.rglob("*") if f.is_file() and not re.match(r"(?i)\.|readme|licen", f.name)
        )
        if not (path.is_file() or inside):
            raise GenusError(f"{path} is missing or empty. Check the path.")
        found += inside or [path]
    return found


def read_table(
    path: Path, columns: tables.Columns, encoding: str = "utf-8", optional: Collection[str] = ()
) -> pl.DataFrame:
    return tables.read(path, columns, encoding, optional).rows


def read_dictionary(path: Path, language: Language, encoding: str = "utf-8") -> Dictionary:
    rows = tables.read(path, {"headword": ["lemma"], "definition": []}, encoding, headerless=True).rows
    return cleaning.clean(
        path, cleaning.Glosses(rows.select("headword", text="definition", labels=pl.lit(""))), language
    )


def read_thesaurus(path: Path, language: Language, encoding: str = "utf-8") -> Thesaurus:
    from genus.loader.formats import lmf

    if files.suffix_of(path) == ".xml":
        return hierarchies.check_thesaurus(path, lmf.read_thesaurus(path, language, encoding))
    table = tables.read(path, hierarchies.THESAURUS_COLUMNS, encoding, headerless=True)
    return hierarchies.check_thesaurus(path, hierarchies.thesaurus_from_table(table))


def read_ontology(path: Path | None, encoding: str = "utf-8") -> Ontology:
    path = path or SHIPPED_ONTOLOGY
    table = tables.read(path, hierarchies.ONTOLOGY_COLUMNS, encoding, headerless=True)
    return hierarchies.check_ontology(path, hierarchies.ontology_from_table(table))


def read_terms(path: Path, encoding: str = "utf-8") -> list[str]:
    return tables.read(path, {"term": []}, encoding, headerless=True).rows["term"].to_list()


def read_corpus(path: Path, language: Language, encoding: str = "utf-8") -> Iterator[Passage]:
    return plain.read_plain(path, encoding)
