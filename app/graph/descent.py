"""The way down from a noun that names a semantic type: dog is below animal, as Dog is below Animal."""

from collections import defaultdict
from collections.abc import Iterator

from genus.graph.connection import Row

Place = tuple[str, bool]  # a sense or a type, and whether to take its anchors or its other nouns


def places_below_anchors(types: list[Row]) -> dict[str, list[Place]]:
    """Where each anchor has hyponyms beside its own. `types` are the rows of read/anchors.cypher."""
    by_id = {type["id"]: type for type in types}

    def below(type: Row) -> Iterator[Place]:
        yield type["id"], False
        for subtype in map(by_id.__getitem__, type["subtypes"]):
            if subtype["anchors"]:
                yield subtype["id"], True
            else:
                yield from below(subtype)

    places: dict[str, list[Place]] = defaultdict(list)
    for type in types:
        for anchor in type["anchors"]:
            synonyms = [(other, False) for other in type["anchors"] if other != anchor]
            places[anchor] += [*synonyms, *below(type)]
    return dict(places)
