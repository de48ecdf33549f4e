"""Copy into the file the decisions that only the graph has: those made in Cypher, or by a colleague."""

import json
from typing import Any

from genus.decisions.log import Decision, Log
from genus.errors import GenusError
from genus.graph.connection import Graph
from genus.progress import console


def file_decisions(graph: Graph, log: Log, langs: list[str]) -> None:
    found = unfiled(graph, log, langs)
    for decision in found:
        log.put(decision)
    log.save()
    if found:
        console.print(f"Copied {len(found)} decision(s) from the graph into {log.file.name}.")


def unfiled(graph: Graph, log: Log, langs: list[str]) -> list[Decision]:
    known = [f"decision:{id}" for id in log.decisions]
    return [_decision(**row) for row in graph.read("decisions/unfiled", langs=[*langs, ""], known=known)]


def _decision(
    decision: dict[str, Any], hypernym: dict[str, Any] | None, senses: list[dict[str, Any]]
) -> Decision:
    try:
        if "record" in decision:
            return Decision.parse(json.loads(decision["record"]))
        fields: dict[str, Any] = {
            name: str(decision.get(name, "")) for name in ("verdict", "lang", "by", "at", "note")
        }
        if hypernym and (name := hypernym.pop("name")):
            fields["type"] = name
        elif hypernym:
            fields["hypernym"] = hypernym
        return Decision.parse(fields | {"id": decision["id"].removeprefix("decision:"), "senses": senses})
    except (ValueError, TypeError) as error:
        raise GenusError(
            f"The node {decision['id']} in the graph is not a whole decision ({error}). "
            "Delete it, and make it again with `genus query --write decide`."
        ) from error
