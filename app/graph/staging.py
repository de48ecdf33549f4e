"""Write what differs, without disturbing the senses and links that readers see."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

import polars as pl

from genus.graph.batches import sweep, write_rows
from genus.graph.connection import Database, Transaction
from genus.graph.names import lemma_of, word_id
from genus.graph.tables import Difference

MOST_EDGES_AT_ONCE = 50_000
Differences = dict[str, Difference]


def count_rows(differences: Differences) -> dict[str, int]:
    """As in {"senses added": 3}."""
    counts = {
        f"{name} {kind}": rows.height
        for name, parts in differences.items()
        for kind, rows in vars(parts).items()
    }
    return {what: count for what, count in counts.items() if count}


def stage_rows(
    database: Database, lang: str, differences: Differences, hidden: bool, advance: Callable[[float], None]
) -> None:
    words, senses, definitions, candidates, clusters, anchors, synsets, synonyms, readings = (
        differences.values()
    )
    write = partial(write_rows, database, advance=advance, lang=lang)
    write("stage/add_words", words.added)
    write("stage/change_words", words.changed)
    write("stage/add_senses", senses.added, hidden=hidden)
    write("stage/remove_candidates", candidates.removed.select("lemma", "hypernym", "algorithm", "sense"))
    write("stage/change_candidates", candidates.changed)
    write("stage/add_candidates", candidates.added)
    write("stage/remove_nodes", definitions.removed.select("id"))
    write("stage/add_definitions", definitions.added)
    write("stage/change_definitions", definitions.changed)
    write("stage/remove_anchors", anchors.removed)
    write("stage/add_anchors", anchors.added)
    write("stage/remove_synonyms", synonyms.removed)
    write("stage/remove_nodes", synsets.removed.select("id"))
    write("stage/put_synsets", pl.concat([synsets.added, synsets.changed]))
    write("stage/add_synonyms", synonyms.added)
    write("stage/remove_readings", pl.concat([readings.removed, readings.changed]).select("sense"))
    write("stage/add_readings", pl.concat([readings.added, readings.changed]))
    write("stage/remove_nodes", clusters.removed.select("id"))
    for some in pl.concat([clusters.added, clusters.changed]).iter_slices(500):
        write("stage/put_clusters", some)


@contextmanager
def publishing(database: Database, lang: str, differences: Differences) -> Iterator[Transaction]:
    """The transaction in which the senses change for readers. What has gone is deleted after it.

    So that it fits the heap, the HAS_SENSE edges of very many hidden senses are written outside it."""
    senses, words = differences.get("senses"), differences.get("words")
    few = senses is None or senses.added.height + senses.removed.height <= MOST_EDGES_AT_ONCE
    if senses and not few:
        write_rows(database, "publish/attach_senses", senses.added.select("id"))
    with database.transaction() as transaction:
        if senses:
            if few:
                write_rows(transaction, "publish/attach_senses", senses.added.select("id"))
            transaction.write("publish/new_senses")
            write_rows(transaction, "publish/change_senses", senses.changed)
            write_rows(transaction, "publish/retire", senses.removed.select("id"), detach=few)
        yield transaction
    sweep(database)
    if words:
        write_rows(
            database, "stage/remove_nodes", words.removed.select(id=word_id(lang, "") + pl.col("lemma"))
        )


def touched_words(
    database: Database, lang: str, differences: Differences, old: dict[str, pl.DataFrame]
) -> set[str]:
    """The words whose links these differences may change, but for those that a cluster's new vote reaches."""
    words, senses, _, candidates, clusters, anchors, _, _, readings = differences.values()
    targets = ["lemma", "main", "meant"]
    retargeted = words.changed.join(old["words"], on=targets, how="anti", nulls_equal=True)["lemma"]
    lemmas = {*senses.column("lemma"), *retargeted, *candidates.column("lemma")}
    former = old["clusters"].join(clusters.changed, on="id", how="semi")["members"]
    lemmas.update(lemma for members in [*clusters.column("members"), *former] for lemma in members)
    lemmas.update(
        words.changed.join(old["words"], on=["lemma", "bare"], how="anti", nulls_equal=True)["lemma"]
    )
    lemmas.update(map(lemma_of, [*anchors.column("sense"), *readings.column("sense")]))
    [dependants] = database.write("consensus/dependants", lang=lang, lemmas=retargeted.to_list())
    return lemmas.union(dependants["lemmas"])
