"""Score each extractor alone, and the ensemble without it, through the real consensus.

    python benchmarks/extractors.py BENCH PROJECT

PROJECT holds a loaded language; it is only read. Every variant is published in a scratch project, cut down to
the gold words and their clusters' members. The weights are not fitted again. "Undefined" is the same trial
with the gold words' definitions taken away, as for a noun that only the corpus has.
"""

import argparse
import tempfile
from dataclasses import replace
from pathlib import Path

import polars as pl
from scoring import scorer

from genus import Project
from genus.build.draft import Draft, Weights
from genus.exports.export import export
from genus.server import private_server

FROM_DEFINITIONS = ["definition_classifier", "definition_vote", "inheritance"]


def around(draft: Draft, gold: set[str]) -> Draft:
    in_gold = pl.col("lemma").is_in(gold)
    memberships = draft.memberships.filter(in_gold.any().over("algorithm", "cluster"))
    voters = pl.col("lemma").is_in(memberships["lemma"].implode()) & (pl.col("score") >= 0.3)
    candidates = draft.candidates.filter(in_gold | voters).with_columns(evidence=pl.lit(""))
    kept = pl.col("lemma").is_in({*candidates["lemma"], *candidates["hypernym"], *memberships["lemma"]})
    used = pl.col("sense").is_in(
        {*candidates["sense"].drop_nulls(), *candidates["target_sense"].drop_nulls()}
    )
    senses = draft.senses.filter(kept & (used | (pl.col("rank") == 1)))
    return replace(
        draft,
        words=draft.words.filter(kept),
        senses=senses,
        definitions=draft.definitions.clear(),
        candidates=candidates,
        memberships=memberships,
        anchors=draft.anchors.clear(),
    )


def undefined(draft: Draft, gold: set[str], keep: str = "") -> Draft:
    """Evidence about a whole word then reaches its main sense."""
    in_gold, algorithm = pl.col("lemma").is_in(gold), pl.col("algorithm")
    keys = pl.when(in_gold & (pl.col("rank") == 1)).then([]).otherwise("keys")
    candidates = draft.candidates.filter(~(in_gold & algorithm.is_in(FROM_DEFINITIONS)) | (algorithm == keep))
    return replace(draft, senses=draft.senses.with_columns(keys=keys), candidates=candidates)


def without(draft: Draft, name: str) -> Draft:
    others = pl.col("algorithm") != name
    return replace(
        draft, candidates=draft.candidates.filter(others), memberships=draft.memberships.filter(others)
    )


def alone(draft: Draft, gold: set[str], name: str) -> Draft:
    return replace(undefined(draft, gold, keep=name), weights=Weights(-9.0, {name: 9.0}, {name: 1.0}, 0.005))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("bench", type=Path)
    parser.add_argument("project", type=Path)
    options = parser.parse_args()
    with Project(options.project) as loaded:
        whole = loaded.draft()
    score, gold_file = scorer(options.bench), options.bench / "gold" / f"{whole.lang}.tsv.gz"
    gold = {row["word"] for row in score.read(gold_file)}
    draft = around(whole, gold)

    with tempfile.TemporaryDirectory() as folder, Project(folder) as project:

        def figures(variant: Draft) -> str:
            project.load_draft(variant)
            export(project, "tsv", Path(folder, "links.tsv"))
            found = score.score(gold_file, Path(folder, "links.tsv"))
            return f"{found['link@50']:.3f} {found['link@80']:.3f} {found['answered']:.2f}"

        try:
            print(
                "link@50, link@80 and the share answered: alone | ensemble without it | the same, undefined"
            )
            print(f"{'all':22} {'':16} | {figures(draft)} | {figures(undefined(draft, gold))}", flush=True)
            for name in draft.weights.base:
                rest = without(draft, name)
                bare = "" if name in FROM_DEFINITIONS else figures(undefined(rest, gold))
                print(f"{name:22} {figures(alone(draft, gold, name))} | {figures(rest)} | {bare}", flush=True)
        finally:
            project.close()
            private_server(Path(folder)).stop()


if __name__ == "__main__":
    main()
