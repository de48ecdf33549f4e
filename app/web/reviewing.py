"""The page's lists: each person's share of the queue, the doubts, and the history."""

from flask import Blueprint, g, request

from genus.decisions.people import same_person
from genus.graph.connection import Row
from genus.project import Project
from genus.web.latest import Latest
from genus.web.reading import Json, asked_language, wants_marked
from genus.workbench.queues import Filter, Queue, doubts, read_queue, waiting_links
from genus.workbench.team import Team

QUEUE = 1000  # links worked out at once, for the whole team
SHARE = 10  # links that a person holds at a time
SHARE_SECONDS = 30 * 60
PATIENCE = 20


def routes(project: Project) -> Blueprint:
    api = Blueprint("reviewing", __name__)
    team = Team(project.path)
    queues: Latest[tuple[str, Filter], Queue] = Latest(
        lambda key: project.run("web/state", lang=key[0]),
        lambda key: read_queue(project, key[0], QUEUE, key[1]),
        PATIENCE,
    )

    def still_open(lang: str, links: list[Row]) -> list[Row]:
        """The queue may be some decisions old."""
        unsettled = project.run("web/unsettled", lang=lang, senses=[link["sense"] for link in links])
        pairs = {(link["sense"], link["hypernym"]) for link in unsettled + waiting_links(project, lang)}
        return [link for link in links if (link["sense"], link["hypernym"]) in pairs]

    @api.get("/queue")
    def queue() -> Json:
        lang, asked = asked_language(project), request.args
        only = Filter(
            asked.get("type") or None,
            asked.get("word") or None,
            asked.get("confidence", type=float),
            wants_marked(),
        )
        for exact in False, True:
            found = queues.get((lang, only), exact)
            links = still_open(lang, found.links)
            limit = max(asked.get("limit", SHARE, type=int), 1)
            if share := team.share_out(lang, g.person, links, limit, "page", SHARE_SECONDS):
                break
        settled = len(found.links) - len(links)
        return {"links": share, "left": found.left - settled, "decided": found.decided + settled}

    @api.get("/doubts")
    def doubted() -> Json:
        links = doubts(project, asked_language(project))
        return {"links": links, "left": len(links)}

    @api.get("/history")
    def history() -> Json:
        """The latest first."""
        asked = request.args
        made = project.decisions(asked_language(project), undone=True)[::-1]
        listed = [
            one
            for one in made
            if same_person(one.by, asked.get("by") or one.by)
            and asked.get("since", "") <= one.at < (asked.get("before") or "9")
            and asked.get("text", "").casefold() in f"{one.summary} {one.note}".casefold()
        ]
        return {
            "decisions": listed[: asked.get("limit", 100, type=int)],
            "total": len(listed),
            "people": sorted({one.by for one in made}),
        }

    return api
