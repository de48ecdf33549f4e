"""What the page asks in order to show the taxonomy."""

from dataclasses import asdict
from typing import Any

from flask import Blueprint, g, request

from genus.graph.lookup import UnknownWord
from genus.graph.names import as_sense, tidy
from genus.project import Project
from genus.web.completion import Completer
from genus.web.latest import Latest

Json = dict[str, Any]
MOST_HYPONYMS = 10**6


def asked_language(project: Project) -> str:
    return project.language(request.args.get("lang"))


def wants_marked() -> bool:
    return request.args.get("marked") != "false"


def routes(project: Project) -> Blueprint:
    api = Blueprint("reading", __name__)

    def make_completer(lang: str) -> Completer:
        words = project.run("web/names", lang=lang)[0]
        types = (type.name for type in project.semantic_types(lang))
        return Completer(zip(words["lemmas"], words["frequencies"], strict=True), types)

    completers = Latest(lambda lang: project.run("web/state", lang=lang)[0]["published"], make_completer)

    @api.get("/session")
    def session() -> Json:
        return {"person": g.person, "languages": project.languages()}

    @api.get("/complete")
    def complete() -> list[Json]:
        entries = completers.get(asked_language(project)).complete(request.args["text"])
        return [{"name": entry.name, "is_type": entry.is_type} for entry in entries]

    @api.get("/find")
    def find() -> Json:
        """What typed text names, forgiving case, a plural and, as a last resort, accents."""
        text, lang = tidy(request.args["text"]), asked_language(project)
        try:
            first, *_ = project.nouns_or_types(text, lang)
        except UnknownWord:
            if not (alike := completers.get(lang).spelt_like(text)):
                raise
            return {"name": alike[0].name, "is_type": alike[0].is_type}
        lemma = getattr(first, "lemma", None)
        names_a_sense = lemma is not None and text.count("#") > lemma.count("#")
        return {"name": first.name if names_a_sense or not lemma else lemma, "is_type": lemma is None}

    @api.get("/types")
    def types() -> list[Any]:
        return project.semantic_types(asked_language(project))

    @api.get("/noun")
    def noun() -> Json:
        """All the senses of the word that is named, or whose sense is."""
        lang = asked_language(project)
        lemma = project.senses(request.args["name"], lang)[0].lemma
        chains = [
            {
                "sense": chain.sense.name,
                "omitted": chain.omitted,
                "steps": [{"name": step.name, **step._asdict()} for step in chain.steps],
            }
            for chain in project.chain(lemma, lang)
        ]
        return {"lemma": lemma, "chains": chains, **asdict(project.explain(lemma, lang))}

    @api.get("/hyponyms")
    def hyponyms() -> Json:
        """Always from the start of the list, so that nothing is skipped when it has changed meanwhile."""
        limit = min(max(request.args.get("limit", 100, type=int), 1), MOST_HYPONYMS)
        found = project.hyponyms(
            as_sense(request.args["name"]),
            asked_language(project),
            limit=limit + 1,
            marked=wants_marked(),
            through_types=request.args.get("through_types") != "false",
        )
        return {"hyponyms": found[:limit], "more": len(found) > limit}

    return api
