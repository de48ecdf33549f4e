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
            shown = part.snapshot.between_words(link)
            sense, hypernym = part.ends(shown)
            chain, semantic_type = part.snapshot.chain(link)
            yield (
                *(sense.lemma, sense.lang, sense.name, sense.gloss),
                *(("", "") if hypernym.is_type else (hypernym.lemma, hypernym.name)),
                *(shown.confidence, "|".join(shown.algorithms), link.basis),
                semantic_type.name if semantic_type else "",
                "|".join(node.lemma for node in chain),
            )


def write_tsv(parts: list[Part], stream: TextIO) -> None:
    writer = csv.writer(stream, delimiter="\t", lineterminator="\n")
    writer.writerow(COLUMNS)
    writer.writerows(rows(parts))
