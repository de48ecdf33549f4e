"""The pool of possible links, with all that is known of each."""

import numpy as np
import polars as pl

from genus.build.kin import Lineage
from genus.build.senses import Inventory
from genus.build.sketch import NOWHERE
from genus.build.targets import Context
from genus.extractors.algebra import Matrix, cells, paired_dense_dot, paired_dot
from genus.extractors.classes import Classes
from genus.extractors.ranker import THESAURUS
from genus.loader.corpus.shard import Tag

LEAST_GENUS = 0.06


def stated_links(mentions: pl.DataFrame) -> pl.DataFrame:
    """One row for each sense and each noun that may be its genus, with the mention that says so best."""
    sense_and_noun, noun = ("sense", "hypernym"), pl.col("hypernym")
    heads_clause = pl.col("head") & (pl.col("place") == 1)
    ends_clause = pl.col("after1").is_in(["", ".", ";", ","])
    alone = ends_clause & (
        (pl.col("clause_at") == 0) | (pl.col("clause_at") == 1) & (pl.col("before1_tag") == Tag.DET)
    )
    # "Thinness: the state of being thin" only spells out the word's form, and so names a far hypernym.
    stem, single = pl.col("lemma").str.head(4), ~pl.col("lemma").str.contains(" ")
    echoes = (
        single
        & pl.col("written")
        & (pl.col("after1_tag") == Tag.ADP)
        & pl.any_horizontal(pl.col("after2", "after3").str.head(4) == stem)
    )
    return (
        mentions.with_columns(bare=alone | pl.col("excluded"), echoes=echoes)
        .filter((pl.col("genus") >= LEAST_GENUS) | heads_clause | pl.col("alternative"))
        .with_columns(
            definitions_naming=pl.col("definition").n_unique().over(sense_and_noun),
            sources_naming=pl.col("source").n_unique().over("lemma", noun),
            word_genus=pl.col("genus").sum().over("lemma", noun),
            genus_lead=pl.col("genus") - pl.col("genus").max().over("sense"),
            bare_share=pl.col("bare").mean().over(noun),
            joint=pl.col("alternative")
            | pl.col("by_rule") & pl.col("alternative").any().over("definition", "clause"),
        )
        .sort("genus", "definition", "at", "end", descending=[True, False, False, False])
        .unique(sense_and_noun, keep="first")
        .sort(sense_and_noun)
    )


_OF_MENTION = (
    *("genus", "genus_lead", "word_genus", "definitions_naming", "sources_naming", "bare", "bare_share"),
    *(
        "by_rule",
        "excluded",
        "echoes",
        "written",
        "alternative",
        "nested",
        "empty",
        "place",
        "clause",
        "heads",
        "length",
        "clause_at",
        "after1_tag",
    ),
)


def describe_links(
    links: pl.DataFrame,
    stated: pl.DataFrame,
    senses: pl.DataFrame,
    inventory: Inventory,
    context: Context,
    compound_head: str,
) -> pl.DataFrame:
    """`links` has `sense`, `hypernym`, `target_sense` and `target_chance`; `senses` also has their usage."""
    own_genus = stated.group_by("sense").agg(best_genus=pl.col("genus").max())
    senses = senses.join(own_genus, on="sense", how="left", maintain_order="left").with_columns(
        meanings=pl.col("defined").sum().over("lemma"),
        spaces=pl.col("lemma").str.count_matches(" "),
        letters=pl.col("lemma").str.len_chars(),
        type_chance=context.sketch.type_chance,
        vague=(context.sketch.type != NOWHERE) & context.kinds.vague[context.sketch.type],
        kind=context.kinds.read.argmax(axis=1),
        kind_chance=context.kinds.read.max(axis=1),
    )
    word = senses.select(
        *(
            "lemma",
            "position",
            "sources",
            "capital",
            "marked",
            "meanings",
            "prior_lead",
            "best_genus",
            "spaces",
        ),
        *("corpus_fit", "definition_fit", "frequency", "letters", "kind", "kind_chance"),
        word_uses="uses",
        labels=pl.col("labels").list.len(),
    )
    known = pl.col("synset").is_not_null().any().over("lemma")
    target = senses.select(
        "concept",
        pl.col("uses", "frequency", "meanings", "spaces", "letters", "anchored", "kind").name.prefix(
            "hypernym_"
        ),
        thesaurus_size=pl.when(known).then(pl.when(pl.col("synset").is_null()).then(-1).otherwise("size")),
        thesaurus_largest=pl.when(known).then(pl.col("size").max().over("lemma")),
        reach="type_chance",
        vague="vague",
    )
    pool = pl.concat([links, word[links["sense"]], target[links["target_sense"]]], how="horizontal")
    reverse = stated.group_by(lemma="hypernym", hypernym="lemma").agg(mutual=pl.col("genus").max())
    lemma, noun = pl.col("lemma"), pl.col("hypernym")
    ends = lemma.str.ends_with(noun), lemma.str.starts_with(noun)
    heads_word, modifies_word = reversed(ends) if compound_head == "first" else ends
    return (
        pool.join(
            stated.select("sense", "hypernym", *_OF_MENTION),
            on=["sense", "hypernym"],
            how="left",
            maintain_order="left",
        )
        .join(reverse, on=["lemma", "hypernym"], how="left", maintain_order="left")
        .with_columns(
            kind_fit=context.kinds.fit(pool["sense"], pool["target_sense"], context.sketch),
            gloss_likeness=paired_dot(
                inventory.vectors, inventory.vectors, pool["sense"], pool["target_sense"]
            ),
            corpus_likeness=context.space.similarity(pool["lemma"], pool["hypernym"]),
            heads_word=heads_word,
            modifies_word=modifies_word & ~heads_word,
            same_stem=lemma.str.head(4) == noun.str.head(4),
        )
    )


