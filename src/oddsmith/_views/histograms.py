"""One result's values, sorted into a readable number of bars, beside what theory expects of each."""

import math
from collections.abc import Callable, Mapping
from enum import Enum
from fractions import Fraction
from itertools import accumulate, chain
from typing import Any, NamedTuple, TypeGuard, TypeVar

from oddsmith._exact.theory import Theory
from oddsmith._sampling.estimates import Z
from oddsmith._values import Number, as_float, order
from oddsmith._words import labels

_MOST_BARS, _MOST_NAMED_BARS, _TAIL = 45, 52, 0.002
_Amount = TypeVar("_Amount", int, float)
_Figure = Number | float


class Missing(Enum):
    """In place of a result."""

    CUT_OFF = "cut off"


class Span(NamedTuple):
    """The numbers from `begin` up to `end`, which is left out. None is no limit on that side."""

    begin: Fraction | None
    end: Fraction | None
    is_whole: bool


class Bar(NamedTuple):
    """`low` and `high` are counts between which chance puts this one about 95% of the time."""

    label: str
    games: int
    chance: float | None = None
    low: int = 0
    high: int = 0
    others: int | None = None
    """The count in a second set of games."""
    values: tuple[Any, ...] = ()
    """Those that it gathers, of the values that were seen or expected."""
    span: Span | None = None
    """All the numbers that it would gather, if it is a step along the number line."""
    hits: int | None = None
    """How many of its games are in the chosen event, if there is one."""
    is_lit: bool = False
    """Whether all of its values are in that event."""
    condition: str | None = None
    """The event that a game is on this bar, if it can be picked."""


def chances_in(table: Theory | None) -> dict[Any, float]:
    """A distribution in floats."""
    if table is None or table.table is None:
        return {}
    return {value: chance.value or 0.0 for value, chance in table.table.items()}


def is_number(value: object) -> TypeGuard[_Figure]:
    """Whether a value is a number. Yes and no are not, though Python counts them as 1 and 0."""
    return type(value) in (int, float, Fraction)


def value_in_words(value: object) -> str:
    """`yes`, `3`, `does not apply`."""
    return labels.CUT_OFF if value is Missing.CUT_OFF else labels.result(value)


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
    counts: Mapping[Any, int],
    chances: Mapping[Any, float] | None = None,
    others: Mapping[Any, int] | None = None,
    *,
    words: Callable[[Any], str] = value_in_words,
    usual: Mapping[Any, int] | None = None,
) -> list[Bar]:
    """Numbers go in equal steps, with thin tails gathered up. Of other values, the commonest get a bar each.

    `words` names a value. The `usual` games are not shown, but have places kept for them, so that the bars stay where
    they are while the first games come in. A few fractions get a bar each.
    """
    games, chances = sum(counts.values()), chances or {}
    unlisted = max(0.0, 1 - math.fsum(chances.values())) if chances else 0.0
    weights = _weights(chances, counts, others or {}, usual or {})
    axis = _Axis(weights, unlisted, words)
    seen, second = axis.added_up(counts), axis.added_up(others or {})
    expected = dict.fromkeys(axis.labels, 0.0) | axis.added_up(chances)
    if (home := axis.home_of_the_unlisted) is not None:
        expected[home] += unlisted
    gathered: dict[str, list[Any]] = {label: [] for label in expected}
    for value in weights:
        gathered[axis.label(value)].append(value)
    made = []
    for label, chance in expected.items():
        bar = Bar(label, seen.get(label, 0), values=tuple(gathered[label]), span=axis.spans.get(label))
        if others is not None:
            bar = bar._replace(others=second.get(label, 0))
        if chances:
            low, high = usual_counts(min(chance, 1.0), games)
            bar = bar._replace(chance=chance, low=low, high=high)
        made.append(bar)
    return made


def _weights(chances: Mapping[Any, float], *sets_of_games: Mapping[Any, int]) -> dict[Any, float]:
    """How much each value matters to the chart: its chance, or failing that its share of the largest set of games."""
    most = max(sets_of_games, key=lambda each: sum(each.values()))
    size = sum(most.values())
    weights = dict(chances) or {value: count / size for value, count in most.items()}
    for value in chain(*sets_of_games):
        weights.setdefault(value, 0.0)
    if any(isinstance(value, bool) for value in weights):  # A yes always has a no beside it.
        weights.setdefault(False, 0.0)
        weights.setdefault(True, 0.0)
    return weights


