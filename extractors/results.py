"""What extractors return."""

import polars as pl

PAIRS = pl.Schema(
    {
        "lemma": pl.String(),
        "hypernym": pl.String(),
        "score": pl.Float64(),  # between 0 and 1
        "evidence": pl.String(),  # the sentence, definition or counts, for people to read
    }
)
CLUSTERS = pl.Schema({"cluster": pl.UInt32(), "lemma": pl.String()})

MOST_CANDIDATES = 3  # for a word (or a sense, where the evidence names one) and an algorithm


def best_candidates(pairs: pl.DataFrame, of: str = "lemma", most: int = MOST_CANDIDATES) -> pl.DataFrame:
    """Keep the best few hypernyms of each word or sense, once each, whatever the order of the rows."""
    return (
        pairs.filter(pl.col("lemma") != pl.col("hypernym"))
        .sort(
            of, "score", "hypernym", "evidence", descending=[False, True, False, False], maintain_order=True
        )
        .unique([of, "hypernym"], keep="first", maintain_order=True)
        .filter(pl.int_range(pl.len()).over(of) < most)
    )
