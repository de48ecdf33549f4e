"""The tagger of a project's language: spaCy for small inputs, else its student."""

import os
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import polars as pl

from genus.errors import GenusError
from genus.loader.corpus.agreement import agreement
from genus.loader.corpus.lesson import (
    DEFINITIONS_SHARE,
    LESSON,
    Subject,
    corpus_pool,
    plan_lesson,
    shuffled,
    size,
)
from genus.loader.corpus.shard import Shard
from genus.loader.corpus.store import tagging_folder
from genus.loader.corpus.student.model import Record, Student, load_student, save_student
from genus.loader.corpus.teacher import Teacher
from genus.loader.language import Language
from genus.loader.workers import Workers
from genus.progress import console, stage
from genus.storage.hashing import content_hash, digest

EXAM_EVERY = (
    15  # of the texts chosen at random, one in so many is kept out of the lesson, to test the student
)
PASS_MARK = 0.8  # F1 on noun lemmas; a language written without spaces falls far below it


@dataclass(frozen=True)
class Tagger:
    language: Language
    key: str  # changes whenever the tags may
    teacher: Teacher
    student: Student | None
    folder: Path
    workers: Workers

    def tag(self, texts: list[str]) -> Shard:
        """`Shard.lines` gives the index of each sentence's text."""
        return self.student.tag(texts) if self.student else Shard.from_table(self.ask_teacher(texts))

    def ask_teacher(self, texts: list[str]) -> pl.DataFrame:
        return self.teacher.ask(texts, self.folder / f"spacy-{self.teacher.key}", self.workers)

    def portable(self) -> Callable[[list[str]], Shard]:
        """Like `tag`, but fit to send to a worker: it uses no cache."""
        return self.student.tag if self.student else self.teacher.tag


def open_tagger(
    language: Language,
    cache: Path,
    corpora: list[Path],
    definitions: list[str],
    workers: Workers,
    encodings: dict[Path, str] | None = None,
) -> Tagger:
    """The student kept in this language's cache, else a new one, unless spaCy is quicker than teaching."""
    teacher = Teacher(language.spacy_model, language.data("tagging").get("morphemes", {}))
    plain = Tagger(language, teacher.key, teacher, None, tagging_folder(cache), workers)
    if _spacy_is_forced() or teacher.morphemes:
        return plain

    def pool() -> list[str]:
        return corpus_pool(sorted(corpora, key=partial(content_hash, cache=cache)), language, encodings or {})

    path = plain.folder / f"student-{digest(language.spacy_model)[:8]}.npz"
    kept = load_student(path)
    if kept is None or _outgrown(kept[1], pool, definitions):
        paragraphs = pool()
        if kept is None and size(paragraphs) + size(definitions) <= LESSON:
            return plain
        kept = _teach(plain, *plan_lesson(paragraphs, definitions))
        save_student(path, *kept)
    student, record = kept
    if record.mark < PASS_MARK:
        console.print(
            f"The student cannot imitate {language.spacy_model} on this text, so spaCy tags all of it."
        )
        return plain
    return replace(plain, key=record.key, student=student)


def _spacy_is_forced() -> bool:
    setting = os.environ.get("GENUS_TAGGER", "")
    if setting.lower() not in ("", "spacy"):
        raise GenusError(f"GENUS_TAGGER is {setting!r}. Set it to spacy, or unset it for the fast tagger.")
    return bool(setting)


def _outgrown(record: Record, pool: Callable[[], list[str]], definitions: list[str]) -> bool:
    """Whether the project now has much running text, or many definitions, which the lesson all but lacked."""
    much = LESSON * DEFINITIONS_SHARE
    if record.definitions < much / 10:
        return size(shuffled(definitions)) > much
    return record.paragraphs < much / 10 and size(shuffled(pool())) > much


def _teach(plain: Tagger, running: Subject, defining: Subject) -> tuple[Student, Record]:
    texts = shuffled(running.first() + defining.first())
    plain.ask_teacher(texts)
    exam = texts[EXAM_EVERY - 1 :: EXAM_EVERY]
    del texts[EXAM_EVERY - 1 :: EXAM_EVERY]
    with stage("Teaching the fast tagger the basics"):
        student = Student.teach(texts, plain.ask_teacher(texts))
        texts += running.hardest(student) + defining.hardest(student)
    tokens = plain.ask_teacher(texts)
    with stage("Teaching the fast tagger the hard cases"):
        student = Student.teach(texts, tokens)
        mark = agreement(student.tag(exam), plain.tag(exam)).noun_lemmas if exam else 1
    return student, Record(student.key(), running.share, defining.share, mark)
