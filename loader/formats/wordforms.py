"""A language's words, as simplemma lists them: whether a form is one, and its singular."""

import re
from collections.abc import Iterable, Mapping
from functools import cache

from genus.loader.language import Language


@cache
def lemmas_of(code: str) -> Mapping[str, str]:
    """The lemma of each known form. It is empty for a language that simplemma lacks."""
    from simplemma.strategies.dictionaries import LOW_MEMORY_DICTIONARY_FACTORY

    try:
        return LOW_MEMORY_DICTIONARY_FACTORY.get_dictionary(code)
    except ValueError:
        return _UNLISTED


_UNLISTED: Mapping[str, str] = {}


def is_listed(code: str) -> bool:
    return lemmas_of(code) is not _UNLISTED


def known_share(terms: Iterable[str], code: str) -> float:
    """The share of these terms' words that the language has."""
    lemmas = lemmas_of(code)
    words = [word for term in terms for word in re.findall(r"[^\W\d_]{2,}", term)]
    return sum(word.lower() in lemmas or word.capitalize() in lemmas for word in words) / max(len(words), 1)


class Singulars:
    """The endings in a language's dictionary.toml propose singulars, and its word list chooses among them."""

    def __init__(self, language: Language) -> None:
        data = language.data("dictionary")
        self.lemmas = lemmas_of(language.code)
        self.endings = [
            (re.compile(f"(?:{plural})$"), singular) for plural, singular in data.get("plurals", [])
        ]
        self.plural_only = re.compile("|".join(data.get("plural_only", [])))
        self.prepositions = set(data.get("prepositions", []))
        self.conjunctions = set(data.get("conjunctions", []))
        self.head = data.get("plural_head")

    def of_term(self, term: str) -> str:
        """ "birds of prey" gives "bird of prey", and "aves rapaces" gives "ave rapaz"."""
        words = term.split(" ")
        if len(words) == 1:
            return self.of_word(term)
        if "," in term or "&" in words or self.conjunctions.intersection(words):
            return term
        end = next(
            (at for at, word in enumerate(words) if at and _starts(word, self.prepositions)), len(words)
        )
        if self.head == "last":
            words[end - 1] = self.of_word(words[end - 1])
        elif self.head == "first" and self.of_word(words[0]) != words[0]:
            words[:end] = map(self.of_word, words[:end])  # adjectives agree with it
        return " ".join(words)

    def of_word(self, word: str) -> str:
        lemma = self.lemmas.get(word)
        if self.endings and lemma is None and word.istitle() and word.lower() in self.lemmas:
            return self.of_word(word.lower()).capitalize()
        if lemma == word or self.plural_only.fullmatch(word.lower()):
            return word
        if not self.endings:
            return lemma if lemma and lemma[0].isupper() == word[0].isupper() else word
        proposed = [ending.sub(singular, word) for ending, singular in self.endings if ending.search(word)]
        known = [form for form in proposed if form in self.lemmas]
        nouns = [form for form in known if self.lemmas[form] == form]
        if lemma in proposed and not self._is_irregular(word):
            return lemma or word
        return [*nouns, *known, *(proposed[-1:] if word.endswith("s") else []), word][0]

    def _is_irregular(self, word: str) -> bool:
        """Whether a rule names this whole word, as for "leaves", which the word list takes for a verb."""
        return any(ending.fullmatch(word) for ending, _ in self.endings)


def _starts(word: str, prepositions: set[str]) -> bool:
    """Whether a word is a preposition, or begins with an elided one."""
    return re.split("['’]", word.lower())[0] in prepositions
