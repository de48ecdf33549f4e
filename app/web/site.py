"""The web page and the JSON that it asks for."""

import mimetypes
from functools import partial
from typing import Any

from flask import Flask
from werkzeug.exceptions import HTTPException

from genus.decisions.conflicts import Conflict
from genus.errors import GenusError
from genus.graph.lookup import UnknownWord
from genus.project import Project
from genus.web import deciding, guards, reading, reviewing
from genus.workbench.team import Team


def create_site(project: Project) -> Flask:
    mimetypes.add_type("text/javascript", ".js")  # Windows may call it plain text
    site = Flask(__name__)
    site.config["MAX_CONTENT_LENGTH"] = 1024 * 1024
    site.before_request(partial(guards.refuse_strangers, Team(project.path)))
    site.after_request(guards.add_headers)
    site.add_url_rule("/", "page", lambda: site.send_static_file("index.html"))
    for part in reading, reviewing, deciding:
        site.register_blueprint(part.routes(project), url_prefix="/api")
    for kind in (GenusError, HTTPException):
        site.register_error_handler(kind, _report)
    return site


def _report(error: Exception) -> tuple[dict[str, Any], int]:
    if isinstance(error, HTTPException):
        return {"error": error.description}, error.code or 500
    if isinstance(error, UnknownWord):
        return {"error": str(error), "suggestions": error.suggestions}, 404
    if isinstance(error, Conflict):
        return {"error": str(error), "conflicts": error.decisions}, 409
    return {"error": str(error)}, 409
