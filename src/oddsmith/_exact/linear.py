"""Sparse linear equations, solved by eliminating one unknown at a time, and the meter on arithmetic in fractions."""

import heapq
from collections.abc import Iterable, Mapping
from fractions import Fraction
from math import gcd, lcm, prod
from typing import Any

from oddsmith._budget import DEFAULT, flag_hint
from oddsmith._errors import OverBudget
from oddsmith._progress import report
from oddsmith._values import Number

Rows = dict[int, dict[int, Any]]
_UNIT = -1
"""The column of a row that holds its constant."""


class TooMuchWork(OverBudget):
    """The arithmetic ran past the budget."""


class Meter:
    """Counts arithmetic in steps of about a microsecond. It never reads a clock, so an answer's kind is repeatable."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.spent = 0.0
        self._next_report = min(50_000.0, limit)

    @classmethod
    def lenient(cls, limit: int) -> "Meter":
        """A meter for work that has nothing cheaper to fall back on, which a low limit on fractions does not stop."""
        return cls(4 * max(limit, DEFAULT.work))

    @staticmethod
    def cost(number: Number | float) -> float:
        """The steps in one sum or product of numbers about this long."""
        if isinstance(number, float):
            return 0.2
        top, bottom = number.as_integer_ratio()
        bits = (abs(top) | bottom).bit_length()
        return 1 + bits / 400 + bits * bits / 1200**2

    def charge(self, operations: float, number: Number | float) -> None:
        """Count some operations on numbers about as long as this one."""
        self.spent += operations * self.cost(number)
        if self.spent > self._next_report:
            self.expect(0)
            self._next_report = min(self.spent + 50_000, self.limit)
            report("Steps of arithmetic", int(self.spent))

    def expect(self, steps: float) -> None:
        """Stop now if this much more would be too much."""
        if self.spent + steps > self.limit:
            raise TooMuchWork(f"Solving would take more than {self.limit:,} steps of arithmetic{flag_hint('work')}.")


def weighted_sum(terms: Iterable[tuple[int, Number]], divisor: int) -> Number:
    """The sum of weight × value, over `divisor`. Reducing once, at the end, is several times quicker than Fraction."""
    top, bottom = 0, 1
    for weight, value in terms:
        if value:
            denominator = value.denominator
            if denominator == bottom:
                top += weight * value.numerator
            else:
                shared = gcd(bottom, denominator)
                top = top * (denominator // shared) + weight * value.numerator * (bottom // shared)
                bottom *= denominator // shared
    return Fraction(top, bottom * divisor) if top else 0


def eliminate(rows: Rows, constants: Mapping[int, Any], meter: Meter) -> dict[int, Any]:
    """Solve, for each i, 0 = constants[i] + the sum over j of rows[i][j] × x[j]. The rows are used up.

    Rows hold floats, or else whole numbers, which stay whole: reducing a row at a time is several times quicker than
    Fraction. The next unknown to go is always the one that makes the fewest new terms (Markowitz's rule).
    """
    exact = not any(type(row[unknown]) is float for unknown, row in rows.items())
    bottom = lcm(*{constant.denominator for constant in constants.values()}) if exact else 1
    users: dict[int, set[int]] = {unknown: set() for unknown in (*rows, _UNIT)}
    for unknown, row in rows.items():
        if constant := constants[unknown]:
            row[_UNIT] = constant.numerator * (bottom // constant.denominator) if exact else constant
        for other in row:
            users[other].add(unknown)
    queue = [((len(users[unknown]) - 1) * len(row), rank, unknown) for rank, (unknown, row) in enumerate(rows.items())]
    heapq.heapify(queue)
    pivots = []
    while queue:
        stale, rank, unknown = heapq.heappop(queue)
        row, mine = rows[unknown], users[unknown]
        if (fill := (len(mine) - 1) * len(row)) > stale:
            heapq.heappush(queue, (fill, rank, unknown))
            continue
        for other in row:
            users[other].remove(unknown)
        pivots.append((unknown, pivot := -row.pop(unknown)))
        for user in mine:
            for other in row.keys() - rows[user].keys():
                users[other].add(user)
            rows[user] = _substituted(rows[user], unknown, pivot, row)
            meter.charge(1 + len(rows[user]) / 4, rows[user][user])
    values: dict[int, Any] = {_UNIT: Fraction(1, bottom) if exact else 1.0}
    for unknown, pivot in reversed(pivots):
        terms = [(weight, values[other]) for other, weight in rows[unknown].items()]
        values[unknown] = weighted_sum(terms, pivot) if exact else sum(map(prod, terms)) / pivot
        meter.charge(1 + len(terms) / 2, values[unknown])
    del values[_UNIT]
    return values


def _substituted(theirs: dict[int, Any], unknown: int, pivot: Any, row: dict[int, Any]) -> dict[int, Any]:
    """One row without an unknown, given that `pivot` times it is the sum that another row makes."""
    factor = theirs.pop(unknown)
    if type(pivot) is float:
        scale, factor = 1, factor / pivot
    else:
        shared = gcd(pivot, factor)
        scale, factor = pivot // shared, factor // shared
    if scale != 1:
        theirs = {other: weight * scale for other, weight in theirs.items()}
    for other, weight in row.items():
        theirs[other] = theirs.get(other, 0) + factor * weight
    if type(pivot) is not float and (shared := gcd(*theirs.values())) > 1:
        return {other: weight // shared for other, weight in theirs.items()}
    return theirs
