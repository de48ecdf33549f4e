"""JSON Lines: corpora with a document a line, and Wiktextract dictionaries."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import orjson

from genus.errors import GenusError
from genus.loader.formats import files, limits
from genus.loader.formats.cleaning import Gloss, Glosses, Variant
from genus.loader.formats.labels import is_noun, same_language
from genus.loader.language import Language

TEXT_KEYS = "text", "content", "body", "raw_content", "sentence"
TEXT_WITHIN_LINES = 1000
DERIVATION_TAGS = {"feminine", "diminutive", "augmentative", "agent", "gerund"}  # nouns in their own right
GRAMMAR_TAGS = {"form-of", "alt-of", "no-gloss", "masculine", "feminine", "neuter"}


def read_objects(path: Path, encoding: str) -> Iterator[tuple[dict[str, Any], int, int]]:
    """Each line's object, with its number and the bytes read so far."""
    for run, first, position in files.read_lines(path, encoding):
        for number, line in enumerate(run.split("\n"), first):
            if not line or line.isspace():
                continue
            try:
                record = orjson.loads(line)
            except orjson.JSONDecodeError as error:
                raise GenusError(
                    f"{path}, line {number}: cannot read this JSON ({error.msg}). Each line must hold one "
                    f"whole object, nested at most {limits.JSON_NESTING:,} deep."
                ) from error
            if not isinstance(record, dict):
                raise GenusError(f"{path}, line {number}: this is no JSON object. Write one on each line.")
            yield record, number, position


def read_documents(path: Path, encoding: str, skipped: Counter[str]) -> Iterator[tuple[str, int, int]]:
    record: dict[str, Any] = {}
    found, line = False, 1
    for record, line, position in read_objects(path, encoding):
        fields = {key.lower(): value for key, value in record.items()}
        texts = (fields[key] for key in TEXT_KEYS if isinstance(fields.get(key), str))
        if text := next(filter(str.strip, texts), None):
            found = True
            yield text, line, position
        elif found or line < TEXT_WITHIN_LINES:
            skipped["no text"] += 1
        else:
            break
    if not found:
        raise GenusError(
            f"{path}, line {line}: no text so far; this object has {list(record)[:8]}. "
            f"Put each document's text under one of the keys {', '.join(TEXT_KEYS)}."
        )


def read_glosses(path: Path, language: Language, encoding: str) -> Glosses:
    glosses: list[Gloss] = []
    variants: list[Variant] = []
    skipped: Counter[str] = Counter()
    for entry, line, _ in read_objects(path, encoding):
        try:
            if "word" not in entry:
                skipped["a redirect" if "title" in entry else "no 'word' key, as Wiktextract has"] += 1
            elif not same_language(entry.get("lang_code") or entry.get("lang") or "", language):
                skipped["in another language"] += 1
            elif not is_noun(entry.get("pos") or "noun", language):
                skipped["not a noun"] += 1
            else:
                _add_entry(entry, glosses, variants)
        except (TypeError, AttributeError, KeyError) as error:
            raise GenusError(
                f"{path}, line {line}: this is not a Wiktextract entry ({error}). It needs 'word', 'pos' and "
                "a list of 'senses', each with a list of 'glosses'."
            ) from error
    return Glosses.of(glosses, skipped, variants)


def _add_entry(entry: dict[str, Any], glosses: list[Gloss], variants: list[Variant]) -> None:
    word = entry["word"].strip()
    for sense in entry.get("senses") or [{}]:
        tags = _strings(sense, "tags")
        # Later items of these lists are often remarks that were taken for words.
        targets = [(sense[key][0]["word"].strip(), key) for key in ("form_of", "alt_of") if sense.get(key)]
        if targets and ("alt-of" in tags or "plural" in tags or DERIVATION_TAGS.isdisjoint(tags)):
            variants += [Variant(word, lemma, key == "form_of") for lemma, key in targets]
            continue
        labels = [*tags, *_strings(entry, "tags"), *_strings(sense, "raw_tags"), *_strings(sense, "topics")]
        labels = [label.replace("-", " ") for label in labels if label not in GRAMMAR_TAGS]
        glosses.append(
            Gloss(word, _own_gloss(_strings(sense, "glosses") or _strings(sense, "raw_glosses")), labels)
        )
    plurals = (form["form"].strip() for form in entry.get("forms") or [] if form.get("tags") == ["plural"])
    variants += [Variant(plural, word, True) for plural in plurals if plural != "-"]


def _own_gloss(nested: list[str]) -> str:
    """A subsense lists its parents' glosses before its own, which may only finish their sentence."""
    if len(nested) > 1 and nested[-2].endswith((":", ",", "…", "...")) and nested[-1][:1].islower():
        return f"{nested[-2].rstrip(':….')} {nested[-1]}"
    return nested[-1] if nested else ""


def _strings(record: dict[str, Any], key: str) -> list[str]:
    values = record.get(key) or []
    if not isinstance(values, list):
        raise TypeError(f"{key!r} is not a list")
    return [value.strip() for value in values]
