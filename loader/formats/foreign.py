"""Refusing a source that is plainly in another language."""

import re
from collections import Counter
from itertools import islice
from pathlib import Path

import polars as pl

from genus.errors import GenusError
from genus.loader.formats import wordforms
from genus.loader.formats.concept_labels import ID
from genus.loader.formats.passages import Passage, TextPassage
from genus.loader.language import Language
from genus.loader.records import Dictionary, Thesaurus

SAMPLES = 20
SAMPLE_CHARACTERS = 400
SAMPLED_DEFINITIONS = 200
FEWEST_DEFINITIONS = 50
FEWEST_WORDS = 20
KNOWN_SHARE = 0.25  # a list with fewer of the language's words than this may be in another
TRANSLATION_WORDS = 3  # a definition no longer than this may be a translation
CLOSE_SECOND = 3  # in a short text, a kindred language may outrank the right one


def check_corpus(path: Path, passage: Passage, language: Language) -> None:
    text = passage.text if isinstance(passage, TextPassage) else " ".join(passage.tokens["form"])
    if other := _other_language(text, language):
        raise GenusError(
            f"{path} is not in {language.name}; it looks like the language {other!r}. "
            "Give the right --lang, or leave this file out."
        )


def check_dictionary(path: Path, dictionary: Dictionary, language: Language) -> None:
    texts = dictionary.entries["text"]
    sample = " ".join(texts.gather_every(len(texts) // SAMPLED_DEFINITIONS + 1))
    if len(texts) >= FEWEST_DEFINITIONS and (other := _other_language(sample, language)):
        raise GenusError(
            f"{path}: the definitions are not in {language.name}; they look like the language {other!r}. "
            "Give the right --lang, or a dictionary that defines its words in their own language."
        )


def check_headwords(path: Path, dictionary: Dictionary, language: Language, mostly_bilingual: bool) -> None:
    """Refuse translations of foreign words, in a format that does not state their language."""
    entries = dictionary.entries
    lengths = entries["text"].str.count_matches(" ") + 1
    are_short = (lengths <= TRANSLATION_WORDS).sum() * 2 > len(lengths)
    sample = _sample(entries["headword"])
    if not (mostly_bilingual or are_short) or not _are_unknown(sample, language):
        return
    if mostly_bilingual or _language_of_words(sample, language):
        raise GenusError(
            f"{path}: headwords such as {sample[0]!r} and {sample[-1]!r} are not {language.name}, so "
            "these are translations. Give a dictionary that defines its words in their own language."
        )


def check_thesaurus(path: Path, thesaurus: Thesaurus, language: Language) -> None:
    sample = _sample(thesaurus.members["lemma"])
    if len(ids := [word for word in sample if re.match(ID, word)]) * 2 > len(sample):
        raise GenusError(f"{path} has ids such as {ids[0]!r} for words. Export it with the concepts' labels.")
    if _are_unknown(sample, language) and (other := _language_of_words(sample, language)):
        raise GenusError(
            f"{path}: the words are not in {language.name}; they look like the language {other!r}. "
            "Give the right --lang, or leave this file out."
        )


def _sample(words: pl.Series) -> list[str]:
    distinct = words.unique(maintain_order=True)
    return distinct.gather_every(len(distinct) // SAMPLED_DEFINITIONS + 1).to_list()


def _are_unknown(words: list[str], language: Language) -> bool:
    if len(words) < FEWEST_WORDS or not wordforms.is_listed(language.code):
        return False
    return wordforms.known_share(words, language.code) < KNOWN_SHARE


def _language_of_words(words: list[str], language: Language) -> str | None:
    """Another language that has most of these words. Names of species are Latin in every language."""
    import py3langid

    other: str = py3langid.classify(" ".join(words).lower())[0]
    return other if other not in (language.code, "la") and wordforms.known_share(words, other) > 0.5 else None


def _other_language(text: str, language: Language) -> str | None:
    """The language of most samples of the text, if next to none is in `language`."""
    step = max(len(text) // SAMPLES, SAMPLE_CHARACTERS)
    pieces = (text[start : start + SAMPLE_CHARACTERS].lower() for start in range(0, len(text), step))
    samples = list(filter(_is_prose, pieces))
    if not samples:
        return None
    import py3langid

    confirming = (sample for sample in samples if py3langid.classify(sample)[0] == language.code)
    if next(islice(confirming, (len(samples) - 1) // 10, None), None):  # one in ten settles it
        return None
    rankings = [[code for code, _ in py3langid.rank(sample)] for sample in samples]
    if language.code not in rankings[0] or (len(samples) < 3 and language.code in rankings[0][:CLOSE_SECOND]):
        return None
    other, count = Counter(ranking[0] for ranking in rankings).most_common(1)[0]
    return other if count * 2 > len(samples) else None


def _is_prose(sample: str) -> bool:
    """Whether it has enough different words to judge by or, in a script without spaces, enough letters."""
    return len(set(filter(str.isalpha, sample.split()))) >= 15 or len(set(filter(str.isalpha, sample))) >= 50
