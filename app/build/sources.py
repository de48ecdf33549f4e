"""What a language's taxonomy is built from."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from genus.loader.language import Language

Method = Literal["genus", "paper"]


@dataclass(frozen=True)
class Sources:
    language: Language
    corpora: list[Path] = field(default_factory=list)  # files, not folders
    dictionaries: list[Path] = field(default_factory=list)
    thesauri: list[Path] = field(default_factory=list)
    terms: Path | None = None
    ontology: Path | None = None
    method: Method = "genus"
    encodings: dict[Path, str] = field(default_factory=dict)  # for files that are not UTF-8
