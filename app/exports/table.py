"""The taxonomy as a table, one row for each link of a word."""

import csv
from collections.abc import Iterator
from typing import TextIO

from genus.exports.selection import Part

COLUMNS = (
    *("word", "lang", "sense", "gloss", "hypernym", "hypernym_sense"),
    *("confidence", "algorithms", "basis", "semantic_type", "chain"),
)


def rows(parts: list[Part]) -> Iterator[tuple[str | float, ...]]:
    for part in parts:
        for link in part.word_links:
            sense, hypernym = part.snapshot.nodes[link.child], part.snapshot.hypernym(link)
            chain, semantic_type = part.snapshot.chain(link)
            yield (
                *(sense.lemma, sense.lang, sense.name, sense.gloss),
                *((hypernym.lemma, hypernym.name) if hypernym else ("", "")),
                *(link.confidence, "|".join(link.algorithms), link.basis),
                semantic_type.name if semantic_type else "",
                "|".join(node.lemma for node in chain),
            )


def write_tsv(parts: list[Part], stream: TextIO) -> None:
    writer = csv.writer(stream, delimiter="\t", lineterminator="\n")
    writer.writerow(COLUMNS)
    writer.writerows(rows(parts))
