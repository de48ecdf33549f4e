"""senses/LANG.tsv: the number of every sense that a word has ever had, so that crane#3 keeps its meaning."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from pathlib import Path

import polars as pl

from genus.build.draft import SENSES, Draft
from genus.decisions.likeness import GLOSS_LENGTH, RESTORED, REWORDED, likeness
from genus.decisions.log import MADE, Decision
from genus.errors import GenusError
from genus.storage.versions import refuse_newer

FORMAT = 1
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
IS_MADE = pl.col("keys").list.join("|").str.contains(MADE, literal=True)


def parse(text: bytes, file: Path) -> pl.DataFrame:
    """After a merge in git a number may come twice. `name_senses` leaves it to one of its meanings."""
    if not text:
        return REGISTRY.to_frame()
    if (mark := text.find(b"\n<<<<<<< ")) >= 0:
        line = text.count(b"\n", 0, mark) + 2
        raise GenusError(f"{file}, line {line}: a git conflict. Keep both sides and delete the marks.")
    cure = "Restore it from git or a backup, or delete it to have it rebuilt from the graph."
    if not (heading := re.search(rb"format (\d+)", text[:100])):
        raise GenusError(f"{file}, line 1: the format is missing. {cure}")
    refuse_newer(file, int(heading[1]), FORMAT)
    try:
        registry = pl.read_csv(text, separator="\t", skip_lines=1, schema={**REGISTRY, "keys": pl.String()})
    except pl.exceptions.PolarsError as error:
        raise GenusError(f"{file} is damaged: {str(error).splitlines()[0]}. {cure}") from error
    faulty = pl.any_horizontal(pl.col("lemma", "number", "live").is_null())
    if (row := registry.select(pl.arg_where(faulty).first()).item()) is not None:
        raise GenusError(f"{file}, line {row + 3}: this sense is incomplete. {cure}")
    keys = pl.col("keys").fill_null("").str.extract_all(r"[^|]+")
    return registry.with_columns(keys, pl.col("gloss").fill_null(""))


def render(registry: pl.DataFrame) -> bytes:
    rows = registry.sort("lemma", "number").with_columns(pl.col("keys").list.join("|"))
    table = rows.with_columns(pl.col("keys", "gloss").replace("", None)).write_csv(separator="\t")
    return f"# Sense numbers, kept by Genus; format {FORMAT}\n{table}".encode()


def recover(published: pl.DataFrame) -> pl.DataFrame:
    """A lost registry, as far as the graph's senses tell it."""
    return _entries(published.with_columns(keys=pl.lit([], REGISTRY["keys"])))


def name_senses(
    draft: Draft, registry: pl.DataFrame, decisions: list[Decision]
) -> tuple[Draft, pl.DataFrame]:
    """The draft with people's own senses added and an id for every sense; and the new registry."""
    senses = _with_made_senses(draft.senses, decisions)
    registry = _with_references(registry, decisions)
    keyed = _with_anchor_keys(senses, draft.anchors, decisions)
    guessed = _judged_guesses(keyed, decisions)
    senses, keyed = pl.concat([senses, guessed]), pl.concat([keyed, guessed])
    entries = _entries(keyed.with_columns(number=0)).with_columns(senses["sense"], senses["rank"])
    matched = _match(entries, registry, draft.definitions)
    numbers = pl.DataFrame(
        list(matched.items()), {"sense": SENSES["sense"], "number": pl.Int64}, orient="row"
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
        gloss=_shortened("gloss"),
    )


def _shortened(column: str) -> pl.Expr:
    return pl.col(column).str.replace_all(r"\s+", " ").str.slice(0, GLOSS_LENGTH)


def _merged(old: pl.DataFrame, new: pl.DataFrame) -> pl.DataFrame:
    """Senses that went stay, retired. One that only lost its definitions keeps them on record."""
    on = ["lemma", "number"]
    old = old.sort("gloss") if old.select(on).is_duplicated().any() else old  # whichever way git merged
    remembered = old.filter(~NO_KEYS).join(new.filter(NO_KEYS), on=on, how="semi").with_columns(live=True)
    return pl.concat([remembered, new, old.with_columns(live=False)]).unique(
        on, keep="first", maintain_order=True
    )


