"""The decisions that the page sends. They carry the name that goes with the sender's key."""

from typing import Any

from flask import Blueprint, abort, g, request

from genus.decisions.options import Options
from genus.graph.names import as_sense, is_sense_name
from genus.graph.results import Outcome, Verdict
from genus.project import Project
from genus.web.reading import Json


def routes(project: Project) -> Blueprint:
    api = Blueprint("deciding", __name__)

    @api.post("/<any(accept, reject, unsure):word>")
    def judge(word: str) -> Json:
        """`instead_of` runs parallel to `senses`."""
        hypernym, senses = _one("hypernym"), _senses()
        replaced = _many("instead_of") or [""] * len(senses)
        if len(replaced) != len(senses):
            abort(400, "Give one `instead_of` for each sense.")
        verdicts = [
            Verdict(
                sense,
                as_sense(hypernym),
                accepted=word == "accept",
                is_type=not is_sense_name(hypernym),
                instead_of=parent,
                unsure=word == "unsure",
            )
            for sense, parent in zip(senses, replaced, strict=True)
        ]
        return _reply(project.decide(verdicts, **_options()))

    @api.post("/merge")
    def merge() -> Json:
        return _reply(project.merge_senses(*_senses(), **_options()))

    @api.post("/order")
    def order() -> Json:
        return _reply(project.order_senses(*_senses(), **_options()))

    @api.post("/split")
    def split() -> Json:
        parts = _many("definitions", int), _many("hypernyms")
        return _reply(project.split_sense(_senses()[0], *parts, _one("gloss", ""), **_options()))

    @api.post("/reword")
    def reword() -> Json:
        return _reply(project.reword_sense(_senses()[0], _one("gloss", ""), **_options()))

    @api.post("/hide")
    def hide() -> Json:
        return _reply(project.hide_sense(_senses()[0], **_options()))

    @api.post("/confirm")
    def confirm() -> Json:
        return _reply(project.confirm(_one("id"), **_options()))

    @api.post("/undo")
    def undo() -> Json:
        """To undo again, as after a lost reply, does nothing."""
        undone = {one.id for one in project.decisions(undone=True) if one.status.startswith("undone")}
        ids = [id for id in _many("ids") if id not in undone]
        return _reply(project.undo(*ids, **_options()) if ids else Outcome([], [], False))

    return api


def _reply(outcome: Outcome) -> Json:
    return {"decisions": outcome.decisions, "changes": outcome.changes}


def _options() -> Options:
    key = _one("key", "") and f"{g.person} {_one('key')}"
    return Options(lang=_one("lang"), by=g.person, note=_one("note", ""), overrule=_many("overrule"), key=key)


def _senses() -> list[str]:
    return [as_sense(name) for name in _many("senses")] or abort(400, "Give senses.")


def _one(name: str, default: str | None = None) -> str:
    value = _body().get(name, default)
    return value if isinstance(value, str) else abort(400, f"Give {name} as text.")


def _many(name: str, kind: type = str) -> list[Any]:
    values = _body().get(name, [])
    if not isinstance(values, list) or not all(isinstance(value, kind) for value in values):
        abort(400, f"Give {name} as a list of {kind.__name__}.")
    return values


def _body() -> Json:
    body = request.get_json()  # refuses any other content type, such as a form's
    return body if isinstance(body, dict) else abort(400, "Send a JSON object.")