def neighbours_votes(
    pool: pl.DataFrame,
    neighbours: dict[str, Matrix],
    guessed: Lineage,
    taught: Lineage,
    context: Context,
    concept: pl.Series,
) -> pl.DataFrame:
    """How many of each kind of neighbour lie under the hypernym, near it, or only under its parent."""
    senses, concepts = pool["sense"].to_numpy(), pool["concept"].to_numpy()
    parents = context.sketch.parent[pool["target_sense"].to_numpy()]
    above = concept.to_numpy()[parents]
    votes, known = {}, pool["thesaurus_size"].is_not_null().to_numpy()
    for kind, near in neighbours.items():
        votes[f"{kind}_guess"] = cells(Matrix(near @ guessed.whole), senses, concepts)
        if taught.whole.nnz:
            placed = (near @ (taught.whole.getnnz(axis=1) > 0))[senses]
            whole = Matrix(near @ taught.whole)
            counted = {
                "under": cells(whole, senses, concepts),
                "near": cells(Matrix(near @ taught.near), senses, concepts),
                "beside": np.where(parents == NOWHERE, 0, cells(whole, senses, above)),
            }
            votes[f"{kind}_placed"] = placed
            for name, count in counted.items():
                votes[f"{THESAURUS}{kind}_{name}"] = np.where(known, count / (placed + 0.1), np.nan)
    return pl.DataFrame(votes)


def class_likeness(
    pool: pl.DataFrame, inventory: Inventory, guessed: Lineage, taught: Lineage, context: Context
) -> pl.DataFrame:
    """How much a sense's definition, and its word's use, resemble those of the things under the hypernym."""
    senses, targets, concepts = (pool[name].to_numpy() for name in ("sense", "target_sense", "concept"))
    known, parents = pool["thesaurus_size"].is_not_null().to_numpy(), context.sketch.parent[targets]
    above = inventory.senses["concept"].to_numpy()[parents]
    used = context.space.vectors[context.space.rows(inventory.senses["lemma"])]
    found = {"meaning_likeness": paired_dense_dot(inventory.meanings, inventory.meanings, senses, targets)}
    for name, vectors in {"meaning": inventory.meanings, "use": used}.items():
        found[f"{name}_guess"] = Classes(guessed.whole, vectors).likeness(senses, concepts)
        if taught.whole.nnz:
            whole = Classes(taught.whole, vectors)
            under = np.where(known, whole.likeness(senses, concepts), np.nan)
            near = np.where(known, Classes(taught.near, vectors).likeness(senses, concepts), np.nan)
            lead = under - np.where(parents == NOWHERE, np.nan, whole.likeness(senses, above))
            found |= {
                f"{THESAURUS}{name}_{part}": value
                for part, value in [("under", under), ("near", near), ("lead", lead)]
            }
    return pl.DataFrame(found)


def with_company(pool: pl.DataFrame) -> pl.DataFrame:
    """How a link stands among the others of its sense, and how far the word's other senses agree."""
    link, meanings = ("lemma", "hypernym"), pl.col("meanings").clip(1)
    pool = pool.with_columns(
        senses_agreeing=pl.len().over(link),
        share_agreeing=pl.len().over(link) / meanings,
        kinds_agreeing=(pl.col("kind") == pl.col("hypernym_kind")).mean().over(link),
        share_of_kind=pl.col("sense").n_unique().over("lemma", "kind") / meanings,
    )
    if f"{THESAURUS}alike_under" not in pool.columns:
        return pool
    alike, meaning = (pl.col(f"{THESAURUS}{name}_under").fill_nan(None) for name in ("alike", "meaning"))
    return pool.with_columns(
        pl.when(alike.is_not_null())
        .then(alike.sum().over("lemma", "concept") / meanings)
        .alias(f"{THESAURUS}word_under"),
        (meaning - meaning.max().over("sense")).alias(f"{THESAURUS}meaning_rank"),
    )
