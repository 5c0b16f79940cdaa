"""Drawn numbers with only what a question asks about, for when there are too many draws to list.

The different numbers among those drawn are as likely to be any set of that size as any other. So the game finds how
many they are, then the largest of them, then the smallest, and then the sum of those in between.
"""

from collections.abc import Collection
from functools import lru_cache
from math import comb

from oddsmith import End, Game, Table
from oddsmith.games._numbers.rules import NumbersRules

_MOST_NUMBERS, _MOST_ARITHMETIC = 100_000, 3_000_000
_SUMMARIES = frozenset({"total", "smallest", "largest", "different"})


@lru_cache(maxsize=8)
def _ways_to_differ(numbers: int, draws: int) -> dict[int, int]:
    """For each count of different numbers, the ways to draw so many with repeats."""
    ways = [1]
    for _ in range(draws):  # The next is one of those seen so far, or else it is new.
        pairs = enumerate(zip([*ways, 0], [0, *ways], strict=True))
        ways = [same * seen + fewer * (numbers - seen + 1) for seen, (same, fewer) in pairs][: numbers + 1]
    return dict(enumerate(ways))


@lru_cache(maxsize=64)
def _ways_to_be_largest(numbers: int, size: int) -> dict[int, int]:
    """For each of 1 to `numbers`, the sets of this size that it is the largest of."""
    return {largest: comb(largest - 1, size - 1) for largest in range(size, numbers + 1)}


@lru_cache(maxsize=64)
def _ways_to_add_up(numbers: int, size: int) -> dict[int, int]:
    """For each sum, the sets of this size from 1 to `numbers` that have it.

    From the least sum up, they are the coefficients of Π (1 - x^(numbers - size + i)) / (1 - x^i), for i = 1 to size.
    """
    ways = [1] + [0] * (size * (numbers - size))
    for step in range(1, size + 1):
        for power in reversed(range(numbers - size + step, len(ways))):
            ways[power] -= ways[power - (numbers - size + step)]
        for power in range(step, len(ways)):
            ways[power] += ways[power - step]
    return dict(enumerate(ways, size * (size + 1) // 2))


class Summaries(Game):
    """`wanted` has the names of the results that it gives."""

    draws: int = 1
    low: int = 1
    high: int = 1
    replace: bool = True
    wanted: tuple[str, ...] = ()

    def turn(self, state: tuple[()], table: Table) -> End:
        pool, places = range(self.low, self.high + 1), [name for name in self.wanted if name not in _SUMMARIES]
        named = [table.pick(pool) for _ in places] if self.replace else table.draw(pool, len(places))
        results = dict(zip(places, named, strict=True))
        rest = self._summaries(table, self.draws - len(named)) if len(named) < self.draws else {}
        for name in sorted(_SUMMARIES.intersection(self.wanted)):
            parts = [*named, rest[name]] if rest else named
            results[name] = min(parts) if name == "smallest" else max(parts) if name == "largest" else sum(parts)
        return End(**results)

    def _summaries(self, table: Table, draws: int) -> dict[str, int]:
        """Those that are wanted, of so many draws. The numbers from `low` to `high` are those still to be settled."""
        low, high, size, total = self.low, self.high, draws, 0
        if self.replace and "total" in self.wanted:
            return {"total": table.total(draws, high - low + 1) + draws * (low - 1)}
        if self.replace and _SUMMARIES.intersection(self.wanted):
            size = table.pick(_ways_to_differ(high - low + 1, draws), prompt="How many are different?")
        found = {"different": size}
        if "largest" in self.wanted:
            place = table.pick(_ways_to_be_largest(high - low + 1, size), prompt="Which is the largest?")
            found["smallest"] = found["largest"] = total = low + place - 1
            high, size = total - 1, size - 1
        if "smallest" in self.wanted and size:
            place = table.pick(_ways_to_be_largest(high - low + 1, size), prompt="The smallest: how far from the top?")
            found["smallest"] = high + 1 - place
            low, size, total = found["smallest"] + 1, size - 1, total + found["smallest"]
        if "total" in self.wanted and size:
            total += table.pick(_ways_to_add_up(high - low + 1, size), prompt="Counting up from 1, what is the sum?")
            total += size * (low - 1)
        return found | {"total": total}


def summaries_of(game: NumbersRules, wanted: Collection[str]) -> Summaries | None:
    """The game for these results, or None if they cannot be found together in this way."""
    summaries, numbers = _SUMMARIES.intersection(wanted), game.high - game.low + 1
    if summaries and len(summaries) < len(wanted) and (not game.replace or "different" in summaries):
        return None
    if "total" in summaries and (len(summaries) > 1 if game.replace else game.draws**2 * numbers > _MOST_ARITHMETIC):
        return None
    if summaries & {"smallest", "largest"} and numbers > _MOST_NUMBERS:
        return None
    return Summaries(draws=game.draws, low=game.low, high=game.high, replace=game.replace, wanted=tuple(wanted))
