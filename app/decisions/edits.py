"""People's changes to senses, made on a draft whose senses have their ids."""

from dataclasses import replace
from typing import Any

import polars as pl

from genus.build.draft import Draft
from genus.decisions.likeness import REWORDED, likeness
from genus.decisions.log import Decision
from genus.decisions.rulings import Rulings

SENSE = pl.col("sense")


def edit_senses(draft: Draft, rulings: Rulings) -> Draft:
    if not rulings.edits:
        return draft
    edited = pl.col("lemma").is_in([decision.senses[0].lemma for decision, _ in rulings.edits])
    senses = draft.senses.filter(edited).with_columns(pl.col("rank").cast(pl.Int64))
    defines = SENSE.is_in(senses["sense"].to_list())
    part = replace(
        draft,
        senses=senses,
        definitions=draft.definitions.filter(defines),
        candidates=draft.candidates.filter(edited),
    )
    for decision, (first, *others) in rulings.edits:
        if decision.verdict in ("main", "order"):
            part = _put_first(part, [sense for sense in (first, *others) if sense])
        elif first and decision.verdict == "merge":
            part = _merge(part, first, [other for other in others if other and other != first])
        elif first and decision.verdict == "split" and others[0]:
            part = _split(part, decision, first, others[0])
    shown = part.senses.filter(~SENSE.is_in(list(rulings.hidden)))
    ranked = shown.sort("rank", "sense").with_columns(
        rank=pl.int_range(1, pl.len() + 1, dtype=pl.UInt32).over("lemma"),
        gloss=SENSE.replace_strict(rulings.glosses, default=pl.col("gloss"), return_dtype=pl.String),
    )
    distinct = part.candidates.sort("score", "evidence", descending=True).unique(
        ["lemma", "hypernym", "algorithm", "sense"], keep="first", maintain_order=True
    )
    candidates = pl.concat([draft.candidates.filter(~edited), distinct])
    kept = {}
    for absorbed, sense in rulings.merged.items():
        while sense in rulings.merged:
            sense = rulings.merged[sense]
        kept[absorbed] = sense
    draft = replace(
        draft,
        senses=pl.concat([draft.senses.filter(~edited), ranked]),
        definitions=pl.concat([draft.definitions.filter(~defines), part.definitions]),
        candidates=candidates.with_columns(pl.col("target_sense").replace(kept)),
        anchors=draft.anchors.with_columns(SENSE.replace(kept)),
        synsets=draft.synsets.with_columns(SENSE.replace(kept)),
        readings=draft.readings.filter(~SENSE.is_in(list(kept))),
    )
    return _without(draft, list(rulings.hidden)) if rulings.hidden else draft


def _without(draft: Draft, hidden: list[str]) -> Draft:
    """Evidence aimed at a hidden sense goes with it, and does not pass to its word's other senses."""
    aimed = draft.candidates.filter(pl.col("target_sense").is_in(hidden))
    candidates = draft.candidates.join(
        aimed, on=["lemma", "sense", "hypernym"], how="anti", nulls_equal=True, maintain_order="left"
    )
    tables: dict[str, Any] = {
        name: table.filter(SENSE.is_null() | ~SENSE.is_in(hidden))
        for name, table in (vars(draft) | {"candidates": candidates}).items()
        if isinstance(table, pl.DataFrame) and "sense" in table.columns
    }
    return replace(draft, **tables)


def _put_first(part: Draft, senses: list[str]) -> Draft:
    places = {sense: place - len(senses) for place, sense in enumerate(senses)}
    rank = SENSE.replace_strict(places, default=None, return_dtype=pl.Int64) + pl.min("rank")
    return replace(part, senses=part.senses.with_columns(rank=pl.coalesce(rank, "rank")))


def _move(rows: pl.DataFrame, which: pl.Expr, sense: str) -> pl.DataFrame:
    return rows.with_columns(sense=pl.when(which).then(pl.lit(sense)).otherwise(SENSE))


def _merge(part: Draft, kept: str, absorbed: list[str]) -> Draft:
    best_rank = pl.col("rank").filter(SENSE.is_in([kept, *absorbed])).min()
    senses = part.senses.with_columns(rank=pl.when(kept == SENSE).then(best_rank).otherwise("rank"))
    return replace(
        part,
        senses=senses.filter(~SENSE.is_in(absorbed)),
        definitions=_move(part.definitions, SENSE.is_in(absorbed), kept),
        candidates=_move(part.candidates, SENSE.is_in(absorbed), kept),
    )


def _split(part: Draft, decision: Decision, new: str, old: str) -> Draft:
    texts = dict(
        part.definitions.filter(old == SENSE).sort("source", "number").select("key", "text").iter_rows()
    )
    keys = [key for key in decision.definitions if key in texts]
    for key, text in decision.definitions.items():
        alike = [(likeness(text, texts[other]), other) for other in texts if other not in keys]
        if key not in part.definitions["key"] and alike and max(alike)[0] >= REWORDED:
            keys.append(max(alike)[1])
    its_definition = (old == SENSE) & pl.col("key").is_in(keys)
    its_hypernym = pl.col("hypernym").is_in(decision.hypernyms) & (
        pl.col("lemma") == decision.senses[0].lemma
    )
    gloss_left = next((text for key, text in texts.items() if key not in keys), "")
    gloss_moves = (old == SENSE) & pl.col("gloss").is_in([texts[key] for key in keys])
    return replace(
        part,
        senses=part.senses.with_columns(
            gloss=pl.when(gloss_moves).then(pl.lit(gloss_left)).otherwise("gloss")
        ),
        definitions=_move(part.definitions, its_definition, new),
        candidates=_move(part.candidates, its_definition | its_hypernym & (SENSE.fill_null(old) == old), new),
    )
