"""Runs the steps in cypher/consensus/, which propose the IS_A links."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TYPE_CHECKING

from genus.cypher import statement
from genus.graph.connection import Database, Graph, Row
from genus.graph.names import lemma_of
from genus.graph.results import Changes, Move
from genus.storage.hashing import digest

if TYPE_CHECKING:
    from genus.build.draft import Weights

WORDS_AT_ONCE = 4_000
Dropped = dict[str, list[str]]  # sense -> the hypernyms that it lost to a cycle


def store_weights(database: Database, lang: str, weights: "Weights") -> str:
    """Returns a key that changes whenever the same evidence could give other links."""
    values = {"bias": weights.bias, "floor": weights.floor, "guess_floor": weights.guess_floor}
    for algorithm in sorted(weights.base.keys() | weights.slope.keys()):
        values[f"base_{algorithm}"] = weights.base.get(algorithm, 0)
        values[f"slope_{algorithm}"] = weights.slope.get(algorithm, 0)
    values = {name: float(value) for name, value in values.items()}
    database.write("stage/put_weights", lang=lang, weights=values)
    return digest(
        repr(values),
        *(statement(f"consensus/{step}") for step in ("vote", "weigh", "choose", "propose", "find_cycles")),
    )


def propose_links(
    database: Database, lang: str, voters: set[str], others: set[str], advance: Callable[[float], None]
) -> Dropped:
    """Choose again for these words, after the clusters of `voters` have voted again.

    Words that lost a link to a cycle always take part, so the result is that of choosing for all words."""
    lemmas = voters | others
    lemmas.update(lemma_of(row["sense"]) for row in database.write("consensus/dropped", lang=lang))
    if voters:
        lemmas.update(database.write("consensus/vote", lang=lang, lemmas=sorted(voters))[0]["lemmas"])
    dropped: Dropped = {}
    suspects: list[str] = []
    batches, choose = list(_batches(lemmas)), partial(_choose, database, lang, dropped)
    with ThreadPoolExecutor(1) as ahead:  # choosing only reads, so it can run ahead of the writing
        chosen = ahead.map(choose, batches) if isinstance(database, Graph) else map(choose, batches)
        for batch, links in zip(batches, chosen, strict=True):
            suspects += database.write("consensus/propose", **links)[0]["relinked"]
            advance(len(batch))
    while weakest := database.write("consensus/find_cycles", senses=suspects):
        for link in weakest:
            dropped.setdefault(link["sense"], []).append(link["parent"])
        suspects = [link["sense"] for link in weakest]
        for batch in _batches({link["lemma"] for link in weakest}):
            database.write("consensus/withdraw", lang=lang, lemmas=batch)
            database.write("consensus/propose", **choose(batch))
    return dropped


def _choose(database: Database, lang: str, dropped: Dropped, lemmas: list[str]) -> Row:
    """Each step is handed what the last one returned."""
    [weighed] = database.write("consensus/weigh", lang=lang, lemmas=lemmas)
    return database.write("consensus/choose", **weighed, dropped=dropped)[0]


def proposed_changes(database: Database, lang: str, most_listed: int) -> Changes:
    [found] = database.write("consensus/changes", limit=most_listed)
    moves = [Move(sense, sorted(before), sorted(after)) for [sense], before, after in found.pop("listed")]
    return Changes(lang, moves=moves, **found)


def _batches(lemmas: Iterable[str]) -> Iterator[list[str]]:
    ordered = sorted(lemmas)
    return (ordered[start : start + WORDS_AT_ONCE] for start in range(0, len(ordered), WORDS_AT_ONCE))
