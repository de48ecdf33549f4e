"""From a thesaurus's labels to the nouns that a dictionary would list: "Cranes (Birds)" is crane."""

import re
from collections.abc import Collection, Iterable
from functools import cache
from typing import NamedTuple

from genus.loader.formats.wordforms import Singulars, lemmas_of
from genus.loader.language import Language

# A thesaurus writes its labels this way by convention if these shares of them are so.
CAPITALISED_SHARE = 0.8
PLURAL_SHARE = 0.2  # the rest are mass nouns and names
LONGEST_ACRONYM = 5
ID = r"^(?:https?://\S+|[A-Za-z]{0,12}[:_-]?\d+)$"  # an IRI, Q12 or GO:0012, and no word
QUALIFIED = re.compile(r"([^()]*[^() ]) \(([^()]*[^\W\d_]{2}[^()]*)\)")


class Noun(NamedTuple):
    lemma: str
    qualifier: str = ""
    synonym: str = ""  # the abbreviation or full form that stood in brackets


def split_qualifier(label: str) -> Noun:
    if not (parts := QUALIFIED.fullmatch(label)):
        return Noun(label)
    word, bracketed = parts.groups()
    if _abbreviates(bracketed, word) or _abbreviates(word, bracketed):
        return Noun(word, synonym=bracketed)
    return Noun(word, qualifier=bracketed)


def _abbreviates(short: str, full: str) -> bool:
    capitals = [letter.lower() for letter in short if letter.isupper()]
    if " " in short or len(capitals) < 2 or len(full) <= len(short):
        return False
    return bool(re.match(".*?".join(map(re.escape, capitals[:LONGEST_ACRONYM])), full.lower()))


def nouns_of(labels: Iterable[str], language: Language, headwords: Collection[str] = ()) -> dict[str, Noun]:
    """The noun that each label names. Where the convention leaves a doubt, the `headwords` settle it."""
    split = {label: split_qualifier(label) for label in labels if label}
    words = list(dict.fromkeys(noun.lemma for noun in split.values()))
    cased = _without_conventional_capitals(words, language, headwords)
    singular = _without_conventional_plurals(list(cased.values()), language, headwords)
    singulars = Singulars(language)
    return {
        label: Noun(
            singular[cased[word]],
            singulars.of_term(_lower(qualifier, language)) if qualifier else "",
            synonym,
        )
        for label, (word, qualifier, synonym) in split.items()
    }


def _mostly(facts: Iterable[bool], share: float) -> bool:
    listed = list(facts)
    return any(listed) and sum(listed) >= share * len(listed)


def _without_conventional_capitals(
    terms: list[str], language: Language, headwords: Collection[str]
) -> dict[str, str]:
    if not _mostly((term[0].isupper() for term in terms), CAPITALISED_SHARE):
        return {term: term for term in terms}
    upper_case = _mostly((term.isupper() for term in terms), CAPITALISED_SHARE)
    phrases = [term.split()[-1][0].isupper() for term in terms if " " in term]
    title_case = _mostly(phrases, CAPITALISED_SHARE) and len(phrases) > 1

    def plain(term: str) -> str:
        if term in headwords or term.lower() in headwords:
            return term if term in headwords else term.lower()
        words = [_unless_acronym(word, language) for word in term.split()] if upper_case else term.split()
        if upper_case or title_case:
            return " ".join(_lower(word, language) for word in words)
        is_name = any(word.istitle() for word in words[1:])
        return term if is_name else _lower(term, language)

    return {term: plain(term) for term in terms}


def _unless_acronym(word: str, language: Language) -> str:
    lemmas = lemmas_of(language.code)
    is_word = word.lower() in lemmas or word.capitalize() in lemmas or len(word) > LONGEST_ACRONYM
    return word.capitalize() if is_word else word


def _lower(term: str, language: Language) -> str:
    """Without its first capital, unless the first word always has it: Paris, HTTP, Haus."""
    first, lemmas = term.split()[0], lemmas_of(language.code)
    if not first[1:].islower() or _capitalises_nouns(language):
        return term
    is_name = first in lemmas and not lemmas.get(first.lower(), "").islower()
    return term if is_name else term[0].lower() + term[1:]


@cache
def _capitalises_nouns(language: Language) -> bool:
    return bool(language.data("dictionary").get("capitalised_nouns"))


def _without_conventional_plurals(
    terms: list[str], language: Language, headwords: Collection[str]
) -> dict[str, str]:
    singulars = Singulars(language)
    is_name = {term: " " in term and term.istitle() for term in terms}
    singular = {term: term if is_name[term] else singulars.of_term(term) for term in terms}
    are_plural = [term != one for term, one in singular.items()]
    by_convention = _mostly(are_plural, PLURAL_SHARE if sum(are_plural) > 1 else 0.5)

    def chosen(term: str, one: str) -> str:
        if (term in headwords) != (one in headwords):
            return term if term in headwords else one
        return one if by_convention else term

    return {term: chosen(term, one) for term, one in singular.items()}
