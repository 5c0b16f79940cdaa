"""How often chance alone gives a gap as large as the one seen."""

import math
from bisect import bisect
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import accumulate
from random import Random
from typing import NamedTuple

from oddsmith._values import Result, order
from oddsmith._words import verdicts as words

_ENOUGH_GAMES, _ENOUGH_IN_A_CELL, _MOST_CELLS, _REPEATS = 200, 5, 50, 4_999


class Test(NamedTuple):
    """A test's outcome. It may be against simulated games in place of theory, or find its p-value by simulation."""

    p_value: float
    name: str
    simulated_games: int | None = None
    simulated_classes: int | None = None

    def in_words(self, left_out: int = 0) -> str:
        return words.how_tested(
            self.name, simulated_games=self.simulated_games, simulated_classes=self.simulated_classes, left_out=left_out
        )


def binomial(hits: int, games: int, chance: float) -> float:
    """The exact two-sided test: the chance of every count that is no likelier than this one.

    That is not a tail, so no function of mpmath's gives it. Counts more than 40 spreads out are too rare to add.
    """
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
    """The chance of a larger statistic."""
    from mpmath import gammainc  # Only now, so that a command which tests nothing does not wait for it.

    return float(gammainc(freedom / 2, statistic / 2, regularized=True))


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
        return MeanGap(roughly, Test(roughly, words.NORMAL_TEST))
    # A value's score is how many spreads it lies beyond the mean that was seen. For that mean the scores sum to 0.
    scores = {math.copysign(1, gap) * (value - mean) / spread: p / whole for value, p in chances.items() if p}
    if games > _ENOUGH_GAMES:
        return MeanGap(roughly, Test(min(1.0, 2 * _chernoff(scores, games, abs(gap))), words.CHERNOFF_BOUND))
    draw, values, cuts = Random(0).choices, list(scores), list(accumulate(scores.values()))
    as_far = 1 + sum(sum(draw(values, cum_weights=cuts, k=games)) >= -1e-9 for _ in range(_REPEATS))
    p_value = min(1.0, 2 * as_far / (_REPEATS + 1))
    return MeanGap(roughly, Test(p_value, words.TEST_OF_THE_MEAN, simulated_classes=_REPEATS))


def _chernoff(scores: Mapping[float, float], games: int, guess: float) -> float:
    """P(sum of the scores >= 0) <= E[exp(t * score)] ** games for every t > 0. The best t is near the `guess`."""

    def log_bound(tilt: float) -> float:
        top = tilt * max(scores)
        return games * (top + math.log(math.fsum(p * math.exp(tilt * each - top) for each, p in scores.items())))

    return math.exp(min(0, *(log_bound(guess * 1.25**step) for step in range(-30, 15))))


class _Cell(NamedTuple):
    """Some neighbouring values, with their chance and how many games had one of them."""

    chance: float
    games: int


def _cells(chances: Mapping[Result, float], counts: Mapping[Result, int], least: float) -> list[_Cell]:
    """Neighbouring values, joined until each cell has at least some chance. The counts have no say in the cuts."""
    cells = []
    chance, games = 0.0, 0
    for value in sorted(chances.keys() | counts.keys(), key=order):
        chance, games = chance + chances.get(value, 0), games + counts.get(value, 0)
        if chance >= least * (1 - 1e-9):
            cells.append(_Cell(chance, games))
            chance, games = 0.0, 0
    last = cells.pop() if cells else _Cell(0.0, 0)
    remaining = 1 - sum(cell.chance for cell in cells)
    return [*cells, _Cell(max(last.chance + chance, remaining), last.games + games)]


def _least_in_a_cell(games: int, values: int, simulated: int | None) -> float:
    """The least chance that a cell may have."""
    expected = _ENOUGH_IN_A_CELL if games >= _ENOUGH_GAMES else min(_ENOUGH_IN_A_CELL, games / 20)
    least = expected / games
    if values > _MOST_CELLS:
        least = max(least, 1 / _MOST_CELLS)
    return max(least, 20 / simulated) if simulated else least


def _pearson(chances: Sequence[float], counts: Sequence[int], games: int) -> float:
    """Pearson's statistic: the sum of (observed - expected)² / expected."""
    return sum((count - games * p) ** 2 / (games * p) for p, count in zip(chances, counts, strict=True))


def fit(counts: Mapping[Result, int], chances: Mapping[Result, float], simulated: int | None = None) -> Test:
    """Tests counts against their chances, which may themselves be the shares in so many `simulated` games."""
    games = sum(counts.values())
    cells = _cells(chances, counts, _least_in_a_cell(games, len(chances), simulated))
    if len(cells) == 1:  # Nearly all the chance is in one value, so count the others.
        likeliest = max(chances, key=chances.__getitem__)
        chance, seen = chances[likeliest], counts.get(likeliest, 0)
        if simulated:  # A value that every simulated game had is not certain.
            chance = min(chance, 1 - 1 / simulated / 2)
        cells = [_Cell(chance, seen), _Cell(1 - chance, games - seen)]
    if len(cells) == 2 and not simulated:
        return Test(binomial(cells[0].games, games, cells[0].chance), words.EXACT_BINOMIAL_TEST)
    return _chi_squared(cells, games, simulated)


def _chi_squared(cells: Sequence[_Cell], games: int, simulated: int | None) -> Test:
    """By the chi-squared curve where there are enough games for it, and otherwise by simulating classes."""
    expected, seen = [cell.chance for cell in cells], [cell.games for cell in cells]
    if simulated:  # Two samples: each is set against their pooled shares.
        pooled = [(cell.chance * simulated + cell.games) / (simulated + games) for cell in cells]
        statistic = _pearson(pooled, seen, games) * (simulated + games) / simulated
    else:
        statistic = _pearson(expected, seen, games)
    name = words.chi_squared_test(len(cells))
    if games >= _ENOUGH_GAMES and min(expected) * games >= _ENOUGH_IN_A_CELL - 1e-6:
        return Test(chi_squared_tail(statistic, len(cells) - 1), name, simulated)
    if games >= 5_000:
        return Test(binomial(seen[0], games, expected[0]), words.BINOMIAL_TEST, simulated)
    classes = min(_REPEATS, 10**6 // games)
    draw, cuts, as_large = Random(0).random, list(accumulate(expected))[:-1], 1
    for _ in range(classes):
        drawn = Counter([bisect(cuts, draw()) for _ in range(games)])
        if _pearson(expected, [drawn[at] for at in range(len(cells))], games) >= statistic - 1e-9:
            as_large += 1
    return Test(as_large / (classes + 1), name, simulated, classes)
