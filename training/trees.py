"""Fit boosted trees with LightGBM, and write them as Genus keeps them."""

from typing import Any

import lightgbm
import numpy as np
import polars as pl

from genus.models.trees import Trees, feature_matrix

MOST_EXAMPLES = 800_000

# Columns that only name things, and so must not be learned from.
NAMES = {
    *("sense", "target_sense", "concept", "definition", "other", "synset", "row", "word", "type", "label"),
    *("synset_type", "order", "size", "match", "chance", "above_named"),
}


def numeric_features(table: pl.DataFrame) -> list[str]:
    kinds = table.schema.items()
    return [name for name, kind in kinds if (kind.is_numeric() or kind == pl.Boolean) and name not in NAMES]


def fit_trees(examples: pl.DataFrame, trees: int, depth: int) -> Trees:
    """A `label` lies between 0 and 1."""
    features = numeric_features(examples)
    examples = examples.sample(min(len(examples), MOST_EXAMPLES), seed=0)
    settings = {
        "objective": "cross_entropy",
        "learning_rate": min(0.2, 16 / trees),
        "max_depth": depth,
        "num_leaves": 2**depth * 3 // 4,
        "min_data_in_leaf": 100,
        "lambda_l2": 20,
        "feature_fraction": 0.4,
        "max_bin": 63,
        "deterministic": True,
        "force_col_wise": True,
        "num_threads": 1,
        "verbose": -1,
    }
    data = lightgbm.Dataset(feature_matrix(examples, features), examples["label"].to_numpy())
    roots = [
        tree["tree_structure"] for tree in lightgbm.train(settings, data, trees).dump_model()["tree_info"]
    ]
    inner = 2**depth - 1
    splits, thresholds = (
        np.zeros((len(roots), inner), np.uint8),
        np.full((len(roots), inner), np.inf, np.float32),
    )
    leaves = np.zeros((len(roots), inner + 1), np.float32)

    def place(tree: int, node: dict[str, Any], at: int) -> None:
        if "leaf_value" in node:  # under a threshold of infinity, every row goes left to the bottom
            while at < inner:
                at = 2 * at + 1
            leaves[tree, at - inner] = node["leaf_value"]
        else:
            splits[tree, at], thresholds[tree, at] = node["split_feature"], node["threshold"]
            place(tree, node["left_child"], 2 * at + 1)
            place(tree, node["right_child"], 2 * at + 2)

    for tree, root in enumerate(roots):
        place(tree, root, 0)
    return Trees(np.array(features), splits, thresholds, leaves)
