"""What a table shows for a noun that names a type."""

import csv

from drafts import link
from showcase import publish

from genus.exports.export import export


def test_an_anchor_shows_its_best_candidate_that_the_ontology_puts_above_it(project_dir, tmp_path):
    proposed = [
        link("liquor#1", "brandy", 0.9),  # below it
        link("liquor#1", "machine", 0.8),  # of another type
        link("liquor#1", "coffee", 0.6),
        link("liquor#1", "drink", 0.4, "inheritance"),
        link("drink#1", "beverage", 0.7),
        link("beverage#1", "drink", 0.7),
    ]

    def shown(word):
        export(project, "tsv", tmp_path / "out.tsv")
        rows = csv.DictReader((tmp_path / "out.tsv").read_text(encoding="utf-8").splitlines(), delimiter="\t")
        return [
            (row["hypernym"], row["confidence"], row["algorithms"]) for row in rows if row["word"] == word
        ]

    with publish(project_dir, more_links=proposed) as project:
        assert shown("liquor") == [("coffee", "0.6", "definition_classifier")]
        assert (shown("drink")[0][0], shown("beverage")[0][0]) == ("beverage", "")
        project.reject("liquor", "coffee")
        assert shown("liquor") == [("drink", "0.4", "inheritance")]
