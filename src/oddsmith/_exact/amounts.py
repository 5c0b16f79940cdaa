"""An amount is an exact number, or an interval that certainly holds one."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from oddsmith._errors import NoTheory
from oddsmith._values import Number
from oddsmith._words import no_theory


@dataclass(frozen=True, slots=True)
class Interval:
    """Bounds on a number. The arithmetic on them is in fractions, so it never rounds."""

    low: Number
    high: Number

    def __add__(self, other: "Interval | Number") -> "Interval":
        low, high = ends_of(other)
        return Interval(self.low + low, self.high + high)

    def __mul__(self, other: "Interval | Number") -> "Interval":
        corners = [mine * theirs for mine in (self.low, self.high) for theirs in ends_of(other)]
        return Interval(min(corners), max(corners))

    def __sub__(self, other: "Interval | Number") -> "Interval":
        return self + other * -1

    def __rsub__(self, other: Number) -> "Interval":
        return self * -1 + other

    def __truediv__(self, other: "Interval | Number") -> "Interval":
        low, high = ends_of(other)
        if low <= 0 <= high:
            raise NoTheory(no_theory.CONDITION_TOO_UNLIKELY)
        return self * Interval(1 / Fraction(high), 1 / Fraction(low))

    def __rtruediv__(self, other: Number) -> "Interval":
        return Interval(other, other) / self

    __radd__ = __add__
    __rmul__ = __mul__


Amount = Number | Interval
Unlimited = Amount | float
"""An amount that may be infinite. It is a float only if it is `math.inf` or `-math.inf`."""


def ends_of(amount: Amount) -> tuple[Number, Number]:
    """The least and the most that an amount may be."""
    return (amount.low, amount.high) if isinstance(amount, Interval) else (amount, amount)


def total(amounts: Iterable[Amount]) -> Amount:
    """The sum of some amounts, which `sum` itself has no type for."""
    found: Amount = 0
    for amount in amounts:
        found += amount
    return found


def clipped(amount: Amount, least: Number, most: float = math.inf) -> Amount:
    """Narrow an interval, given that the true number lies from `least` to `most`."""
    if not isinstance(amount, Interval):
        return amount
    return Interval(max(amount.low, least), amount.high if amount.high < most else Fraction(most))


def quotient(top: Amount, bottom: Amount) -> Amount:
    """Divide exactly, where `/` would turn two whole numbers into a float."""
    if isinstance(top, Interval):
        return top / bottom
    return Fraction(top) / bottom


def square_root(amount: Amount) -> Amount:
    """Exact where the root is rational, and otherwise bounded to about 40 digits."""
    low, high = (_root(Fraction(end)) for end in ends_of(amount))
    if not isinstance(amount, Interval) and low * low == amount:
        return low
    # Each root was rounded down, so the upper one is raised by more than it can have lost.
    return Interval(low, high * (1 + Fraction(1, 2**127)))


def _root(square: Fraction) -> Fraction:
    """√(n/d) = √(n × d) / d, rounded down by less than one part in 2**128."""
    return Fraction(math.isqrt(square.numerator * square.denominator << 256), square.denominator << 128)
