"""How often a hypernym is true of the other words that are spelt, or defined, in the same way."""

from itertools import chain, product

import numpy as np
import polars as pl
from joblib import Parallel, delayed

from genus.build.senses import Inventory
from genus.build.thesaurus import LARGE_THESAURUS
from genus.extractors.algebra import Dense, Matrix, cells, matrix, numbered
from genus.extractors.learning import folds_of
from genus.extractors.ranker import THESAURUS

FOLDS = 12  # a word's own fold is left out; leaving out the word alone would give its answer away
OPENING = 8  # tokens of a definition
LEAST_GUESS = 0.3
SHORT_WORDS = 4  # characters on average: such a script writes a syllable with each


def precedents(
    pool: pl.DataFrame, inventory: Inventory, tokens: pl.DataFrame, stated: pl.DataFrame, guessed: Matrix
) -> pl.DataFrame:
    """For each kind of trait: the share of the words with it that lie under the hypernym, by the thesaurus
    and, unless that is large, by the `guessed` ancestors (senses by concepts)."""
    senses, links = inventory.senses, inventory.hierarchy.word_ancestors
    words, word = senses["lemma"].unique().sort(), numbered(senses["lemma"]).to_numpy()
    size, folds, teachers = len(words), folds_of(words, FOLDS), {}
    if len(links):
        above = matrix(
            words.search_sorted(links["lemma"]), words.search_sorted(links["hypernym"]), 1, (size, size)
        )
        teachers[THESAURUS] = above, np.flatnonzero(pool["thesaurus_size"].is_not_null())
    if links["lemma"].n_unique() < LARGE_THESAURUS:
        below, concept = (guessed >= LEAST_GUESS).nonzero()
        above = matrix(word[below], word[concept], 1, (size, size)).sign()
        teachers["guessed_"] = above, np.arange(len(pool))

    def columns(name: str, traits: pl.DataFrame, teacher: str) -> list[pl.Series]:
        above, asked = teachers[teacher]
        own, target = (pool[end].to_numpy()[asked] for end in ("sense", "target_sense"))
        unknown = pl.repeat(np.nan, len(pool), dtype=pl.Float32, eager=True)
        found = _shares(traits.drop_nulls(), word, folds, above, own, word[target])
        return [unknown.alias(f"{teacher}{name}_{kind}").scatter(asked, found[kind]) for kind in found]

    jobs = product(_traits(inventory, tokens, stated).items(), teachers)
    found = Parallel(-1, prefer="threads")(delayed(columns)(*traits, teacher) for traits, teacher in jobs)
    return pl.DataFrame(list(chain.from_iterable(found)))


def _traits(inventory: Inventory, tokens: pl.DataFrame, stated: pl.DataFrame) -> dict[str, pl.DataFrame]:
    """Tables of `sense` and `trait`."""
    senses, lemma, words = inventory.senses, pl.col("lemma"), inventory.vectors.tocoo()
    short, long = (1, 2) if senses.select(lemma.str.len_chars().mean()).item() < SHORT_WORDS else (3, 5)
    spellings = {
        "ending": lemma.str.tail(short),
        "long_ending": lemma.str.tail(long),
        "beginning": lemma.str.head(long),
        "first_word": lemma.str.extract(r"^(\S+) "),
        "last_word": lemma.str.extract(r" (\S+)$"),
    }
    pairs = tokens.select("definition", "at", trait=lemma.hash(0) ^ lemma.shift().hash(1))
    pairs = pairs.filter(pl.col("at").is_between(1, OPENING))
    genus = stated.filter(pl.col("genus") == pl.col("genus").max().over("sense"))
    return {
        "genus": genus.select("sense", trait="hypernym"),
        "words": pl.DataFrame({"sense": words.row, "trait": words.col}),
        "phrases": pairs.select("trait", sense=inventory.sense_of_definition.gather(pairs["definition"])),
    } | {name: senses.select("sense", trait=trait) for name, trait in spellings.items()}


def _shares(
    traits: pl.DataFrame,
    word: np.ndarray,
    folds: np.ndarray,
    above: Matrix,
    senses: np.ndarray,
    hypernyms: np.ndarray,
) -> dict[str, Dense]:
    """For each sense and hypernym: the mean share of its traits and, where they are several, the best."""
    trait, owner = numbered(traits["trait"]).to_numpy().astype(np.int32), traits["sense"].to_numpy()
    width, teaches = int(trait.max(initial=0)) + 1, above.getnnz(axis=1)[word[owner]] > 0
    teachers = word[owner[teaches]]

    def tally(rows: np.ndarray, height: int) -> tuple[Matrix, np.ndarray]:
        members = Matrix(matrix(rows, teachers, 1, (height, above.shape[0])) > 0, dtype=np.float32)
        return Matrix(members @ above), members.getnnz(axis=1)

    under, users = tally(trait[teaches], width)
    own_under, own_users = tally(trait[teaches] * FOLDS + folds[teachers], width * FOLDS)
    told = users[trait] > own_users[trait * FOLDS + folds[word[owner]]]
    of_sense = matrix(owner[told], trait[told], 1, (len(word), width))
    asked = of_sense[senses]
    counts = np.diff(asked.indptr)
    trait, hypernym = asked.indices, hypernyms.repeat(counts)
    own = trait * FOLDS + folds[word[senses]].astype(np.int32).repeat(counts)
    several = of_sense.nnz > 1.5 * np.count_nonzero(of_sense.getnnz(axis=1))
    share = cells(under, trait, hypernym) - cells(own_under, own, hypernym)
    share /= users[trait] - own_users[own] + (3 if several else 1)
    starts, found = asked.indptr[:-1][counts > 0], {}
    for name, combine in {"mean": np.add, "best": np.maximum}.items():
        found[name] = np.full(len(senses), np.nan, np.float32)
        found[name][counts > 0] = combine.reduceat(share, starts)
    found["mean"] /= counts.clip(1)
    return found if several else {"mean": found["mean"]}
