"""Answers from simulated games, each with its 95% interval.

With n games that count, their mean m, their variance s² and their fourth central moment m₄:

    a chance      Wilson's interval
    a mean        m ± t × √(s² / n),   where t is Student's for n − 1
    a variance    s² ± t × √((m₄ − s⁴ × (n − 3) / (n − 1)) / n),   which does not assume a normal curve of the results
    an SD         the square roots of the variance's interval
"""

import heapq
import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal, NamedTuple

from oddsmith._errors import NoTheory, OddsmithError
from oddsmith._questions.evaluation import evaluate, holds, in_endless_play, measured, ranked
from oddsmith._questions.syntax import Query
from oddsmith._sampling.direct import Items, Row
from oddsmith._values import Number, Result, as_float, order
from oddsmith._words import notes

Z = 1.959963984540054
"""A normal variable lies within this many standard deviations of its mean 95% of the time."""
_FEW_RESULTS = 20


class NoEstimate(OddsmithError):
    """None of the simulated games has a say in this question."""


@dataclass(frozen=True)
class Estimate:
    """A value from `trials` simulated games, with its 95% interval. `counted` of them met the question's condition.

    For Min, Max and Count the value is what was seen, and the interval is open on the side that was not. For Dist,
    `table` gives the share of each value and `tail` that of games cut off.
    """

    value: float | None
    low: float | None
    high: float | None
    trials: int
    seed: int
    counted: int
    table: Mapping[Result, "Estimate"] | None = field(default=None, hash=False, repr=False)
    tail: "Estimate | None" = field(default=None, repr=False)
    warning: str | None = None
    kind: Literal["estimated"] = "estimated"


class Ranged(NamedTuple):
    """A value, and the ends of its interval."""

    value: float
    low: float
    high: float


def wilson(hits: int, trials: int) -> Ranged:
    """A share and Wilson's interval: the chances that it is within Z standard errors of. It is sound near 0 and 1."""
    centre = (hits + Z * Z / 2) / (trials + Z * Z)
    half = Z * math.sqrt(hits * (trials - hits) / trials + Z * Z / 4) / (trials + Z * Z)
    # The ends are 0 and 1 exactly for no hits and for all, which rounding would miss.
    low = centre - half if hits else 0.0
    high = centre + half if hits < trials else 1.0
    return Ranged(hits / trials, low, high)


