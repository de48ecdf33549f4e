"""Train the models that Genus ships, on the English thesaurus, dictionaries and corpus.

    python -m training.train DATA/en WORK

Each step keeps its result in WORK and is skipped if that is there, so delete what you want made again.
"""

import argparse
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import polars as pl
from threadpoolctl import threadpool_limits

from genus.build.descriptions import Descriptions
from genus.build.genus import find_genus
from genus.build.inputs import Inputs, read_inputs
from genus.build.reading import genus_rows, list_descriptions, stand_ins
from genus.build.senses.likeness import Likeness
from genus.build.sources import Sources
from genus.build.stages import gather_evidence, weigh_evidence
from genus.extractors.counting import count_corpus
from genus.extractors.registry import EXTRACTORS
from genus.loader.language import load_language
from genus.loader.read import expand_paths, read_thesaurus
from genus.loader.records import Thesaurus
from genus.loader.workers import Workers
from genus.models.encoder import Encoder
from genus.models.pretrained import ENCODERS
from genus.models.shipped import FOLDER, Models
from genus.progress import console, stage
from training.answers import Answers
from training.learner import SIZES, Learner, kept_examples
from training.matching import matched_glosses, same_sense_examples
from training.network import train_network
from training.scenarios import (
    SCENARIOS,
    TO_MATCH,
    Scenario,
    inputs_for,
    lot,
    usual_definitions,
    with_some_words,
)
from training.trees import fit_trees

EPOCHS, FIRST_EPOCHS = 10, 4
DICTIONARY_SHARE = {"english": 64, "multilingual": 20}  # as in Scenario.dictionaries
PROPOSING = {name: extract for name, extract in EXTRACTORS.items() if name not in ("distributional", "ngram")}


