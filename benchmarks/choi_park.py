"""Choi & Park's experiment: which nouns in a definition are hypernyms of its headword?

    python benchmarks/choi_park.py DATA --lang ko [--cache FOLDER]

An example is a noun in a definition, labelled by DATA/LANG/thesaurus.xml.gz, which must have both words.
Definitions with no hypernym in them are left out. Headwords are split 70/30. Their C4.5 is stood in for by
scikit-learn's tree on entropy, and the tag of a function word by the word itself, which tells the tree more.
As in a load, Genus also takes the likeliest noun of each definition; the row before shows it without that.
"""

import argparse
import tempfile
import zlib
from pathlib import Path

import numpy as np
import polars as pl
from sklearn.metrics import f1_score
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import DecisionTreeClassifier

from genus.build.inputs import read_inputs, texts_to_tag
from genus.build.sources import Sources
from genus.extractors import definition_classifier
from genus.extractors.mentions import token_table
from genus.loader.corpus.shard import Tag
from genus.loader.corpus.tagger import open_tagger
from genus.loader.language import load_language
from genus.loader.read import expand_paths
from genus.loader.workers import Workers

FUNCTION = [Tag.ADP, Tag.PART, Tag.DET, Tag.CCONJ, Tag.SCONJ, Tag.AUX, Tag.PRON]


def their_features(
    examples: pl.DataFrame, tokens: pl.DataFrame, postposing: bool, setting: str
) -> pl.DataFrame:
    """A word-phrase is a Korean word and its particles, or a word and the function words before it."""
    function = pl.col("tag").is_in(FUNCTION)
    opens = ~pl.col("glued") if postposing else ~function.shift(fill_value=False)
    tokens = tokens.join(examples, on="definition", how="semi", maintain_order="left").filter(
        pl.col("tag") != Tag.PUNCT
    )
    tokens = tokens.with_columns(
        phrase=((opens | (pl.col("at") == 0)).cum_sum().over("definition") - 1).cast(pl.Int64)
    )
    attached = pl.col("lemma").filter(function)
    phrases = tokens.group_by("definition", "phrase").agg(
        word=(attached.last() if postposing else attached.first()).fill_null("none")
    )
    phrase, last = pl.col("phrase"), pl.col("last")
    places = tokens.select("definition", "phrase", end="at", last=phrase.max().over("definition"))
    found = examples.select("definition", "end").join(
        places, on=["definition", "end"], how="left", maintain_order="left"
    )
    first = phrase - 2 if setting == "A" else pl.min_horizontal(phrase - 2, last - 4).clip(0)
    wanted = [phrase, *(first + step + (first + step >= phrase) for step in range(4))]
    place = (
        pl.when(phrase == last)
        .then(pl.lit("end"))
        .when(phrase == 0)
        .then(pl.lit("start"))
        .otherwise(pl.lit("middle"))
    )
    words = {
        str(number): found.select("definition", phrase=at)
        .join(phrases, on=["definition", "phrase"], how="left", maintain_order="left")["word"]
        .fill_null("don't care")
        for number, at in enumerate(wanted)
    }
    return found.select(place=place).with_columns(**words)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--lang", default="ko")
    parser.add_argument("--cache", type=Path, help="a project's cache/LANG, to reuse its tagger")
    options = parser.parse_args()
    language, folder = load_language(options.lang), options.data / options.lang
    sources = Sources(language, [], expand_paths([folder / "dictionaries"]), [folder / "thesaurus.xml.gz"])
    with tempfile.TemporaryDirectory() as scratch, Workers() as workers:
        cache = options.cache or Path(scratch)
        inputs = read_inputs(sources, cache, workers)
        texts = texts_to_tag(inputs.texts["text"], language).to_list()
        tokens = token_table(open_tagger(language, cache, [], texts, workers, {}).tag(texts))

    mentions = inputs.mentions.with_columns(label=inputs.hierarchy.judge(inputs.mentions, pl.lit(True)))
    noun = pl.col("label").is_not_null() & pl.col("nominal") & pl.col("written")
    chosen = mentions.select(noun & (noun & pl.col("label")).any().over("definition")).to_series().to_numpy()
    examples = mentions.filter(chosen)
    labels = examples["label"].to_numpy()
    teach = np.array([zlib.crc32(lemma.encode()) % 10 < 7 for lemma in examples["lemma"]])
    print(
        f"{teach.sum():,} nouns to learn from, {(~teach).sum():,} to test on, {labels.mean():.0%} hypernyms"
    )

    def report(name: str, answers: np.ndarray) -> None:
        truth = labels[~teach]
        print(f"{name:24} errors {(answers != truth).mean():.3f}  F {f1_score(truth, answers):.3f}")

    for setting in "AB":
        table = their_features(examples, tokens, language.data("definitions").get("genus") == "last", setting)
        features = OneHotEncoder(min_frequency=5).fit_transform(table.to_numpy())
        tree = DecisionTreeClassifier(
            criterion="entropy", min_samples_leaf=10, ccp_alpha=1e-4, random_state=0
        )
        report(
            f"Choi & Park, setting {setting}",
            tree.fit(features[teach], labels[teach]).predict(features[~teach]),
        )
    features = definition_classifier.features(mentions)[chosen]
    chances = definition_classifier.fit(features[teach], labels[teach])(features[~teach])
    chance = pl.col("chance")
    found = examples.filter(~teach).select("definition", chance=chances)
    report("Genus, each noun alone", chances >= 0.5)
    report(
        "Genus",
        found.select((chance >= 0.5) | (chance == chance.max().over("definition"))).to_series().to_numpy(),
    )


if __name__ == "__main__":
    main()