def _with_made_senses(senses: pl.DataFrame, decisions: list[Decision]) -> pl.DataFrame:
    senses = senses.select(SENSES.names()).cast(SENSES)
    edits = [decision for decision in decisions if decision.verdict in ("add", "split")]
    edited = senses.filter(pl.col("lemma").is_in([edit.senses[0].lemma for edit in edits]))
    rows, last = edited.sort("rank").to_dicts(), senses.select(pl.max("sense")).item() or 0
    for place, edit in enumerate(edits, 1):
        new = {"lemma": edit.senses[0].lemma, "gloss": edit.senses[0].gloss}
        if parted := next((row for row in rows if _is_split_off(row["keys"], edit)), None):
            parted |= new | {"keys": [*parted["keys"], MADE + edit.id]}
        else:
            new_place = {"sense": last + place, "rank": 1_000_000 + place}
            rows.append(new | new_place | {"labels": [], "marked": False, "keys": [MADE + edit.id]})
    return pl.concat([senses.join(edited, on="sense", how="anti"), pl.DataFrame(rows, SENSES)])


def _is_split_off(keys: list[str], split: Decision) -> bool:
    """Whether the sources themselves now give the sense that a person split off."""
    if split.definitions.keys().isdisjoint(keys) or any(key.startswith(MADE) for key in keys):
        return False
    joined = {key for key in split.senses[1].keys if ":" not in key}  # the definitions that were one sense
    return joined > split.definitions.keys() and joined.intersection(keys) <= split.definitions.keys()


def _with_anchor_keys(senses: pl.DataFrame, anchors: pl.DataFrame, decisions: list[Decision]) -> pl.DataFrame:
    """A judged sense that was known only as a type's anchor is the one that anchors that type now."""
    judged = {key for decision in decisions for sense in decision.references for key in sense.keys}
    if not (wanted := [key for key in judged if key.startswith("anchor:")]):
        return senses
    key = pl.format("anchor:{}:{}", "lemma", "type").str.replace_all(r"[|\s]", "_")
    found = anchors.join(senses.select("sense", "lemma"), on="sense").select("sense", key=key)
    added = found.filter(pl.col("key").is_in(wanted)).group_by("sense").agg(added="key")
    joined = senses.join(added, on="sense", how="left", maintain_order="left")
    return joined.with_columns(pl.col("keys").list.set_union(pl.col("added").fill_null([]))).drop("added")


def _judged_guesses(senses: pl.DataFrame, decisions: list[Decision]) -> pl.DataFrame:
    """Format 1 has senses that no source describes, made for an anchor or a use in the corpus. One that a
    person has judged stays for as long as its word does."""
    judged = {
        (sense.lemma, sense.keys[0]): sense.gloss
        for decision in decisions
        for sense in decision.references
        if len(sense.keys) == 1 and sense.keys[0].startswith(("anchor:", "context:"))
    }
    of_words = senses.filter(pl.col("lemma").is_in([lemma for lemma, _ in judged]))
    lemmas, keys = set(of_words["lemma"]), set(of_words["keys"].explode())
    last = senses.select(pl.max("sense")).item() or 0
    rows: list[tuple[object, ...]] = [
        (last + place, lemma, 2_000_000 + place, gloss, [], False, [key])
        for place, ((lemma, key), gloss) in enumerate(sorted(judged.items()), 1)
        if lemma in lemmas and key not in keys
    ]
    return pl.DataFrame(rows, SENSES, orient="row")


def _with_references(registry: pl.DataFrame, decisions: list[Decision]) -> pl.DataFrame:
    """The senses that decisions name keep their numbers even when the registry was lost."""
    named = [
        (sense.lemma, sense.number, True, sense.keys, sense.gloss)
        for decision in reversed(decisions)
        for sense in decision.references
        if sense.number
    ]
    on = ["lemma", "number"]
    judged = pl.DataFrame(named, REGISTRY, orient="row").with_columns(gloss=_shortened("gloss"))
    judged = judged.sort(NO_KEYS, maintain_order=True).unique(on, keep="first", maintain_order=True)
    # A recovered entry has no keys, but its gloss is later than the one that was judged.
    filled = registry.join(judged, on=on, how="left", maintain_order="left").select(
        *on,
        "live",
        keys=pl.when(NO_KEYS).then(pl.coalesce("keys_right", "keys")).otherwise("keys"),
        gloss=pl.coalesce(pl.col("gloss").replace("", None), "gloss_right", pl.lit("")),
    )
    return pl.concat([filled, judged.join(registry, on=on, how="anti", maintain_order="left")])


