"""The lists of links that are worth a person's time."""

from dataclasses import dataclass

from genus.graph.connection import Row
from genus.project import Project


@dataclass(frozen=True)
class Filter:
    type: str | None = None  # only links below this semantic type
    word: str | None = None  # only those with this noun at one end
    max_confidence: float | None = None
    marked: bool = True  # keep obsolete and slang senses


@dataclass(frozen=True)
class Queue:
    links: list[Row]
    left: int  # how many there are in all
    decided: int  # links that pass the filter, and that people have accepted or rejected


def read_queue(project: Project, lang: str, limit: int, only: Filter) -> Queue:
    """Links whose verdicts wait to be confirmed, then the unsettled ones that would move the most nouns."""
    [found] = project.run(
        "decisions/queue",
        lang=lang,
        limit=limit,
        marked=only.marked,
        type=project.semantic_type(only.type, lang).id if only.type else None,
        word=project.senses(only.word, lang)[0].lemma if only.word else None,
        confidence=only.max_confidence,
    )
    is_whole = only == Filter(marked=only.marked)
    waiting = waiting_links(project, lang) if is_whole else []
    listed = {(link["sense"], link["hypernym"]) for link in waiting}
    unsettled = [
        link | {"decision": None, "waiting": ""}
        for link in found["links"]
        if (link["sense"], link["hypernym"]) not in listed
    ]
    links = waiting + unsettled
    return Queue(links[:limit], found["left"] + len(links) - len(found["links"]), found["decided"])


def waiting_links(project: Project, lang: str) -> list[Row]:
    return [link for link in project.run("decisions/waiting", lang=lang) if link["hypernym"]]


def doubts(project: Project, lang: str | None = None) -> list[Row]:
    """The links that someone is unsure of or that are disputed, each with people's `opinions`."""
    links: dict[tuple[str, str], Row] = {}
    for row in project.run("decisions/doubts", lang=project.language(lang)):
        link = links.setdefault((row["sense"], row["hypernym"]), row | {"opinions": []})
        link["opinions"] = row["opinions"] + link["opinions"]
    return [link | {"waiting": "; ".join(link["opinions"])} for link in links.values()]
