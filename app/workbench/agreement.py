"""Statistics of judges' verdicts."""

import math
from collections.abc import Sequence

Z = 1.959964  # 95%


def wilson_interval(share: float, count: int) -> tuple[float, float]:
    centre = share + Z**2 / (2 * count)
    margin = Z * math.sqrt(share * (1 - share) / count + Z**2 / (4 * count**2))
    scale = 1 + Z**2 / count
    return max(0.0, (centre - margin) / scale), min(1.0, (centre + margin) / scale)


def agreement(items: Sequence[Sequence[bool]]) -> tuple[float | None, float | None]:
    """The mean share of agreeing pairs of judges, and Fleiss' kappa, over the items judged twice or more.

    Kappa is None when every verdict is the same, since chance alone then explains the agreement.
    """
    counts = [(sum(verdicts), len(verdicts)) for verdicts in items if len(verdicts) > 1]
    if not counts:
        return None, None
    shares = [(math.comb(yes, 2) + math.comb(total - yes, 2)) / math.comb(total, 2) for yes, total in counts]
    observed = sum(shares) / len(shares)
    right = sum(yes / total for yes, total in counts) / len(counts)
    chance = right**2 + (1 - right) ** 2
    return observed, None if chance == 1 else (observed - chance) / (1 - chance)
