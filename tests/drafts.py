"""Small drafts, written out in tests, and a way to compare graphs."""

import hashlib
from collections import Counter

import polars as pl

from genus.build.draft import ANCHORS, CANDIDATES, DEFINITIONS, MEMBERSHIPS, SENSES, WORDS, Draft, Weights

OWN = ["definition_classifier", "definition_vote", "pattern", "asymmetric", "analogy", "inheritance"]
# One algorithm alone gives a confidence equal to its score; a cluster's vote adds 1 to the log-odds.
WEIGHTS = Weights(
    bias=0.0,
    base=dict.fromkeys(OWN, 0.0) | {"distributional": 1.0, "ngram": 1.0},
    slope=dict.fromkeys(OWN, 1.0) | {"distributional": 0.0, "ngram": 0.0},
    floor=0.3,
)


def link(
    source, target, score=0.9, algorithm="definition_classifier", joint=False, definition=0, objection=None
):
    """'crane#2' is the word's second sense in the draft; a bare 'crane' is the word as a whole."""
    return source, target, score, algorithm, joint, definition, objection


def make_draft(
    senses=None, links=(), clusters=(), anchors=None, lang="en", weights=WEIGHTS, frequencies=None
):
    """`senses` gives each lemma its senses: a gloss, or a list of definitions. A gloss that begins with
    "(obsolete)" is marked. Other words get one bare sense. `clusters` are (algorithm, lemmas); `anchors`
    maps senses to types."""
    senses, anchors = dict(senses or {}), anchors or {}
    names = [
        *(name for one in links for name in one[:2]),
        *(name for _, members in clusters for name in members),
    ]
    for name in [*names, *anchors]:
        senses.setdefault(name.partition("#")[0], [[]])
    ids, keys, sense_rows, definition_rows, numbers = {}, {}, [], [], Counter()
    for lemma, entries in senses.items():
        for rank, entry in enumerate(entries, 1):
            texts, name = [entry] if isinstance(entry, str) else entry, f"{lemma}#{rank}"
            ids[name] = len(ids)
            keys[name] = [hashlib.sha1(f"{lemma} {text}".encode()).hexdigest()[:12] for text in texts]
            gloss = texts[0] if texts else ""
            marked = gloss.startswith("(obsolete)")
            sense_rows.append((ids[name], lemma, rank, gloss, ["obsolete"] * marked, marked, keys[name]))
            for key, text in zip(keys[name], texts, strict=True):
                numbers[lemma] += 1
                definition_rows.append((ids[name], key, "words.tsv", numbers[lemma], text, [], "", ""))
    candidates = [
        (
            source.partition("#")[0],
            target.partition("#")[0],
            algorithm,
            score,
            "words.tsv",
            f"{source} is a {target}",
            ids.get(source),
            ids.get(target),
            (keys.get(source) or [None])[definition],
            joint,
            objection,
        )
        for source, target, score, algorithm, joint, definition, objection in links
    ]
    members = [
        (algorithm, place, lemma) for place, (algorithm, lemmas) in enumerate(clusters) for lemma in lemmas
    ]
    tables = [
        ([(lemma, (frequencies or {}).get(lemma, 1)) for lemma in senses], WORDS),
        (sense_rows, SENSES),
        (definition_rows, DEFINITIONS),
        (candidates, CANDIDATES),
        (members, MEMBERSHIPS),
        ([(ids[name if "#" in name else f"{name}#1"], type) for name, type in anchors.items()], ANCHORS),
    ]
    return Draft(lang, *(pl.DataFrame(rows, schema, orient="row") for rows, schema in tables), weights)


def links_of(project, lang="en"):
    """{(sense, hypernym): properties}, for every published link of a sense."""
    table = project.query(
        "MATCH (s:Genus:Sense {lang: $lang})-[link:IS_A]->(t) "
        "RETURN s.lemma + '#' + s.number, coalesce(t.lemma + '#' + t.number, t.name), link",
        {"lang": lang},
    )
    return {(sense, hypernym): properties for sense, hypernym, properties in table.rows}


def contents(project):
    """Every node and edge but the bookkeeping, with each sense known by its content and not its number."""
    nodes = project.query("MATCH (n:Genus&!(Taxonomy|Refresh|Graph|Lock|Decision)) RETURN n, labels(n)").rows
    edges = project.query("MATCH (a:Genus)-[r]->(b) RETURN a.id, type(r), r, b.id").rows
    names = {node["id"]: f"{node['lemma']}/{node['rank']}" for node, labels in nodes if "Sense" in labels}

    def plain(value):
        if isinstance(value, dict):
            return {
                key: plain(item) for key, item in value.items() if not (key == "number" and "rank" in value)
            }
        return [plain(item) for item in value] if isinstance(value, list) else names.get(value, value)

    return sorted(repr(plain(row)) for row in [*([node, sorted(labels)] for node, labels in nodes), *edges])
