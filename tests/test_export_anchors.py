"""What a table shows for a noun that names a type."""

import csv

from drafts import link
from showcase import publish

from genus.exports.export import export


def test_an_anchor_shows_the_noun_that_was_published_with_its_link(project_dir, tmp_path):
    proposed = [
        link("liquor#1", "coffee", 0.6),
        link("liquor#1", "brandy", 0.5),  # below it
        link("drink#1", "machine", 0.8),  # of another type
    ]

    def shown(word):
        export(project, "tsv", tmp_path / "out.tsv")
        rows = csv.DictReader((tmp_path / "out.tsv").read_text(encoding="utf-8").splitlines(), delimiter="\t")
        return [(row["hypernym"], row["confidence"]) for row in rows if row["word"] == word]

    with publish(project_dir, more_links=proposed) as project:
        assert shown("liquor") == [("coffee", "0.6")] and shown("drink")[0][0] != "machine"
        project.query(
            "MATCH ()-[edge:CANDIDATE_IS_A]->() SET edge.score = 0.99", write=True
        )  # as a killed refresh may
        assert shown("liquor") == [("coffee", "0.6")]
        project.reject("liquor", "coffee")
        assert shown("liquor")[0][0] in ("drink", "beverage")
