"""Refusing a corpus that is plainly in another language."""

from collections import Counter
from pathlib import Path

from genus.errors import GenusError
from genus.loader.formats.passages import Passage, TextPassage
from genus.loader.language import Language

SAMPLES = 20
SAMPLE_CHARACTERS = 400
FEWEST_WORDS = 20


def check_language(path: Path, passage: Passage, language: Language) -> None:
    """Refuse when next to none of the samples is in the language, and most are in one other."""
    text = passage.text if isinstance(passage, TextPassage) else " ".join(passage.tokens["form"])
    step = max(len(text) // SAMPLES, SAMPLE_CHARACTERS)
    samples = [text[start : start + SAMPLE_CHARACTERS].lower() for start in range(0, len(text), step)]
    samples = [sample for sample in samples if len(set(filter(str.isalpha, sample.split()))) >= FEWEST_WORDS]
    if not samples:
        return
    import py3langid

    if language.code not in dict(py3langid.rank(samples[0])):
        return
    votes = Counter(py3langid.classify(sample)[0] for sample in samples)
    other, count = votes.most_common(1)[0]
    if votes[language.code] * 10 < len(samples) < count * 2:
        raise GenusError(
            f"{path} is not in {language.name}; it looks like the language {other!r}. "
            "Give the right --lang, or leave this file out."
        )
