"""The web page and the JSON that it asks for."""

import mimetypes
import re
from dataclasses import asdict
from functools import partial
from typing import Any

from flask import Blueprint, Flask, abort, request
from werkzeug.exceptions import HTTPException

from genus.errors import GenusError
from genus.graph.lookup import UnknownWord
from genus.graph.names import as_sense
from genus.graph.results import Verdict
from genus.project import Project
from genus.web import guards
from genus.web.completion import Completer
from genus.web.latest import Latest
from genus.workbench.review import queue

PAGE = 100  # hyponyms
QUEUE = 200
Json = dict[str, Any]


def create_site(project: Project) -> Flask:
    mimetypes.add_type("text/javascript", ".js")  # Windows may call it plain text
    site = Flask(__name__)
    site.config["MAX_CONTENT_LENGTH"] = 64 * 1024
    site.before_request(guards.refuse_strangers)
    site.after_request(guards.add_headers)
    site.add_url_rule("/", "page", lambda: site.send_static_file("index.html"))
    site.register_blueprint(_reading(project), url_prefix="/api")
    site.register_blueprint(_deciding(project), url_prefix="/api")
    for kind in (GenusError, HTTPException):
        site.register_error_handler(kind, _report)
    return site


def _reading(project: Project) -> Blueprint:
    api = Blueprint("reading", __name__)

    def state(lang: str) -> Json:
        return project.run("web/state", lang=lang)[0]

    def completer(lang: str) -> Completer:
        words = project.run("web/names", lang=lang)[0]
        types = (type.name for type in project.semantic_types(lang))
        return Completer(zip(words["lemmas"], words["frequencies"], strict=True), types)

    completers = Latest(lambda lang: state(lang)["published"], completer)
    queues = {
        marked: Latest(state, partial(queue, project, limit=QUEUE, marked=marked)) for marked in (True, False)
    }

    def lang() -> str:
        return project.language(request.args.get("lang"))

    @api.get("/languages")
    def languages() -> list[str]:
        return project.languages()

    @api.get("/complete")
    def complete() -> list[Json]:
        entries = completers.get(lang()).complete(request.args["text"])
        return [{"name": entry.name, "is_type": entry.is_type} for entry in entries]

    @api.get("/tops")
    def tops() -> list[str]:
        return [type.name for type in project.semantic_types(lang()) if not type.parents]

    @api.get("/chains")
    def chains() -> list[Json]:
        return [
            {
                "sense": chain.sense,
                "omitted": chain.omitted,
                "steps": [{"name": step.name, **step._asdict()} for step in chain.steps],
            }
            for chain in project.chain(request.args["name"], lang=lang())
        ]

    @api.get("/explain")
    def explain() -> Json:
        return asdict(project.explain(request.args["name"], lang=lang()))

    @api.get("/hyponyms")
    def hyponyms() -> Json:
        start = min(max(request.args.get("start", 0, type=int), 0), 10**7)
        marked = request.args.get("marked") != "false"
        found = project.hyponyms(request.args["name"], lang=lang(), marked=marked, limit=start + PAGE + 1)
        return {"hyponyms": found[start : start + PAGE], "more": len(found) > start + PAGE}

    @api.get("/queue")
    def review_queue() -> list[Any]:
        return queues[request.args.get("marked") != "false"].get(lang())

    return api


def _deciding(project: Project) -> Blueprint:
    api = Blueprint("deciding", __name__)

    @api.post("/<any(accept, reject):verdict>")
    def decide(verdict: str) -> Json:
        body = _body("lang", "sense", "hypernym")
        is_type = not re.search(r"#\d+$", body["hypernym"])
        made = Verdict(
            as_sense(body["sense"]),
            as_sense(body["hypernym"]),
            verdict == "accept",
            is_type,
            also="also" in body,
        )
        outcome = project.decide([made], lang=body["lang"], by=body.get("by"), note=body.get("note", ""))
        return {"decisions": [decision.id for decision in outcome.decisions]}

    @api.post("/undo")
    def undo() -> Json:
        body = _body("id")
        project.undo(body["id"], by=body.get("by"))
        return {}

    return api


def _body(*required: str) -> dict[str, str]:
    body = request.get_json()  # refuses any other content type, such as a form's
    if not isinstance(body, dict) or not all(isinstance(value, str) for value in body.values()):
        abort(400, "Send a JSON object of texts.")
    if missing := [name for name in required if not body.get(name)]:
        abort(400, f"Give {' and '.join(missing)}.")
    return body


def _report(error: Exception) -> tuple[Json, int]:
    if isinstance(error, HTTPException):
        return {"error": error.description}, error.code or 500
    if isinstance(error, UnknownWord):
        return {"error": str(error), "suggestions": error.suggestions}, 404
    return {"error": str(error)}, 409
