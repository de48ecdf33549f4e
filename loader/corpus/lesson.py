"""The sample of a project's text on which the student is taught."""

import re
import zlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from genus.loader.corpus.student.model import Student
from genus.loader.corpus.teacher import PIECE
from genus.loader.formats.passages import TextPassage
from genus.loader.language import Language
from genus.loader.read import read_corpus

LESSON = 4_400_000  # characters: about 850,000 tokens
DEFINITIONS_SHARE = 0.25
FIRST_PART = 0.35  # is chosen at random, and the rest by what the student then finds hard
CANDIDATES = 8  # times the lesson, from which that rest is chosen
POOL = 10 * LESSON
BATCH = 50_000  # sentences
SENTENCE_GAP = re.compile(r" (?<=\w{4}[.!?] )")


def corpus_pool(files: list[Path], language: Language, encodings: dict[Path, str]) -> list[str]:
    """Paragraphs from the start of each untagged file, until there are plenty. All of a small corpus."""
    pool: list[str] = []
    total = 0
    for path in files:
        enough = total + max(LESSON, POOL // len(files))
        for passage in read_corpus(path, language, encodings.get(path, "utf-8")):
            if not isinstance(passage, TextPassage):
                break
            pool += passage.text.split("\n")
            total += len(passage.text)
            if total > enough:
                break
        if total > POOL:
            break
    return pool


@dataclass(frozen=True)
class Subject:
    """One kind of text in the lesson: running text, or definitions."""

    texts: list[str]  # distinct, in a random order that depends on their content alone
    share: int  # characters

    def first(self) -> list[str]:
        return _take(self.texts, self.share * FIRST_PART)

    def hardest(self, student: Student) -> list[str]:
        """The rest of its share: the sentences that leave the student most in doubt, for their length."""
        first = self.first()
        unseen = _take(self.texts[len(first) :], CANDIDATES * self.share)
        sentences = list(dict.fromkeys(sentence for text in unseen for sentence in SENTENCE_GAP.split(text)))
        doubt = [np.empty(0)]
        for start in range(0, len(sentences), BATCH):
            shard, doubts = student.attempt(batch := sentences[start : start + BATCH])
            lines = shard.lines.repeat(np.diff(shard.sentences))
            doubt.append(np.bincount(lines, doubts, len(batch)) / (np.bincount(lines, None, len(batch)) + 8))
        order = np.argsort(-np.concatenate(doubt), kind="stable")
        return _take([sentences[place] for place in order], self.share - size(first))


def plan_lesson(paragraphs: list[str], definitions: list[str]) -> tuple[Subject, Subject]:
    """Either kind makes up for a shortage of the other."""
    paragraphs, definitions = shuffled(paragraphs), shuffled(definitions)
    share = min(size(definitions), max(int(LESSON * DEFINITIONS_SHARE), LESSON - size(paragraphs)))
    return Subject(paragraphs, min(size(paragraphs), LESSON - share)), Subject(definitions, share)


def size(texts: list[str]) -> int:
    return sum(map(len, texts))


def shuffled(texts: list[str]) -> list[str]:
    pieces = {piece for text in texts for piece in PIECE.findall(text)}
    return sorted(pieces, key=lambda piece: (zlib.crc32(piece.encode(errors="replace")), piece))


def _take(texts: list[str], characters: float) -> list[str]:
    for count, text in enumerate(texts):
        characters -= len(text)
        if characters < 0:
            return texts[:count]
    return texts