def _match(senses: pl.DataFrame, registry: pl.DataFrame, definitions: pl.DataFrame) -> dict[int, int]:
    """The number of each draft sense that the registry knows. No number is given twice."""
    numbers: dict[int, int] = {}
    taken: set[tuple[str, int]] = set()

    def claim(offers: Iterator[tuple[int, str, int]]) -> None:
        for sense, lemma, number in offers:
            if sense not in numbers and (lemma, number) not in taken:
                numbers[sense] = number
                taken.add((lemma, number))

    registry = registry.with_row_index("entry")
    holders = _holding_glosses(senses, registry, definitions)
    claim(_sharing_content(senses, registry, holders).iter_rows())
    registry = registry.with_columns(held=pl.col("entry").is_in(holders["entry"].implode()))
    unmatched = senses.filter(~pl.col("sense").is_in(list(numbers))).select("lemma")
    old, new = (table.join(unmatched, on="lemma", how="semi") for table in (registry, senses))
    entries = old.sort("number").rows_by_key("lemma", named=True)
    for lemma, drafted in new.sort("rank", "sense").rows_by_key("lemma", named=True).items():
        if known := entries.get(lemma):
            free = [entry for entry in known if not entry["held"] and (lemma, entry["number"]) not in taken]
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


def _holding_glosses(senses: pl.DataFrame, registry: pl.DataFrame, definitions: pl.DataFrame) -> pl.DataFrame:
    """Each `entry` whose gloss is still one of its word's definitions, with the `sense` that has it."""
    texts = definitions.join(senses.select("sense", "lemma"), on="sense")
    defined = registry.filter(~IS_MADE)
    holders = texts.select("sense", "lemma", gloss=_shortened("text")).join(defined, on=["lemma", "gloss"])
    # A sense that was split off has such a gloss too, and a recovered entry may be its own.
    split_off = senses.filter(IS_MADE).join(defined.filter(NO_KEYS), on=["lemma", "gloss"])
    return pl.concat([holders.select("entry", "sense"), split_off.select("entry", "sense")]).unique()


def _sharing_content(senses: pl.DataFrame, registry: pl.DataFrame, holders: pl.DataFrame) -> pl.DataFrame:
    """Pairs that share a key or the gloss, or are both bare. The closest come first.

    Where an entry's definitions are now in several senses, it goes only with the one that was its gloss."""

    def marks(table: pl.DataFrame, id: str) -> pl.DataFrame:
        by_key = table.filter(~NO_KEYS).select(id, "lemma", mark="keys").explode("mark")
        by_gloss = table.filter(NO_KEYS | (pl.col("gloss") != "")).select(id, "lemma", mark="gloss")
        return pl.concat([by_key, by_gloss])

    pair = ["entry", "sense"]
    shared = marks(senses, "sense").join(marks(registry, "entry"), on=["lemma", "mark"]).group_by(pair).len()
    pairs = pl.concat(
        [
            holders.join(shared, on=pair, how="left").fill_null(0),
            shared.join(holders, on="entry", how="anti"),
        ]
    )
    size = pl.col("keys").list.len() + 1
    return (
        pairs.join(senses.select("sense", "rank", new_gloss="gloss", new_size=size), on="sense")
        .join(registry, on="entry")
        .with_columns(
            same_gloss=pl.col("gloss") == pl.col("new_gloss"),
            overlap=pl.col("len") / (size + pl.col("new_size") - pl.col("len")),
        )
        .sort("same_gloss", "overlap", "live", "number", "rank", "sense", descending=[True] * 3 + [False] * 3)
        .select("sense", "lemma", "number")
    )
