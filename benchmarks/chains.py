"""Draw random chains for a judge, or count the judge's verdicts.

    python benchmarks/chains.py PROJECT SHEET.tsv [--chains 200] [--seed 1] [--commonest 2000]

Chains are drawn from the linked senses of all nouns or of the commonest. They are shown with glosses up to
the nearest type, without confidence or basis. The judge writes right or wrong under `verdict`. Run on an
existing sheet, the script counts them.
"""

import argparse
import random
from pathlib import Path

import polars as pl
from scipy.stats import binomtest

from genus import Project
from genus.build.types.ontology import vague_types
from genus.loader.read import read_ontology

LINKED = """
MATCH (word:Word) WITH word ORDER BY word.frequency DESC, word.id LIMIT $words
MATCH (word)-[:HAS_SENSE]->(s:Sense) WHERE (s)-[:IS_A]->()
RETURN s.lemma + '#' + s.number AS name ORDER BY name
"""
REACH = """
MATCH (s:Sense {marked: false}) WHERE (s)-[:DEFINED_BY]->()
WITH EXISTS { (s)-[:IS_A]->(:Sense) } AS noun,
     EXISTS { (s)-[:IS_A*0..]->(:Sense)-[:IS_A]->(type:SemanticType) WHERE NOT type.name IN $vague } AS typed
RETURN avg(toInteger(typed)), avg(toInteger(noun))
"""
GLOSS = 110  # characters


def draw(project: Project, count: int, seed: int, words: int) -> pl.DataFrame:
    chance, rows = random.Random(seed), []
    for (name,) in chance.sample(project.query(LINKED, {"words": words}).rows, count):
        chain = chance.choice(project.chain(name))
        steps = [f"{step.lemma} ({step.gloss[:GLOSS]})" for step in chain.steps if not step.is_type]
        shown = " → ".join([*steps, f"[{chain.semantic_type or 'no type'}]"])
        rows.append({"sense": name, "gloss": chain.sense.gloss[: 2 * GLOSS], "chain": shown, "verdict": None})
    return pl.DataFrame(rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("project", type=Path)
    parser.add_argument("sheet", type=Path)
    parser.add_argument("--chains", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--commonest", type=int, default=10**9, metavar="WORDS")
    options = parser.parse_args()
    if not options.sheet.exists():
        with Project(options.project) as project:
            draw(project, options.chains, options.seed, options.commonest).write_csv(
                options.sheet, separator="\t"
            )
            ontology = read_ontology(None)
            vague = pl.Series(ontology.types).filter(vague_types(ontology)).to_list()
            [(typed, noun)] = project.query(REACH, {"vague": vague}).rows
        print(f"Unmarked defined senses with a type that is not vague: {typed:.1%}; with a noun: {noun:.1%}")
        return
    verdicts = pl.read_csv(options.sheet, separator="\t", infer_schema=False)["verdict"]
    if not verdicts.is_in(["right", "wrong"]).fill_null(False).all():
        raise SystemExit(f"{options.sheet}: write right or wrong in every row's verdict.")
    test = binomtest(int((verdicts == "right").sum()), len(verdicts))
    print(
        "{:.1%} right (95% interval {:.1%} to {:.1%})".format(
            test.statistic, *test.proportion_ci(method="wilson")
        )
    )


if __name__ == "__main__":
    main()
