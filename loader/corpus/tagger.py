"""The tagger of a project's language: spaCy for small inputs, else its student."""

from dataclasses import dataclass
from pathlib import Path

from genus.loader.corpus.shard import Shard
from genus.loader.corpus.store import digest, tagging_folder
from genus.loader.corpus.teacher import ask_spacy
from genus.loader.language import Language
from genus.loader.workers import Workers


@dataclass(frozen=True)
class Tagger:
    language: Language
    key: str
    folder: Path
    workers: Workers

    def tag(self, texts: list[str]) -> Shard:
        morphemes = self.language.data("tagging").get("morphemes", {})
        folder = self.folder / f"spacy-{self.key}"
        return Shard.from_table(ask_spacy(self.language.spacy_model, morphemes, texts, folder, self.workers))


def open_tagger(
    language: Language,
    cache: Path,
    corpora: list[Path],
    definitions: list[str],
    workers: Workers,
    encodings: dict[Path, str] | None = None,
) -> Tagger:
    key = digest(language.spacy_model, repr(language.data("tagging").get("morphemes", {})))
    return Tagger(language, key, tagging_folder(cache), workers)
