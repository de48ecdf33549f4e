"""The part of the Python API that makes decisions."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Unpack

from genus.decisions.options import Options
from genus.errors import GenusError
from genus.graph.reader import Reader
from genus.graph.results import Outcome, Standing, Verdict

if TYPE_CHECKING:
    from genus.decisions.request import Request
    from genus.pipeline import Pipeline


class Editor(Reader):
    """A decision takes effect at once, and is kept in decisions.jsonl."""

    def accept(
        self,
        sense: str,
        hypernym: str | None = None,
        type: str | None = None,
        also: bool = False,
        **options: Unpack[Options],
    ) -> Outcome:
        """Put a sense under a hypernym or a semantic type. With `also`, those accepted before stay."""
        return self.decide([Verdict(sense, _either(hypernym, type), True, bool(type), also=also)], **options)

    def reject(
        self,
        sense: str,
        hypernym: str | None = None,
        type: str | None = None,
        any_sense: bool = False,
        **options: Unpack[Options],
    ) -> Outcome:
        """Forbid a link; the next best takes its place. `any_sense` covers every sense of the hypernym."""
        verdict = Verdict(sense, _either(hypernym, type), False, bool(type), any_sense=any_sense)
        return self.decide([verdict], **options)

    def unsure(
        self, sense: str, hypernym: str | None = None, type: str | None = None, **options: Unpack[Options]
    ) -> Outcome:
        """Leave a link as it is, and list it for a second opinion."""
        return self.decide(
            [Verdict(sense, _either(hypernym, type), False, bool(type), unsure=True)], **options
        )

    def decide(self, verdicts: Iterable[Verdict], **options: Unpack[Options]) -> Outcome:
        """Record many verdicts: all of them, or none."""
        return self._decide(lambda request: request.judge(list(verdicts)), options)

    def accept_cluster(
        self, word: str, hypernym: str | None = None, algorithm: str | None = None, **options: Unpack[Options]
    ) -> Outcome:
        """Put the members of a word's cluster under the winner of its vote, or under another hypernym."""
        return self._decide(lambda request: request.judge_cluster(word, True, hypernym, algorithm), options)

    def reject_cluster(
        self, word: str, hypernym: str | None = None, algorithm: str | None = None, **options: Unpack[Options]
    ) -> Outcome:
        return self._decide(lambda request: request.judge_cluster(word, False, hypernym, algorithm), options)

    def set_meaning(self, sense: str, **options: Unpack[Options]) -> Outcome:
        """Wherever this sense's word is a hypernym, it means this sense."""
        return self._decide(lambda request: request.choose("means", sense), options)

    def set_main_sense(self, sense: str, **options: Unpack[Options]) -> Outcome:
        return self._decide(lambda request: request.choose("main", sense), options)

    def order_senses(self, *senses: str, **options: Unpack[Options]) -> Outcome:
        """Put these senses of a word first, in this order."""
        return self._decide(lambda request: request.order_senses([*senses]), options)

    def reword_sense(self, sense: str, gloss: str, **options: Unpack[Options]) -> Outcome:
        """Give a sense a gloss of your own. Its definitions stay as the sources have them."""
        return self._decide(lambda request: request.reword(sense, gloss), options)

    def hide_sense(self, sense: str, **options: Unpack[Options]) -> Outcome:
        """Take a sense out of the taxonomy. Its hyponyms go to their next best hypernyms."""
        return self._decide(lambda request: request.choose("hide", sense), options)

    def add_sense(self, word: str, gloss: str, **options: Unpack[Options]) -> Outcome:
        """The word may be new too."""
        return self._decide(lambda request: request.add_sense(word, gloss), options)

    def merge_senses(self, kept: str, *absorbed: str, **options: Unpack[Options]) -> Outcome:
        return self._decide(lambda request: request.merge_senses([kept, *absorbed]), options)

    def split_sense(
        self,
        sense: str,
        definitions: Iterable[int] = (),
        hypernyms: Iterable[str] = (),
        gloss: str = "",
        **options: Unpack[Options],
    ) -> Outcome:
        """Make a new sense of some definitions (counted from 1), or of the evidence for some hypernyms."""
        return self._decide(
            lambda request: request.split_sense(sense, [*definitions], [*hypernyms], gloss), options
        )

    def add_type(self, name: str, *parents: str, **options: Unpack[Options]) -> Outcome:
        return self._decide(
            lambda request: request.place_type(name, [*parents], new=True), options, any_language=True
        )

    def move_type(self, name: str, *parents: str, **options: Unpack[Options]) -> Outcome:
        return self._decide(
            lambda request: request.place_type(name, [*parents], new=False), options, any_language=True
        )

    def anchor(
        self, type: str, sense: str, instead_of: str | None = None, **options: Unpack[Options]
    ) -> Outcome:
        """Make a sense the noun that names a type, beside the others or in place of one."""
        former = [Verdict(instead_of, type, False, is_type=True)] if instead_of else []
        return self.decide([*former, Verdict(sense, type, True, is_type=True)], **options)

    def confirm(self, id: str, **options: Unpack[Options]) -> Outcome:
        """Say that a waiting decision holds for its senses as they read now."""
        if not options.get("lang") and (made := self._pipeline().find(id)):
            options["lang"] = made.lang or None
        return self._decide(lambda request: request.confirm(id), options)

    def undo(self, id: str | None = None, *more: str, **options: Unpack[Options]) -> Outcome:
        """Take back decisions, by default the latest of your own."""
        ids = [] if id is None else [id, *more]
        return self._decide(lambda request: request.undo(ids), options, any_language=True)

    def decisions(self, lang: str | None = None, undone: bool = False) -> list[Standing]:
        """The decisions, the oldest first."""
        return self._pipeline().standings(lang, undone)

    def prepare(self, lang: str | None = None) -> None:
        """Make the next decision quick: after a load or a start, Neo4j takes seconds to plan its queries."""
        for code in self._each_language(lang):
            self._pipeline().rehearse(code)

    def _decide(
        self, ask: Callable[["Request"], None], options: Options, any_language: bool = False
    ) -> Outcome:
        pipeline, lang = self._pipeline(), options.get("lang")
        if any_language and lang is None:
            lang = next(iter(pipeline.own_taxonomies()), None)
        return pipeline.decide(self.language(lang), ask, options)

    def _pipeline(self) -> "Pipeline":
        from genus.pipeline import Pipeline

        return Pipeline(self)


def _either(hypernym: str | None, type: str | None) -> str:
    if bool(hypernym) == bool(type):
        raise GenusError("Give either a hypernym or a --type.")
    return hypernym or type or ""
