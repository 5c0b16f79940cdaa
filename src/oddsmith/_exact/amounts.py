"""An amount is an exact number, an interval that certainly holds one, or an infinity."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from oddsmith._errors import NoTheory
from oddsmith._values import Number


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
            raise NoTheory("The condition is too unlikely for its chance to be told from 0 without fractions.")
        return self * Interval(1 / Fraction(high), 1 / Fraction(low))

    def __rtruediv__(self, other: Number) -> "Interval":
        return Interval(other, other) / self

    __radd__ = __add__
    __rmul__ = __mul__


Amount = Any
"""A Number or an Interval; where stated, also `math.inf` or `-math.inf`."""


def ends_of(amount: Interval | Number) -> tuple[Number, Number]:
    """The least and the most that an amount may be."""
    return (amount.low, amount.high) if isinstance(amount, Interval) else (amount, amount)


def clipped(amount: Amount, least: Number, most: float = math.inf) -> Amount:
    """An amount that is known to lie between two numbers."""
    if not isinstance(amount, Interval):
        return amount
    return Interval(max(amount.low, least), amount.high if amount.high < most else Fraction(most))


def quotient(top: Amount, bottom: Amount) -> Amount:
    """Division that keeps whole numbers exact."""
    return (Fraction(top) if isinstance(top, int) else top) / bottom


def square_root(amount: Amount) -> Amount:
    """Exact where the root is rational, and otherwise bounded to about 40 digits."""
    if amount == math.inf:
        return amount
    low, high = (_root(Fraction(end)) for end in ends_of(amount))
    if not isinstance(amount, Interval) and low * low == amount:
        return low
    return Interval(low, high * (1 + Fraction(1, 2**127)))


def _root(square: Fraction) -> Fraction:
    return Fraction(math.isqrt(square.numerator * square.denominator << 256), square.denominator << 128)
