"""How often chance alone gives a gap as large as the one seen."""

import math
from bisect import bisect
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import accumulate
from random import Random
from typing import Any, NamedTuple

from oddsmith._values import order

_ENOUGH_GAMES, _ENOUGH_IN_A_CELL, _MOST_CELLS, _REPEATS = 200, 5, 50, 4_999


class Test(NamedTuple):
    p_value: float
    method: str


def binomial(hits: int, games: int, chance: float) -> float:
    """The exact two-sided test: the chance of every count that is no likelier than this one."""
    if not 0 < chance < 1:
        return float(hits == games * round(chance))

    def log(count: int) -> float:
        ways = math.lgamma(games + 1) - math.lgamma(count + 1) - math.lgamma(games - count + 1)
        return ways + count * math.log(chance) + (games - count) * math.log1p(-chance)

    reach = int(40 * math.sqrt(games * chance * (1 - chance))) + 200
    counts = range(max(0, int(games * chance) - reach), min(games, int(games * chance) + reach) + 1)
    seen = log(hits) + 1e-9 + games * 1e-14
    return min(1.0, math.fsum(math.exp(each) for each in map(log, counts) if each <= seen))


def chi_squared_tail(statistic: float, freedom: int) -> float:
    """The chance of a larger statistic, by the finite series that whole degrees of freedom have."""
    half, start = statistic / 2, freedom % 2 / 2
    if half <= 0:
        return 1.0
    powers = (start + step for step in range(freedom // 2))
    series = math.fsum(math.exp(power * math.log(half) - half - math.lgamma(power + 1)) for power in powers)
    return min(1.0, series + (math.erfc(math.sqrt(half)) if start else 0))


class MeanGap(NamedTuple):
    """How often chance puts a mean so far out, roughly by the normal curve, and by a `test` that can be relied on."""

    roughly: float
    test: Test


def mean_gap(counts: Mapping[float, int], chances: Mapping[float, float]) -> MeanGap:
    """The normal curve is wrong for few games and lopsided chances, so a gap that it doubts is tested again."""
    games, whole = sum(counts.values()), math.fsum(chances.values())
    centre = math.fsum(value * chance for value, chance in chances.items()) / whole
    spread = math.sqrt(math.fsum((value - centre) ** 2 * chance for value, chance in chances.items()) / whole)
    mean = math.fsum(value * count for value, count in counts.items()) / games
    gap = (mean - centre) / spread if spread else 0.0
    roughly = math.erfc(abs(gap) * math.sqrt(games / 2))
    if roughly >= 0.05:
        return MeanGap(roughly, Test(roughly, "normal test of the mean"))
    # A value's score is how many spreads it lies beyond the mean that was seen. For that mean the scores sum to 0.
    scores = {math.copysign(1, gap) * (value - mean) / spread: p / whole for value, p in chances.items() if p}
    if games > _ENOUGH_GAMES:
        return MeanGap(roughly, Test(min(1.0, 2 * _chernoff(scores, games, abs(gap))), "Chernoff's bound on the mean"))
    draw, values, cuts = Random(0).choices, list(scores), list(accumulate(scores.values()))
    as_far = 1 + sum(sum(draw(values, cum_weights=cuts, k=games)) >= -1e-9 for _ in range(_REPEATS))
    method = f"test of the mean, with {_REPEATS:,} simulated classes"
    return MeanGap(roughly, Test(min(1.0, 2 * as_far / (_REPEATS + 1)), method))


def _chernoff(scores: Mapping[float, float], games: int, guess: float) -> float:
    """P(sum of the scores >= 0) <= E[exp(t * score)] ** games for every t > 0. The best t is near the `guess`."""

    def log_bound(tilt: float) -> float:
        top = tilt * max(scores)
        return games * (top + math.log(math.fsum(p * math.exp(tilt * each - top) for each, p in scores.items())))

    return math.exp(min(0, *(log_bound(guess * 1.25**step) for step in range(-30, 15))))


def _cells(chances: Mapping[Any, float], counts: Mapping[Any, int], least: float) -> list[tuple[float, int]]:
    """Neighbouring values, joined until each cell has at least some chance. The counts have no say in the cuts."""
    cells: list[tuple[float, int]] = []
    chance, count = 0.0, 0
    for value in sorted(chances.keys() | counts.keys(), key=order):
        chance, count = chance + chances.get(value, 0), count + counts.get(value, 0)
        if chance >= least * (1 - 1e-9):
            cells.append((chance, count))
            chance, count = 0.0, 0
    last = cells.pop() if cells else (0.0, 0)
    return [*cells, (max(last[0] + chance, 1 - sum(each for each, _ in cells)), last[1] + count)]


def _pearson(chances: Sequence[float], counts: Sequence[int], games: int) -> float:
    return sum((count - games * p) ** 2 / (games * p) for p, count in zip(chances, counts, strict=True))


def fit(counts: Mapping[Any, int], chances: Mapping[Any, float], simulated: int | None = None) -> Test:
    """Tests counts against their chances, which may themselves be the shares in so many `simulated` games."""
    games = sum(counts.values())
    least = (_ENOUGH_IN_A_CELL if games >= _ENOUGH_GAMES else min(_ENOUGH_IN_A_CELL, games / 20)) / games
    least = max(least, (len(chances) > _MOST_CELLS) / _MOST_CELLS, 20 / simulated if simulated else 0)
    cells = _cells(chances, counts, least)
    if len(cells) == 1:  # Nearly all the chance is in one value, so count the others.
        likeliest = max(chances, key=chances.__getitem__)
        cells = [(chances[likeliest], counts.get(likeliest, 0))]
    if len(cells) <= 2 and not simulated:
        return Test(binomial(cells[0][1], games, cells[0][0]), "exact binomial test")
    if len(cells) == 1:
        chance = min(cells[0][0], 1 - 1 / (simulated or 1) / 2)
        cells = [(chance, cells[0][1]), (1 - chance, games - cells[0][1])]
    expected, seen = [chance for chance, _ in cells], [count for _, count in cells]
    if simulated:  # Two samples: each is set against their pooled shares.
        pooled = [(p * simulated + count) / (simulated + games) for p, count in cells]
        statistic = _pearson(pooled, seen, games) * (simulated + games) / simulated
    else:
        statistic = _pearson(expected, seen, games)
    against = f", against {simulated:,} simulated games" if simulated else ""
    if games >= _ENOUGH_GAMES and min(expected) * games >= _ENOUGH_IN_A_CELL - 1e-6:
        return Test(chi_squared_tail(statistic, len(cells) - 1), f"chi-squared test on {len(cells)} groups{against}")
    draw, cuts, as_large = Random(0).random, list(accumulate(expected))[:-1], 1
    repeats = min(_REPEATS, 10**6 // games) if games < 5_000 else 0
    if not repeats:
        return Test(binomial(seen[0], games, expected[0]), f"binomial test{against}")
    for _ in range(repeats):
        drawn = Counter([bisect(cuts, draw()) for _ in range(games)])
        as_large += _pearson(expected, [drawn[at] for at in range(len(cells))], games) >= statistic - 1e-9
    return Test(
        as_large / (repeats + 1),
        f"chi-squared test on {len(cells)} groups{against}, with {repeats:,} simulated classes",
    )