class Training:
    def __init__(self, full: Inputs, thesaurus: Thesaurus, work: Path) -> None:
        self.full, self.thesaurus, self.work = full, thesaurus, work
        self.descriptions = list_descriptions(full, find_genus(full))

    def encoder(self, name: str) -> Encoder:
        return Encoder(name, self.work / "vectors")

    def texts(self, encoder: str) -> pl.DataFrame:
        """What a network learns from, with each definition's `key` and each text's `source`."""
        full, table = self.full, self.descriptions
        wanted = usual_definitions(full, DICTIONARY_SHARE[encoder]).select("key", "source", row="definition")
        table = table.join(wanted, on="row", how="left", maintain_order="left")
        unglossed = stand_ins(with_some_words(self.thesaurus, range(100), glossed=False))
        described = table.filter(pl.any_horizontal(pl.col("key", "synset", "type").is_not_null()))
        described = pl.concat([described, unglossed.with_columns(stand_in=True)], how="diagonal")
        single = full.hierarchy.members.filter(pl.len().over("lemma") == 1).select("lemma", "synset")
        words = (
            pl.concat([single["lemma"], described["genus"].drop_nulls()]).unique().sort().to_frame("lemma")
        )
        words = words.join(single, on="lemma", how="left", maintain_order="left").with_columns(
            text=pl.lit(""), alone=True
        )
        found = pl.concat([described, words], how="diagonal").drop("row").with_row_index("row")
        return found.with_columns(pl.col("alone", "stand_in").fill_null(False))

    def network(
        self, encoder: str, file: Path, matches: pl.DataFrame | None, withhold: bool, epochs: int
    ) -> None:
        table = self.texts(encoder)
        states = self.encoder(encoder).encode(table["lemma"], table["text"])
        table = table.with_columns(of="synset")
        if matches is not None:
            matched = matches.filter("same").unique("key", keep="first").select("key", matched="synset")
            table = table.join(matched, on="key", how="left", maintain_order="left")
            table = table.with_columns(of=pl.coalesce("synset", "matched"))
        if withhold:
            members = self.full.hierarchy.members
            lots = lot(members["lemma"])
            taught = members.filter(lots >= TO_MATCH.stop).join(
                members.filter(lots.is_in(TO_MATCH)), on="synset", how="anti"
            )
            known = pl.col("of").is_in(taught["synset"].implode()) & (lot(table["lemma"]) >= TO_MATCH.stop)
            known |= (
                pl.col("of").is_in(taught["synset"].implode()) & pl.col("key").is_null() & ~pl.col("alone")
            )
            table = table.with_columns(of=pl.when(known).then("of"))
        # Stand-ins and words alone teach less than definitions do, so only some of them are examples.
        drawn = ~(pl.col("stand_in") | pl.col("alone")) | (lot(table["lemma"], "taught") < 35)
        table = table.with_columns(taught=drawn & (pl.col("of").is_not_null() | pl.col("type").is_not_null()))
        train_network(table, states, self.full.hierarchy, self.full.ontology, epochs).save(file)

    def likeness(self, models: Models) -> tuple[pl.DataFrame, Likeness]:
        table = self.texts(models.encoder)
        states = self.encoder(models.encoder).encode(table["lemma"], table["text"])
        readings = models.network.read(states, states, genus_rows(table))
        glosses = table.filter(~pl.col("alone"), ~pl.col("stand_in")).select("row", "synset")
        glosses = glosses.join(self.full.hierarchy.members.select("synset", "lemma", "source"), on="synset")
        texts = pl.concat(
            [table.drop_nulls("key").select("row", "lemma", "source", "key"), glosses], how="diagonal"
        )
        return texts, Likeness(self.full, Descriptions(table, readings))

    def matches(self, folder: Path) -> pl.DataFrame:
        """Match the dictionaries to the thesaurus, with a first network that has seen only glosses."""
        folder.mkdir(exist_ok=True)
        self.network("english", folder / "network-english.npz", None, withhold=False, epochs=FIRST_EPOCHS)
        models = Models("english", folder)
        texts, likeness = self.likeness(models)
        same_sense = fit_trees(same_sense_examples(texts, likeness), trees=100, depth=4)
        definitions = texts.drop_nulls("key").drop("synset").join(self.full.definitions, on=["key", "source"])
        pairs = definitions.join(texts.drop_nulls("synset"), on="lemma").sort("definition", "synset")
        chances = same_sense.chances(likeness.of(pairs["row"], pairs["row_right"]))
        return matched_glosses(self.full, pairs.select("definition", "synset", chance=chances))

    def load(self, scenario: Scenario, answers: Answers, networks: Path, folder: Path) -> None:
        """Load a scenario with networks that never saw its withheld words. Its examples go to `folder`."""
        console.print(str(scenario))
        with Workers(None) as workers:
            no_corpus = count_corpus([], self.full.language, [], workers, self.work / "no corpus")
        inputs = inputs_for(scenario, self.full, self.thesaurus, no_corpus)
        learner = Learner(scenario.encoder, networks, inputs, answers, folder.parent)
        with threadpool_limits(1, "blas"):
            learner.evidence = gather_evidence(inputs, self.encoder(scenario.encoder), learner, PROPOSING)
            weigh_evidence(learner.evidence, learner)
        folder.mkdir(parents=True)
        for model, examples in learner.examples.items():
            examples.write_parquet(folder / f"{model}.parquet")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    options = parser.parse_args()
    data, work, language = options.data, options.work, load_language("en")
    files = (expand_paths([data / name]) for name in ("corpus", "dictionaries", "thesaurus.xml.gz"))
    sources = Sources(language, *files)
    with Workers(None) as workers:
        full = read_inputs(sources, work / "cache", workers)
    training = Training(full, read_thesaurus(sources.thesauri[0], language), work)

    if not (matches_file := work / "matches.parquet").exists():
        training.matches(work / "first").write_parquet(matches_file)
    matches = pl.read_parquet(matches_file)

    (withheld := work / "withheld").mkdir(exist_ok=True)
    for encoder in ENCODERS:
        if not (file := withheld / f"network-{encoder}.npz").exists():
            training.network(encoder, file, matches, withhold=True, epochs=EPOCHS)

    answers, examples = Answers(full, matches), work / "examples"
    for number, scenario in enumerate(SCENARIOS):
        if not (examples / str(number)).exists():
            training.load(scenario, answers, withheld, examples / str(number))

    def fit(model: str) -> None:
        with stage(f"Fitting the trees for {model}"):
            fit_trees(pl.concat(kept_examples(examples, model)), *SIZES[model]).save(FOLDER / f"{model}.npz")

    with ThreadPoolExecutor(os.cpu_count()) as threads:
        list(threads.map(fit, SIZES))

    for encoder in ENCODERS:
        if not (file := work / f"network-{encoder}.npz").exists():
            training.network(encoder, file, matches, withhold=False, epochs=EPOCHS)
        shutil.copy(file, FOLDER)


if __name__ == "__main__":
    main()
