"""Finds runs of games that are the same from one pupil to the next, as when calculators share a seed."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from oddsmith._sheets.games import Games, Played, Values
from oddsmith._values import order
from oddsmith._words import class_results as words

_BY_CHANCE, _LONGEST, _SHORTEST = math.log(1e-3), 120, 4
_LogShares = Mapping[Values, float]
"""The logarithm of each different game's share of the file, which stands for its chance."""


def repeats(games: Games) -> Iterator[str]:
    """Warns of each run that chance would make repeat in fewer than one file in a thousand."""
    shares = {values: math.log(count / games.trials) for values, count in games.counts.items()}
    runs: dict[str, list[Values]] = {}
    for game in games.in_order:
        runs.setdefault(game.pupil, []).append(game.values)
    if len(runs) > 1:
        yield from _between_pupils(runs, shares)
    if len(runs) == 1 or games.trials < 3 * len(runs):
        yield from _within_a_list(games.in_order, shares)


def _between_pupils(runs: Mapping[str, Sequence[Values]], shares: _LogShares) -> Iterator[str]:
    enough = _BY_CHANCE - 2 * math.log(len(runs))
    alike: dict[tuple[Values, ...], list[str]] = {}
    for pupil, run in runs.items():
        alike.setdefault(_opening(run, 0, shares, enough), []).append(pupil)
    for opening, pupils in alike.items():
        ways = math.log(math.comb(len(runs), len(pupils)))
        log_chance = ways + (len(pupils) - 1) * sum(shares[game] for game in opening)
        if len(opening) >= _SHORTEST and log_chance < _BY_CHANCE:
            yield words.same_opening(words.Few.of(pupils), len(opening))


def _within_a_list(games: Sequence[Played], shares: _LogShares) -> Iterator[str]:
    """With no names to go by, a run may start anywhere."""
    run = [game.values for game in games]
    steps = Counter(order(before) <= order(after) for before, after in pairwise(run[:2000]) if before != after)
    if min(steps[True], steps[False]) < 0.3 * steps.total() or steps.total() < 4:  # Sorted lists repeat by themselves.
        return
    enough = _BY_CHANCE - 2 * math.log(len(run))
    seen: dict[tuple[Values, ...], int] = {}
    for start in range(min(len(run), 5_000)):
        opening = _opening(run, start, shares, enough)
        first = seen.setdefault(opening, start)
        if start - first >= len(opening) and len(set(opening)) > 1 and sum(shares[game] for game in opening) <= enough:
            yield words.run_comes_again(len(opening), games[first].where, games[start].where)
            return


def _opening(run: Sequence[Values], start: int, shares: _LogShares, enough: float) -> tuple[Values, ...]:
    """As many games from `start` as it takes to be rare enough."""
    end, log = start, 0.0
    while end < min(len(run), start + _LONGEST) and (log > enough or end - start < _SHORTEST):
        log, end = log + shares[run[end]], end + 1
    return tuple(run[start:end])
