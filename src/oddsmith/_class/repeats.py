"""Finds runs of games that are the same from one pupil to the next, as when calculators share a seed."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from oddsmith._sheets.games import Games, Values, places
from oddsmith._values import order

_BY_CHANCE, _LONGEST, _SHORTEST = math.log(1e-3), 120, 4
_ADVICE = (
    "That is too alike to be chance. Calculators that start from the same seed do this: store a different number in "
    "rand on each."
)


def repeats(games: Games) -> Iterator[str]:
    """A run is reported if chance would make it repeat in fewer than one file in a thousand."""
    rarity = {values: math.log(count / games.trials) for values, count in games.counts.items()}
    runs: dict[str, list[Values]] = {}
    for values, _, pupil in games.in_order:
        runs.setdefault(pupil, []).append(values)
    if len(runs) > 1:
        enough, alike = _BY_CHANCE - 2 * math.log(len(runs)), dict[tuple[Values, ...], list[str]]()
        for pupil, run in runs.items():
            alike.setdefault(_opening(run, 0, rarity, enough), []).append(pupil)
        for same, pupils in alike.items():
            ways = math.log(math.comb(len(runs), len(pupils)))
            if len(same) >= _SHORTEST and ways + (len(pupils) - 1) * sum(map(rarity.__getitem__, same)) < _BY_CHANCE:
                yield f"Identical runs: {places(pupils, len(pupils))} begin with the same {len(same)} games. {_ADVICE}"
    if len(runs) == 1 or games.trials < 3 * len(runs):
        yield from _within(games, rarity)


def _opening(run: Sequence[Values], start: int, rarity: dict[Values, float], enough: float) -> tuple[Values, ...]:
    """As many games as it takes to be rare enough."""
    end, log = start, 0.0
    while end < min(len(run), start + _LONGEST) and (log > enough or end - start < _SHORTEST):
        log, end = log + rarity[run[end]], end + 1
    return tuple(run[start:end])


def _within(games: Games, rarity: dict[Values, float]) -> Iterator[str]:
    """With no names to go by, a run may start anywhere."""
    run = [values for values, _, _ in games.in_order]
    steps = Counter(order(before) <= order(after) for before, after in pairwise(run[:2000]) if before != after)
    if min(steps[True], steps[False]) < 0.3 * steps.total() or steps.total() < 4:  # Sorted lists repeat by themselves.
        return
    enough, seen = _BY_CHANCE - 2 * math.log(len(run)), dict[tuple[Values, ...], int]()
    for start in range(min(len(run), 5_000)):
        opening = _opening(run, start, rarity, enough)
        first = seen.setdefault(opening, start)
        if start - first >= len(opening) and len(set(opening)) > 1 and sum(map(rarity.__getitem__, opening)) <= enough:
            one, other = games.in_order[first][1], games.in_order[start][1]
            yield f"Identical runs: at least {len(opening)} games from {one} come again from {other}. {_ADVICE}"
            return
