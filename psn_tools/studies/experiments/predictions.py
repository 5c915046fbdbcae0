"""Whether the runs bear a prediction out."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, product
from typing import Literal

from psn_tools.studies.experiments.plan import Prediction
from psn_tools.studies.experiments.results import Results

SIGNIFICANT = 0.05
_MOST_SEEDS_IN_FULL = 14


@dataclass(frozen=True)
class Test:
    """A test of a prediction's last side against its first, seed by seed."""

    verdict: Literal["holds", "not shown", "reversed"]
    seeds: int
    """How many seeds have a value on both sides."""
    higher: int
    lower: int
    p: float


def tested(prediction: Prediction, results: Results) -> Test:
    first, last = (results.values(*prediction.sides[end]) for end in (0, -1))
    rises = [last[seed] - first[seed] for seed in first if seed in last]
    statistics = [results.statistic(*side) for side in prediction.sides]
    in_order = all(a and b and a.mean <= b.mean for a, b in pairwise(statistics))
    p = chance_of(rises)
    counts = (len(rises), sum(rise > 0 for rise in rises), sum(rise < 0 for rise in rises))
    if p <= SIGNIFICANT and in_order:
        return Test("holds", *counts, p)
    fell = chance_of([-rise for rise in rises]) <= SIGNIFICANT
    return Test("reversed" if fell else "not shown", *counts, p)


def chance_of(rises: Sequence[float]) -> float:
    """A one-sided permutation test: how often would random signs give at least this sum?"""
    signs: list[Sequence[int]]
    if len(rises) <= _MOST_SEEDS_IN_FULL:
        signs = list(product((1, -1), repeat=len(rises)))
    else:
        chance = random.Random(0)
        signs = [chance.choices((1, -1), k=len(rises)) for _ in range(2**_MOST_SEEDS_IN_FULL - 1)]
        signs.append([1] * len(rises))
    sums = (sum(sign * rise for sign, rise in zip(each, rises, strict=True)) for each in signs)
    observed = sum(rises) - 1e-9
    return sum(total >= observed for total in sums) / len(signs)
