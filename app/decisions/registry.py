"""senses/LANG.tsv: the number of every sense that a word has ever had, so that crane#3 keeps its meaning."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from pathlib import Path

import polars as pl

from genus.build.draft import SENSES, Draft
from genus.decisions.likeness import RESTORED, REWORDED, likeness
from genus.decisions.log import Decision
from genus.errors import GenusError
from genus.storage.files import write_atomically
from genus.storage.versions import refuse_newer

FORMAT = 1
GLOSS_LENGTH = 160
MADE = "decision:"  # begins the key of a sense that a person added or split off
REGISTRY = pl.Schema(
    {
        "lemma": pl.String(),
        "number": pl.Int64(),
        "live": pl.Boolean(),
        "keys": pl.List(pl.String()),
        "gloss": pl.String(),
    }
)
NO_KEYS = pl.col("keys").list.len() == 0


def file_of(project: Path, lang: str) -> Path:
    return project / "senses" / f"{lang}.tsv"


def parse(text: bytes, file: Path) -> pl.DataFrame:
    if not text:
        return REGISTRY.to_frame()
    cure = "Restore it from git or a backup, or delete it to have it rebuilt from the graph."
    if not (heading := re.search(rb"format (\d+)", text[:100])):
        raise GenusError(f"{file}, line 1: the format is missing. {cure}")
    refuse_newer(file, int(heading[1]), FORMAT)
    try:
        registry = pl.read_csv(text, separator="\t", skip_lines=1, schema={**REGISTRY, "keys": pl.String()})
    except pl.exceptions.PolarsError as error:
        raise GenusError(f"{file} is damaged: {str(error).splitlines()[0]}. {cure}") from error
    faulty = pl.any_horizontal(
        pl.col("lemma", "number", "live").is_null(), pl.len().over("lemma", "number") > 1
    )
    if (row := registry.select(pl.arg_where(faulty).first()).item()) is not None:
        raise GenusError(f"{file}, line {row + 3}: this sense is incomplete or listed twice. {cure}")
    keys = pl.col("keys").fill_null("").str.extract_all(r"[^|]+")
    return registry.with_columns(keys, pl.col("gloss").fill_null(""))


def render(registry: pl.DataFrame) -> bytes:
    rows = registry.sort("lemma", "number").with_columns(pl.col("keys").list.join("|"))
    table = rows.with_columns(pl.col("keys", "gloss").replace("", None)).write_csv(separator="\t")
    return f"# Sense numbers, kept by Genus; format {FORMAT}\n{table}".encode()


def save(file: Path, text: bytes) -> None:
    if not file.exists() or file.read_bytes() != text:
        write_atomically(file, text)


def recover(published: pl.DataFrame) -> pl.DataFrame:
    """A lost registry, as far as the graph's senses tell it."""
    return _entries(published.with_columns(keys=pl.lit([], REGISTRY["keys"])))


def name_senses(
    draft: Draft, registry: pl.DataFrame, decisions: list[Decision]
) -> tuple[Draft, pl.DataFrame]:
    """The draft with people's own senses added and an id for every sense; and the new registry."""
    senses = _with_made_senses(draft.senses, decisions)
    registry = _with_references(registry, decisions)
    entries = _entries(senses.with_columns(number=0)).with_columns(senses["sense"], senses["rank"])
    numbers = pl.DataFrame(
        list(_match(entries, registry).items()), {"sense": SENSES["sense"], "number": pl.Int64}, orient="row"
    )
    highest = registry.group_by("lemma").agg(highest=pl.max("number"))
    unused = pl.col("highest").fill_null(0) + pl.col("number").is_null().cum_sum().over("lemma")
    entries = (
        entries.drop("number")
        .join(numbers, on="sense", how="left")
        .join(highest, on="lemma", how="left")
        .sort("lemma", "rank", "sense")
        .with_columns(pl.col("number").fill_null(unused))
    )
    ids = entries.select("sense", id=pl.format("{}:{}#{}", pl.lit(draft.lang), "lemma", "number"))

    def named(table: pl.DataFrame, *columns: str) -> pl.DataFrame:
        return table.with_columns(
            pl.col("sense", *columns).replace_strict(ids["sense"], ids["id"], default=None).cast(pl.String)
        )

    draft = replace(
        draft,
        senses=named(senses.join(entries.select("sense", "number"), on="sense")),
        definitions=named(draft.definitions),
        candidates=named(draft.candidates, "target_sense"),
        anchors=named(draft.anchors),
        synsets=named(draft.synsets),
        readings=named(draft.readings),
    )
    return draft, _merged(registry, entries.select(REGISTRY.names()))


def _entries(senses: pl.DataFrame) -> pl.DataFrame:
    return senses.select(
        "lemma",
        pl.col("number").cast(pl.Int64),
        live=True,
        keys=pl.col("keys").list.eval(pl.element().str.replace_all(r"[|\s]", "_")).list.sort(),
        gloss=pl.col("gloss").str.replace_all(r"\s+", " ").str.slice(0, GLOSS_LENGTH),
    )


