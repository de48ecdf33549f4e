"""Thesauri and ontologies: their tables, and the checks that every format of them gets."""

from collections import Counter
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import polars as pl

from genus.errors import GenusError
from genus.loader.formats import tables
from genus.loader.formats.cleaning import tidy
from genus.loader.records import Ontology, Thesaurus

PARENTS = ["parent", "broader", "broader term", "BT", "genus", "superordinate", "supertype", "is a"]
THESAURUS_COLUMNS = {
    "hyponym": [
        "child",
        *tables.WORD_HEADERS,
        "narrower",
        "narrower term",
        "NT",
        "hipónimo",
        "hyponyme",
        "하위어",
    ],
    "hypernym": [*PARENTS, "hyperonym", "hiperónimo", "hyperonyme", "상위어"],
}
ONTOLOGY_COLUMNS = {
    "type": ["semantic type", "child", "name", "subtype", "class", "hyponym", "tipo"],
    "parent": [*PARENTS[1:], "parent type", "superclass", "hypernym", "padre"],
}


def thesaurus_from_table(table: tables.Table) -> Thesaurus:
    """Each word of a table is a synset of its own."""
    pairs = table.rows.select(child=tidy(pl.col("hyponym")), parent=tidy(pl.col("hypernym")))
    whole = pairs.filter(pl.col("child") != "", pl.col("parent") != "")
    words = whole.select(pl.concat_list("child", "parent").explode().drop_nulls().unique(maintain_order=True))
    skipped = Counter({"a cell is empty": pairs.height - whole.height})
    return Thesaurus(words.select(synset="child", lemma="child"), whole, skipped)


def ontology_from_table(table: tables.Table) -> Ontology:
    pairs = table.rows.select(child=tidy(pl.col("type")), parent=tidy(pl.col("parent")))
    names = [*pairs["child"], *pairs["parent"]]
    links = pairs.filter(pl.col("child") != "", pl.col("parent") != "")
    return Ontology([name for name in dict.fromkeys(names) if name], links)


def ontology_from_thesaurus(raw: Thesaurus) -> Ontology:
    """Each concept is a type, named by its first word. Namesakes are numbered."""
    unnamed = (
        pl.concat([raw.links["child"], raw.links["parent"]]).to_frame("synset").with_columns(lemma="synset")
    )
    first = pl.concat([raw.members, unnamed]).unique("synset", keep="first", maintain_order=True)
    name, place = pl.col("lemma"), pl.int_range(1, pl.len() + 1).over("lemma")
    numbered = pl.when(place > 1).then(pl.format("{} ({})", name, place)).otherwise(name)
    names = dict(first.with_columns(tidy(name)).select("synset", numbered).iter_rows())
    return Ontology(list(names.values()), raw.links.select(pl.all().replace(names)))


def check_thesaurus(path: Path, raw: Thesaurus) -> Thesaurus:
    members = raw.members.with_columns(tidy(pl.col("lemma"))).filter(pl.col("lemma") != "")
    members = members.unique(maintain_order=True)
    links = raw.links.unique(maintain_order=True)
    proper = links.filter(pl.col("child") != pl.col("parent"))
    skipped = raw.skipped + Counter({"its own hypernym": links.height - proper.height})
    if proper.is_empty() or members.is_empty():
        raise GenusError(
            f"{path} has no hypernym links between nouns{reasons(skipped)}. Check the file and --lang."
        )
    if cycle := _find_cycle(proper):
        words = dict(members.reverse().iter_rows())
        names = [
            synset if words.get(synset, synset) == synset else f"{words[synset]} ({synset})"
            for synset in cycle
        ]
        raise _cycle_error(path, names)
    return Thesaurus(members, proper, skipped, raw.synsets.with_columns(tidy(pl.col("gloss"))))


def check_ontology(path: Path, raw: Ontology) -> Ontology:
    if raw.links.is_empty():
        raise GenusError(f"{path} has no type with a parent. Give a table of types and parents, SKOS or OWL.")
    if cycle := _find_cycle(raw.links):
        raise _cycle_error(path, cycle)
    return Ontology(raw.types, raw.links.unique(maintain_order=True))


def reasons(skipped: Counter[str]) -> str:
    listed = "; ".join(f"{reason}: {count:,}" for reason, count in skipped.most_common() if count)
    return f" (skipped: {listed})" if listed else ""


def _find_cycle(links: pl.DataFrame) -> list[str]:
    sorter: TopologicalSorter[str] = TopologicalSorter()
    inner = links.filter(pl.col("child").is_in(links["parent"].implode()))
    for child, parent in inner.iter_rows():
        sorter.add(parent, child)
    try:
        sorter.prepare()
    except CycleError as error:
        return list(error.args[1])
    return []


def _cycle_error(path: Path, names: list[str]) -> GenusError:
    return GenusError(f"{path} has a cycle: {' → '.join(names)}. Remove one of these links.")