class _Axis:
    """The bars' labels in order, and which bar each value belongs to."""

    def __init__(self, weights: Mapping[Any, float], unlisted: float, words: Callable[[Any], str]) -> None:
        self._words = words
        numbers = {value: weight for value, weight in weights.items() if is_number(value)}
        are_whole = all(type(each) is int and not self._has_name(each) for each in numbers)
        in_steps = are_whole or len(numbers) > _MOST_BARS
        self._steps = _Steps(numbers, unlisted) if numbers and in_steps else None
        rest = [value for value in weights if not (self._steps and is_number(value))]
        self._with_own_bar = set(sorted(rest, key=weights.__getitem__, reverse=True)[:_MOST_NAMED_BARS])
        self.spans = self._steps.spans if self._steps else {}
        self.labels = [*self.spans, *map(self._named, sorted(self._with_own_bar, key=order))]
        if len(rest) > len(self._with_own_bar):
            self.labels.append(labels.OTHERS)

    def _has_name(self, number: _Figure) -> bool:
        """Whether a number stands for something else, as 1 may for heads."""
        return self._words(number)[:1].isalpha()

    def _named(self, value: object) -> str:
        return labels.CUT_OFF if value is Missing.CUT_OFF else self._words(value)

    def label(self, value: object) -> str:
        if self._steps and is_number(value):
            return self._steps.label(value)
        return self._named(value) if value in self._with_own_bar else labels.OTHERS

    def added_up(self, amounts: Mapping[Any, _Amount]) -> dict[str, _Amount]:
        """The total for each bar that has any."""
        totals: dict[str, _Amount] = {}
        for value, amount in amounts.items():
            label = self.label(value)
            totals[label] = totals[label] + amount if label in totals else amount
        return totals

    @property
    def home_of_the_unlisted(self) -> str | None:
        """The bar that takes the chance which theory's table leaves out, if there is one."""
        if Missing.CUT_OFF in self._with_own_bar:
            return labels.CUT_OFF
        return self._steps.labels[-1] if self._steps and self._steps.is_open_above else None


class _Steps:
    """Equal steps along the number line, each 1, 2 or 5 times a power of ten. The end ones may take in a thin tail."""

    def __init__(self, weights: Mapping[_Figure, float], unlisted: float) -> None:
        numbers = sorted(weights)
        self._is_whole = all(type(each) is int for each in numbers)
        self._low, self._high = numbers[0], numbers[-1]
        if self._high - self._low > 20 or not self._is_whole:
            self._low, self._high = _without_thin_tails(numbers, weights)
        self._width = round_width(Fraction(self._high - self._low + self._is_whole) / _MOST_BARS, self._is_whole)
        self._first, self._last = math.floor(self._low / self._width), math.floor(self._high / self._width)
        goes_higher = numbers[-1] >= (self._last + 1) * self._width or unlisted > 1e-10
        self.is_open_above = goes_higher and self._last > self._first
        self._is_open_below = numbers[0] < self._first * self._width
        self.labels = [self._named(step) for step in range(self._first, self._last + 1)]
        self.spans: dict[str, Span] = {}
        for step, label in enumerate(self.labels, self._first):
            begin = None if step == self._first and self._is_open_below else step * self._width
            end = None if step == self._last and goes_higher else (step + 1) * self._width
            # Steps too fine for their labels to tell apart share a bar.
            self.spans[label] = Span(self.spans[label].begin if label in self.spans else begin, end, self._is_whole)

    def label(self, number: _Figure) -> str:
        within = min(max(number, self._low), self._high)
        return self.labels[math.floor(Fraction(within) / self._width) - self._first]

    def _named(self, step: int) -> str:
        begin, end = self._written(step * self._width), self._written((step + 1) * self._width - self._is_whole)
        if step == self._last and self.is_open_above:
            return f"≥{begin}"
        if step == self._first and self._is_open_below:
            return f"≤{end}"
        return begin if begin == end else labels.span(begin, end, has_minus_signs=self._first < 0)

    def _written(self, number: Fraction) -> str:
        return str(int(number)) if self._is_whole and abs(number) < 10**15 else f"{as_float(number):.6g}"


def _without_thin_tails(numbers: list[_Figure], weights: Mapping[_Figure, float]) -> tuple[_Figure, _Figure]:
    """The lowest and highest numbers that deserve a bar of their own."""
    running = dict(zip(numbers, accumulate(weights[each] for each in numbers), strict=True))
    past_the_tail = next((each for each in numbers if running[each] > _TAIL / 4), numbers[0])
    low = past_the_tail if past_the_tail - numbers[0] > 3 else numbers[0]
    high = next(each for each in numbers if running[each] >= running[numbers[-1]] - _TAIL)
    return low, max(low, high)


def round_width(least: Fraction, is_whole: bool) -> Fraction:
    """The first of 1, 2, 5, 10, 20 and so on, or of their tenths and hundredths, that is at least so wide."""
    least = max(least, Fraction(1) if is_whole else Fraction(1, 10**12))
    power = Fraction(10) ** math.floor(math.log10(least.numerator) - math.log10(least.denominator))
    return next(power * step for step in (1, 2, 5, 10) if power * step >= least)