def _merged(old: pl.DataFrame, new: pl.DataFrame) -> pl.DataFrame:
    """Senses that went stay, retired. One that only lost its definitions keeps them on record."""
    on = ["lemma", "number"]
    remembered = old.filter(~NO_KEYS).join(new.filter(NO_KEYS), on=on, how="semi").with_columns(live=True)
    return pl.concat([remembered, new, old.with_columns(live=False)]).unique(
        on, keep="first", maintain_order=True
    )


def _with_made_senses(senses: pl.DataFrame, decisions: list[Decision]) -> pl.DataFrame:
    first = senses.select(pl.max("sense")).item() or 0
    made: list[tuple[object, ...]] = [
        (
            first + place,
            one.senses[0].lemma,
            1_000_000 + place,
            one.senses[0].gloss,
            [],
            False,
            [MADE + one.id],
        )
        for place, one in enumerate(decisions, 1)
        if one.verdict in ("add", "split")
    ]
    return pl.concat([senses.select(SENSES.names()).cast(SENSES), pl.DataFrame(made, SENSES, orient="row")])


def _with_references(registry: pl.DataFrame, decisions: list[Decision]) -> pl.DataFrame:
    """The senses that decisions name keep their numbers even when the registry was lost."""
    named = [
        (sense.lemma, sense.number, True, sense.keys, sense.gloss)
        for decision in reversed(decisions)
        for sense in (*decision.senses, decision.hypernym)
        if sense and sense.number
    ]
    if not named:
        return registry
    both = pl.concat([registry, pl.DataFrame(named, REGISTRY, orient="row")])
    return both.sort(NO_KEYS, maintain_order=True).unique(
        ["lemma", "number"], keep="first", maintain_order=True
    )


def _match(senses: pl.DataFrame, registry: pl.DataFrame) -> dict[int, int]:
    """The number of each draft sense that the registry knows. No number is given twice."""
    numbers: dict[int, int] = {}
    taken: set[tuple[str, int]] = set()

    def claim(offers: Iterator[tuple[int, str, int]]) -> None:
        for sense, lemma, number in offers:
            if sense not in numbers and (lemma, number) not in taken:
                numbers[sense] = number
                taken.add((lemma, number))

    claim(_sharing_content(senses, registry).iter_rows())
    unmatched = senses.filter(~pl.col("sense").is_in(list(numbers))).select("lemma")
    old, new = (table.join(unmatched, on="lemma", how="semi") for table in (registry, senses))
    entries = old.sort("number").rows_by_key("lemma", named=True)
    for lemma, drafted in new.sort("rank", "sense").rows_by_key("lemma", named=True).items():
        if known := entries.get(lemma):
            free = [entry for entry in known if (lemma, entry["number"]) not in taken]
            alike = [
                (-score, sense["rank"], sense["sense"], entry["number"])
                for sense, entry in product(
                    [sense for sense in drafted if sense["sense"] not in numbers], free
                )
                if (score := likeness(sense["gloss"], entry["gloss"]))
                >= (REWORDED if entry["live"] else RESTORED)
            ]
            claim((sense, lemma, number) for _, _, sense, number in sorted(alike))
            # A word's only sense stays the same when it gains its first definition or loses its last.
            before = [one for one in known if one["live"] and not "".join(one["keys"]).startswith(MADE)]
            after = [one for one in drafted if not "".join(one["keys"]).startswith(MADE)]
            if len(before) == len(after) == 1 and not (before[0]["keys"] and after[0]["keys"]):
                claim(iter([(after[0]["sense"], lemma, before[0]["number"])]))
    return numbers


def _sharing_content(senses: pl.DataFrame, registry: pl.DataFrame) -> pl.DataFrame:
    """Pairs that share a key or the gloss, or are both bare. The closest come first."""

    def marks(table: pl.DataFrame) -> pl.DataFrame:
        sized = table.with_columns(size=pl.col("keys").list.len() + 1)
        by_key = sized.filter(~NO_KEYS).explode("keys").rename({"keys": "mark"})
        by_gloss = sized.filter(NO_KEYS | (pl.col("gloss") != "")).with_columns(keys="gloss")
        return pl.concat([by_key, by_gloss.rename({"keys": "mark"})])

    shared = pl.len()
    return (
        marks(senses.select("lemma", "keys", "gloss", "sense", "rank"))
        .join(marks(registry), on=["lemma", "mark"])
        .group_by("sense", "lemma", "number", "live", "rank")
        .agg(
            same_gloss=(pl.col("gloss") == pl.col("gloss_right")).first(),
            overlap=shared / (pl.first("size") + pl.first("size_right") - shared),
        )
        .sort("same_gloss", "overlap", "live", "number", "rank", "sense", descending=[True] * 3 + [False] * 3)
        .select("sense", "lemma", "number")
    )
