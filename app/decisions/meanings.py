"""Finding the meaning that a person judged among the senses that its word has now."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from genus.decisions.likeness import RELATED, likeness, same_meaning, shortened
from genus.decisions.log import Reference
from genus.decisions.sense_file import SenseFile
from genus.loader.language import load_language

Definitions = Callable[[list[str]], Iterable[tuple[str, str]]]  # the keys and texts of some words


class Found(NamedTuple):
    sense: Reference
    reworded: bool = False  # the judged definition has gone, but another says the same
    changed: bool = False  # it only took the judged sense's place, and may mean something else


class Meanings:
    def __init__(
        self,
        senses: SenseFile,
        references: list[Reference],
        definitions: Definitions,
        ignored: frozenset[str],
    ) -> None:
        """`ignored` are the language's function words."""
        self._function_words = ignored
        self._senses = {lemma: senses.live_senses(lemma) for lemma in {one.lemma for one in references}}
        unsettled = sorted({one.lemma for one in references if one.gloss and not self._with_gloss(one)})
        self._texts = {key: shortened(text) for key, text in definitions(unsettled)} if unsettled else {}

    def find(self, judged: Reference) -> Found | None:
        """None if the sense has gone, and nothing has taken its place."""
        senses = self._senses[judged.lemma]
        sharing = [sense for sense in senses if set(judged.keys).intersection(sense.keys)]
        numbered = [sense for sense in senses if sense.number == judged.number]
        if judged.is_defined:
            if holders := self._with_gloss(judged) or self._with_definition(judged):
                return Found(_closest(holders, judged))
            return self._successor(judged, sharing or numbered)
        bare = [sense for sense in numbered if not (judged.keys and sense.keys)]
        same = sharing or (not judged.is_made and (self._with_gloss(judged, numbered) or bare))
        return Found(_closest(same, judged)) if same else None

    def _with_gloss(self, judged: Reference, among: list[Reference] | None = None) -> list[Reference]:
        gloss = shortened(judged.gloss)
        return [
            sense
            for sense in (self._senses[judged.lemma] if among is None else among)
            if gloss and sense.gloss == gloss and not (sense.is_made and judged.keys and not judged.is_made)
        ]

    def _with_definition(self, judged: Reference) -> list[Reference]:
        gloss = shortened(judged.gloss)
        return [sense for sense in self._senses[judged.lemma] if gloss in map(self._texts.get, sense.keys)]

    def _successor(self, judged: Reference, heirs: list[Reference]) -> Found | None:
        """`heirs` have its other definitions or its number. Without them, a later sense may be like it."""
        if heirs:
            heir = _closest(heirs, judged)
            texts = [heir.gloss, *(self._texts.get(key, "") for key in heir.keys)]
            if not heir.gloss or any(
                same_meaning(judged.gloss, text, self._function_words) for text in texts
            ):
                return Found(heir, reworded=bool(heir.gloss))
            return Found(heir, changed=True)
        senses = [sense for sense in self._senses[judged.lemma] if not sense.is_made]
        later = [sense for sense in senses if sense.number > judged.number]
        nearest = max(later, key=lambda sense: likeness(judged.gloss, sense.gloss), default=None)
        if nearest and (len(senses) == 1 or likeness(judged.gloss, nearest.gloss) >= RELATED):
            return Found(nearest, changed=True)
        return None


def function_words(lang: str, project: Path) -> frozenset[str]:
    return frozenset(load_language(lang, project).data("language").get("function_words", "").split())


def _closest(senses: list[Reference], judged: Reference) -> Reference:
    def closeness(sense: Reference) -> tuple[bool, bool, int]:
        shared = len(set(judged.keys).intersection(sense.keys))
        return shared > 0, sense.number == judged.number, shared

    return max(senses, key=closeness)
