"""Copy into the file the decisions that were made in Cypher, or all of the graph's if the file is lost."""

import json
from collections.abc import Callable
from functools import cache, partial
from typing import Any

from genus.decisions.log import Decision, Log
from genus.decisions.sense_file import SenseFile
from genus.errors import GenusError
from genus.graph.connection import Graph
from genus.progress import console


def file_decisions(graph: Graph, log: Log, langs: list[str], project: str) -> None:
    found = _offered(graph, log, langs, project)
    new = [decision for decision in found if decision.id not in log.decisions]
    for decision in new:
        log.put(decision)
    log.save()
    if found:
        graph.write("decisions/mark_filed", ids=[decision.id for decision in found])
    if new:
        console.print(f"Copied {len(new)} decision(s) from the graph into {log.file.name}.")


def unfiled(graph: Graph, log: Log, langs: list[str], project: str) -> list[Decision]:
    return [decision for decision in _offered(graph, log, langs, project) if decision.id not in log.decisions]


def _offered(graph: Graph, log: Log, langs: list[str], project: str) -> list[Decision]:
    rows = graph.read("decisions/unfiled", langs=[*langs, ""], project=project, all=not log.file.exists())
    sense_file = cache(partial(SenseFile, log.file.parent))
    return [_decision(log, sense_file, **row) for row in rows]


def _decision(
    log: Log,
    sense_file: Callable[[str], SenseFile],
    decision: dict[str, Any],
    hypernym: dict[str, Any] | None,
    senses: list[dict[str, Any]],
) -> Decision:
    def with_keys(sense: dict[str, Any]) -> dict[str, Any]:
        lang, lemma = decision["lang"], sense["lemma"]
        keys = sense_file(lang).keys_of(lemma, sense["number"]) or []
        return sense | {"keys": keys, "gloss": log.source_gloss(lang, lemma, sense["gloss"])}

    try:
        if "record" in decision:
            return Decision.parse(json.loads(decision["record"]))
        fields: dict[str, Any] = {
            name: str(decision.get(name, "")) for name in ("verdict", "lang", "by", "at", "note")
        }
        if hypernym and (name := hypernym.pop("name")):
            fields["type"] = name
        elif hypernym:
            fields["hypernym"] = with_keys(hypernym)
        fields |= {"id": decision["id"].removeprefix("decision:"), "senses": list(map(with_keys, senses))}
        fields["also"] = bool(decision.get("also"))
        fields["kept"] = list(decision.get("kept_names", []))
        return Decision.parse(fields)
    except (ValueError, TypeError) as error:
        raise GenusError(
            f"The node {decision['id']} in the graph is not a whole decision ({error}). "
            "Delete it, and make it again with `genus query --write decide`."
        ) from error
