"""Sparse linear equations, solved by eliminating one unknown at a time, and the meter on arithmetic in fractions."""

import heapq
from collections.abc import Iterable
from fractions import Fraction
from math import gcd
from typing import Any

from oddsmith._budget import DEFAULT, flag
from oddsmith._errors import OverBudget
from oddsmith._progress import report
from oddsmith._values import Number

Rows = dict[int, dict[int, Any]]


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
        return cls(max(limit, DEFAULT.work))

    @staticmethod
    def cost(number: Number | float) -> float:
        """The steps in one sum or product of numbers about this long."""
        if isinstance(number, float):
            return 0.2
        bits = max(number.numerator.bit_length(), number.denominator.bit_length())
        return 1 + bits / 400 + (bits / 1200) ** 2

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
            raise TooMuchWork(f"Solving would take more than {self.limit:,} steps of arithmetic ({flag('work')}).")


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


def eliminate(rows: Rows, constants: dict[int, Any], meter: Meter) -> dict[int, Any]:
    """Solve x[i] = constants[i] + the sum over j of rows[i][j] × x[j], in fractions or floats. Both are used up.

    The next unknown to go is always the one that makes the fewest new terms (Markowitz's rule).
    """
    users: dict[int, set[int]] = {unknown: set() for unknown in rows}
    for unknown, row in rows.items():
        for other in row:
            users[other].add(unknown)
    queue = [(len(users[unknown]) * len(row), rank, unknown) for rank, (unknown, row) in enumerate(rows.items())]
    heapq.heapify(queue)
    gone = []
    while queue:
        stale, rank, unknown = heapq.heappop(queue)
        row, mine = rows[unknown], users[unknown]
        if (fill := len(mine) * len(row)) > stale:
            heapq.heappush(queue, (fill, rank, unknown))
            continue
        gone.append(unknown)
        constant = constants[unknown]
        if unknown in row:
            mine.remove(unknown)
            leaving = 1 - row.pop(unknown)
            constant = constants[unknown] = constant / leaving
            for other in row:
                row[other] /= leaving
        for other in row:
            users[other].remove(unknown)
        for user in mine:
            theirs = rows[user]
            factor = theirs.pop(unknown)
            meter.charge(2 * len(row) + 1, factor)
            if constant:
                constants[user] += factor * constant
                meter.charge(1, constant)
            for other, coefficient in row.items():
                if other in theirs:
                    theirs[other] += factor * coefficient
                else:
                    theirs[other] = factor * coefficient
                    users[other].add(user)
    for unknown in reversed(gone):
        for other, coefficient in rows[unknown].items():
            constants[unknown] += coefficient * constants[other]
        meter.charge(2 * len(rows[unknown]), constants[unknown])
    return constants
