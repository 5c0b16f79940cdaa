"""One result's values, sorted into a readable number of bars, beside what theory expects of each."""

import math
from collections import Counter
from collections.abc import Callable, Mapping
from enum import Enum
from fractions import Fraction
from itertools import accumulate
from typing import Any, NamedTuple

from oddsmith._exact.theory import Theory
from oddsmith._sampling.estimates import Z
from oddsmith._values import as_float, order, shortened, written

_MOST_BARS, _TAIL = 45, 0.002


class Missing(Enum):
    """In place of a result."""

    CUT_OFF = "cut off"


class Bar(NamedTuple):
    """`low` and `high` are counts between which chance puts this one about 95% of the time."""

    label: str
    games: int
    chance: float | None = None
    low: int = 0
    high: int = 0
    others: int | None = None
    """The count in a second set of games."""


def chances_in(table: Theory | None) -> dict[Any, float]:
    """A distribution in floats."""
    return {value: chance.value or 0.0 for value, chance in ((table and table.table) or {}).items()}


def is_number(value: object) -> bool:
    """Yes and no are not."""
    return type(value) in (int, float, Fraction)


def value_in_words(value: Any) -> str:
    """`yes`, `3`, `does not apply`."""
    if isinstance(value, bool) or value is None:
        return {True: "yes", False: "no", None: "does not apply"}[value]
    return value.value if isinstance(value, Missing) else shortened(written(value), 24)


def usual_counts(chance: float, games: int) -> tuple[int, int]:
    """The middle 95% of the binomial distribution, or a little more."""
    mean, spread = games * chance, math.sqrt(max(0.0, games * chance * (1 - chance)))
    if spread > 10 or not spread:
        return math.floor(mean - Z * spread + 0.5), math.ceil(mean + Z * spread - 0.5)
    counts = range(max(0, int(mean - 8 * spread) - 8), min(games, int(mean + 8 * spread) + 8) + 1)
    logs = [k * math.log(chance / (1 - chance)) - math.lgamma(k + 1) - math.lgamma(games - k + 1) for k in counts]
    running = list(accumulate(math.exp(each - max(logs)) for each in logs))
    low, high = (
        next(k for k, sum_ in zip(counts, running, strict=True) if sum_ >= q * running[-1]) for q in (0.025, 0.975)
    )
    return low, high


def bars(
    counts: Mapping[Any, int], chances: Mapping[Any, float] | None = None, others: Mapping[Any, int] | None = None
) -> list[Bar]:
    """Numbers go in equal steps, with thin tails gathered up. Of other values, the commonest get a bar each."""
    games = sum(counts.values())
    chances = chances or {}
    tail = max(0.0, 1 - math.fsum(chances.values())) if chances else 0.0
    most = max(counts, others or {}, key=lambda each: sum(each.values()))
    size = sum(most.values())
    weights = Counter[Any](chances or {value: count / size for value, count in most.items()})
    weights.update(dict.fromkeys([*counts, *(others or ())], 0))
    if any(isinstance(value, bool) for value in weights):
        weights.update({False: 0, True: 0})
    numbers = sorted(filter(is_number, weights))
    stepped = all(type(each) is int for each in numbers) or len(numbers) > _MOST_BARS
    labels, label_of = _steps(numbers, weights, tail) if numbers and stepped else ([], None)
    rest = [value for value in weights if not (label_of and is_number(value))]
    kept = set(sorted(rest, key=weights.__getitem__, reverse=True)[:_MOST_BARS])
    labels += [value_in_words(value) for value in sorted(kept, key=order)]

    def label(value: Any) -> str:
        return (
            label_of(value) if label_of and is_number(value) else value_in_words(value) if value in kept else "others"
        )

    seen, expected = Counter[str](), dict.fromkeys([*labels, *["others"] * (len(rest) > len(kept))], 0.0)
    for value, count in counts.items():
        seen[label(value)] += count
    for value, chance in chances.items():
        expected[label(value)] += chance
    if Missing.CUT_OFF in kept:
        expected[Missing.CUT_OFF.value] += tail
    elif label_of and label_of(math.inf).startswith("≥"):
        expected[label_of(math.inf)] += tail
    made = [
        Bar(name, seen[name], p, *usual_counts(min(p, 1.0), games)) if chances else Bar(name, seen[name])
        for name, p in expected.items()
    ]
    second = Counter[str]()
    for value, count in (others or {}).items():
        second[label(value)] += count
    return made if others is None else [bar._replace(others=second[bar.label]) for bar in made]


def _steps(numbers: list[Any], weights: Mapping[Any, float], tail: float) -> tuple[list[str], Callable[[Any], str]]:
    low, high = numbers[0], numbers[-1]
    whole = all(type(each) is int for each in numbers)
    if high - low > 20 or not whole:
        running = list(accumulate(weights[each] for each in numbers))
        inner = [each for each, sum_ in zip(numbers, running, strict=True) if sum_ > _TAIL / 4]
        low = inner[0] if inner and inner[0] - low > 3 else low
        high = next(each for each, sum_ in zip(numbers, running, strict=True) if sum_ >= running[-1] - _TAIL)
        high = max(low, high)
    size = max(Fraction(high - low + whole) / _MOST_BARS, Fraction(1, 10**12))
    power = Fraction(10) ** math.floor(math.log10(size.numerator) - math.log10(size.denominator))
    width = next(power * step for step in (1, 2, 5, 10) if power * step >= size)
    width = max(width, Fraction(1)) if whole else width
    first, last = math.floor(low / width), math.floor(high / width)

    def named(step: int) -> str:
        begin, end = (
            str(int(x)) if whole and abs(x) < 10**15 else f"{as_float(x):.6g}"
            for x in (step * width, (step + 1) * width - whole)
        )
        if step == last > first and (numbers[-1] >= (last + 1) * width or tail > 1e-10):
            return f"≥{begin}"
        if step == first and numbers[0] < first * width:
            return f"≤{end}"
        return begin if begin == end else f"{begin}{' to ' if first < 0 else '–'}{end}"

    names = list(map(named, range(first, last + 1)))
    return list(names), lambda value: names[math.floor(Fraction(min(max(value, low), high)) / width) - first]
