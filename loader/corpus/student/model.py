"""The student as a whole: teaching it, keeping it, and tagging with it."""

import io
import json
import zipfile
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from genus.errors import GenusError
from genus.loader.corpus.shard import Shard, Tag, sentence_offsets
from genus.loader.corpus.student.hashing import Index, hash_spans
from genus.loader.corpus.student.lemmas import Lemmatiser, teach_lemmas
from genus.loader.corpus.student.tags import FIRST_FEATURE, Network, teach_tags
from genus.loader.corpus.student.tokens import Weights, split, teach_splitting
from genus.loader.corpus.student.words import Words, gather, to_strings
from genus.loader.corpus.text import Characters, Places, sentence_openings, to_characters
from genus.storage.files import write_atomically
from genus.storage.hashing import digest


@dataclass(frozen=True)
class Student:
    splitting: Weights
    network: Network
    lemmatiser: Lemmatiser

    @classmethod
    def teach(cls, texts: list[str], tokens: pl.DataFrame) -> "Student":
        """Learn from some texts and from what `Teacher.run` made of them."""
        characters, offsets = _lay_out(texts)
        lines, tags, glued = (tokens[name].to_numpy(writable=True) for name in ("line", "tag", "glued"))
        starts = offsets[lines] + tokens["start"].to_numpy()
        words = Words.of(
            characters, starts, starts + tokens["form"].str.len_chars().to_numpy().astype(np.int32)
        )
        return cls(
            teach_splitting(characters, starts),
            teach_tags(words, lines, glued, tags),
            teach_lemmas(words, tags, tokens["lemma"]),
        )

    def tag(self, texts: list[str]) -> Shard:
        return self.attempt(texts)[0]

    def attempt(self, texts: list[str]) -> tuple[Shard, NDArray[np.bool_]]:
        """The tagged texts, and the tokens about which it was in doubt."""
        characters, offsets = _lay_out(texts)
        starts, ends = split(characters, self.splitting)
        lines = np.arange(len(texts), dtype=np.int32).repeat(np.diff(np.searchsorted(starts, offsets)))
        glued = starts == np.roll(ends, 1)
        words = Words.of(characters, starts, ends)
        tags, doubts = self.network.tag(words, lines, glued)

        uses = Index(words.ids.astype(np.int64) * len(Tag) + tags)
        lemmas = self.lemmatiser.lemmatise(words, words.ids[uses.firsts], tags[uses.firsts])
        forms = len(words.starts)
        entries = Index(np.concatenate([words.traits[:, 0], hash_spans(*lemmas)]))
        new = entries.firsts[forms:] - forms
        added, _, _ = gather(lemmas[0], lemmas[1][new], lemmas[2][new])
        sentences = sentence_offsets(sentence_openings(characters, starts, glued, lines))
        vocabulary = to_strings(words.spelling) + to_strings(added)
        shard = Shard(
            vocabulary,
            words.ids,
            entries.ids[forms:][uses.ids],
            tags,
            sentences,
            lines[sentences[:-1]],
            glued,
        )
        return shard, doubts

    def arrays(self) -> list[NDArray[Any]]:
        parts = self.splitting, *vars(self.network).values(), *vars(self.lemmatiser).values()
        return [part.keys if isinstance(part, Index) else part for part in parts]

    def key(self) -> str:
        return digest(*(array.tobytes() for array in self.arrays()))


@dataclass(frozen=True)
class Record:
    key: str
    paragraphs: int  # characters of each kind in its lesson
    definitions: int
    mark: float  # its F1 on the noun lemmas of texts kept out of the lesson


def save_student(path: Path, student: Student, record: Record) -> None:
    contents = io.BytesIO()
    np.savez(contents, np.array(json.dumps(asdict(record))), *student.arrays())
    write_atomically(path, contents.getvalue())


def load_student(path: Path) -> tuple[Student, Record] | None:
    if not path.exists():
        return None
    try:
        with np.load(path) as saved:
            record, splitting, lexicon, uses, sure, features, weights, output, clues, edits, endings = (
                saved.values()
            )
        if len(weights) != FIRST_FEATURE + len(features):
            raise ValueError("the compiled code would read beyond these weights")
    except (OSError, EOFError, ValueError, zipfile.BadZipFile) as error:
        raise GenusError(
            f"{path} is damaged. Restore it, or remove it to have a new tagger taught."
        ) from error
    network = Network(Index(lexicon), uses, sure, Index(features), weights, output)
    return Student(splitting, network, Lemmatiser(Index(clues), edits, endings)), Record(
        **json.loads(record.item())
    )


def _lay_out(texts: list[str]) -> tuple[Characters, Places]:
    """The texts between line ends, and where each starts, then the end."""
    offsets = np.cumsum([1, *map(len, texts)], dtype=np.int32) + np.arange(len(texts) + 1, dtype=np.int32)
    return to_characters("\n".join(["", *texts, ""])), offsets.astype(np.int32)
