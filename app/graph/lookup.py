"""Words as people type them, and what to say of one that is not there."""

import unicodedata
from collections.abc import Iterable
from pathlib import Path

from genus.errors import GenusError
from genus.graph.connection import Graph
from genus.graph.names import readings, tidy, word_id
from genus.graph.results import Sense

MOST_SUGGESTIONS = 5


class UnknownWord(GenusError):
    def __init__(self, word: str, suggestions: list[str], kind: str = "word") -> None:
        hint = f" Did you mean {', '.join(suggestions)}?" if suggestions else ""
        super().__init__(f"Unknown {kind} {word!r}.{hint}")
        self.suggestions = suggestions


def find_senses(graph: Graph, lang: str, typed: str) -> list[Sense]:
    """All the senses of 'crane', or the one that 'crane#3' names; none if there is no such word."""
    for lemma, number in readings(typed):
        if senses := [Sense(**row["sense"]) for row in graph.read("read/senses", word=word_id(lang, lemma))]:
            if named := [sense for sense in senses if number in (None, sense.number)]:
                return named
            raise GenusError(f"There is no sense {lemma}#{number}. The senses are:{listing(senses)}")
    return []


def find_plural(graph: Graph, lang: str, typed: str, project: Path) -> list[Sense]:
    """The senses of the noun whose plural this is."""
    from genus.loader.formats.wordforms import Singulars
    from genus.loader.language import load_language

    singulars = Singulars(load_language(lang, project))
    for lemma, number in readings(typed):
        if lemma and (singular := singulars.of_term(lemma)) != lemma:
            name = singular if number is None else f"{singular} #{number}"
            if senses := find_senses(graph, lang, name):
                return senses
    return []


def listing(senses: list[Sense]) -> str:
    return "".join(f"\n  {sense.name}  {sense.gloss}".rstrip() for sense in senses)


def suggest(graph: Graph, lang: str, typed: str) -> list[str]:
    """The words spelt most like this one, the frequent ones first."""
    lemma = readings(typed)[-1][0]
    near = similar(
        lemma, graph.value("read/lemmas", lang=lang, shortest=len(lemma) - 2, longest=len(lemma) + 2)
    )
    rows = graph.read("read/frequencies", lang=lang, lemmas=list(near))
    rows.sort(key=lambda row: (near[row["lemma"]], -row["frequency"], row["lemma"]))
    return [row["lemma"] for row in rows[:MOST_SUGGESTIONS]]


def similar(typed: str, names: Iterable[str]) -> dict[str, float]:
    """The names within a few edits of this one, nearest first, with their distances."""
    from rapidfuzz import distance, process

    def spelt(text: str) -> str:  # an accent, or one letter of a Hangul syllable, is then one edit
        return unicodedata.normalize("NFD", text.lower())

    edits = 2 if len(typed) < 9 else 3
    matches = process.extract(
        tidy(typed),
        sorted(names),
        scorer=distance.OSA.distance,
        processor=spelt,
        score_cutoff=edits,
        limit=200,
    )
    return {name: edits_needed for name, edits_needed, _ in matches}