def student(freedom: int) -> float:
    """Student's t for a 95% interval: closed forms for 1 and 2, then Fisher's expansion, which is good to 0.2%."""
    if freedom == 1:
        return math.tan(0.475 * math.pi)
    if freedom == 2:
        return 0.95 * math.sqrt(2 / (1 - 0.95**2))
    terms = (
        (Z**3 + Z) / 4,
        (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
        (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
        (79 * Z**9 + 776 * Z**7 + 1482 * Z**5 - 1920 * Z**3 - 945 * Z) / 92160,
    )
    return Z + sum(term / freedom**power for power, term in enumerate(terms, 1))


def estimate(query: Query, rows: Mapping[Row, int], seed: int, tallies: frozenset[str]) -> Estimate:
    """The answer to a bound question from distinct rows and their counts."""
    trials, counts = sum(rows.values()), value_counts(query, rows, tallies)
    counted = counts.total()
    if not counted:
        if query.given:
            raise NoEstimate(notes.none_met_the_condition(trials))
        raise NoEstimate(notes.none_had_a_value(trials))
    made = partial(Estimate, trials=trials, seed=seed, counted=counted)
    if query.measure == "Dist":
        whole = counted if query.given else trials
        table = {value: made(*wilson(counts[value], whole)) for value in sorted(counts, key=order)}
        return made(None, None, None, table=table, tail=made(*wilson(whole - counted, whole)))
    if query.measure == "Count":
        seen = len(counts.keys() - {None})
        return made(seen, seen, math.inf)
    if query.measure == "Max":
        most = as_float(max(counts))
        return made(most, most, math.inf)
    if query.measure == "Min":
        least = as_float(min(counts))
        return made(least, -math.inf, least)
    if query.measure == "P" or (query.measure == "E" and {type(value) for value in counts} == {bool}):
        return made(*wilson(counts[True], counted))
    try:
        return made(*_moment(query.measure, counts), warning=notes.HEAVY_TAIL if _has_heavy_tail(counts) else None)
    except OverflowError:
        raise NoEstimate(notes.TOO_LARGE) from None


def value_counts(query: Query, rows: Mapping[Row, int], tallies: frozenset[str]) -> Counter[Any]:
    """How many of the games that have a say in a question gave it each value."""
    counts: Counter[Any] = Counter()
    try:
        for value, count in _values(query, rows.items(), tallies):
            counts[value] += count
    except NoTheory as error:
        raise NoEstimate(str(error)) from None
    return counts


class _Needed:
    """Picks out the results that a question reads, so that a game with a thousand results is no slower to ask about."""

    def __init__(self, names: frozenset[str]) -> None:
        self._names = names
        self._places: list[int] = []
        """Where those results were in the last row, among its fields and then its tallies. Most rows are alike."""

    def of(self, fields: Items, tallies: Items) -> dict[str, Result]:
        size = len(fields) + len(tallies)
        if size <= _FEW_RESULTS:
            return dict(fields + tallies)
        found = dict(fields[at] if at < len(fields) else tallies[at - len(fields)] for at in self._places if at < size)
        if found.keys() == self._names:
            return found
        results = dict(fields + tallies)
        in_order = list(results)
        self._places = [in_order.index(name) for name in self._names if name in results]
        return results


def _values(query: Query, rows: Iterable[tuple[Row, int]], tallies: frozenset[str]) -> Iterator[tuple[Result, int]]:
    """What each row gives the question. A game that was cut off is treated as theory treats one that never ends."""
    needed = _Needed(query.names)
    for (fields, added), count in rows:
        results = needed.of(fields or (), added)
        if fields is None:
            if query.given is None and query.measure in ("P", "E", "Var", "SD"):
                score = 0 if query.measure == "P" else evaluate(in_endless_play(query.subject, tallies), results)
                yield score or False, count  # A score of 0 must not make a yes-or-no result look like a number.
        elif query.measure in ("Min", "Max"):
            if (value := ranked(query, results)) is not None:
                yield value, count
        elif holds(query.given, results):
            listed = query.measure in ("Count", "Dist")
            yield evaluate(query.subject, results) if listed else measured(query, results), count


def _central(counts: Mapping[Number | float, int], size: int) -> tuple[float, list[tuple[float, int]]]:
    """The mean, and each squared distance from it with its count."""
    mean = math.fsum(float(value * count) for value, count in counts.items()) / size
    return mean, [((float(value) - mean) ** 2, count) for value, count in counts.items()]


def _moment(measure: str, counts: Counter[Number | float]) -> Ranged:
    size = counts.total()
    mean, squares = _central(counts, size)
    if size == 1:
        return Ranged(mean, -math.inf, math.inf) if measure == "E" else Ranged(0.0, 0.0, math.inf)
    variance = math.fsum(square * count for square, count in squares) / (size - 1)
    if measure == "E":
        half = student(size - 1) * math.sqrt(variance / size)
        return Ranged(mean, mean - half, mean + half)
    fourth = math.fsum(square**2 * count for square, count in squares) / size
    half = student(size - 1) * math.sqrt(max(0.0, fourth - variance**2 * (size - 3) / (size - 1)) / size)
    ranged = Ranged(variance, max(0.0, variance - half), variance + half)
    return ranged if measure == "Var" else Ranged(*map(math.sqrt, ranged))


def _has_heavy_tail(counts: Counter[Number | float]) -> bool:
    """Whether five games hold most of the spread. The interval leans on the normal curve, which then fails."""
    size = counts.total()
    _, squares = _central(counts, size)
    spread = math.fsum(square * count for square, count in squares)
    furthest = heapq.nlargest(5, (square for square, count in squares for _ in range(min(count, 5))))
    return size >= 100 and math.fsum(furthest) > spread * (0.4 if size >= 1_000 else 0.8)
