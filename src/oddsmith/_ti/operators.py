"""The signs and words that stand between two values, or after one."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from functools import partial

from oddsmith._ti import matrices
from oddsmith._ti.values import LONGEST_STRING, Error, Matrix, Value, compared, each, each_cell, rounded, whole

Operator = Callable[[Value, Value], Value]


def plus(one: float, other: float) -> float:
    """Digits past the 14th of the larger number are lost, so that 1.1 - 1 is exactly .1."""
    if one.is_integer() and other.is_integer():
        return rounded(one + other)
    return rounded(round(one + other, 13 - math.floor(math.log10(max(abs(one), abs(other))))))


def minus(one: float, other: float) -> float:
    return plus(one, -other)


def _times(one: float, other: float) -> float:
    return rounded(one * other)


def quotient(one: float, other: float) -> float:
    if not other:
        raise Error("DIVIDE BY 0", "Something is divided by zero.")
    return rounded(one / other)


def _power(base: float, exponent: float) -> float:
    """A negative number has a real power p/q where q is odd, so that (⁻8)^(1/3) is ⁻2."""
    if not base and exponent <= 0:
        raise Error("DOMAIN", "Zero can be raised only to a power above zero.")
    if base >= 0 or exponent.is_integer():
        return rounded(math.pow(base, exponent))
    ratio = Fraction(exponent).limit_denominator(9999)
    if ratio.denominator % 2 == 0 or not math.isclose(ratio, exponent, rel_tol=1e-13):
        raise Error("NONREAL ANS", "A negative number has odd roots, such as a cube root, but no others.")
    size = math.pow(-base, ratio)
    return rounded(-size if ratio.numerator % 2 else size)


def root(degree: float, value: float) -> float:
    if not degree:
        raise Error("DOMAIN", "There is no root of degree zero.")
    return _power(value, 1 / degree)


def _ways(count: Callable[[int, int], int], items: float, taken: float) -> float:
    n, k = whole(items, 0, 1e12, "The number of items"), whole(taken, 0, 1e12, "The number taken")
    factors = min(k, n - k) if count is math.comb else k
    return rounded(math.inf if k <= n and factors > 400 else float(count(n, k)))


def _factorial(n: float) -> float:
    if n < -0.5 or not (2 * n).is_integer():
        raise Error("DOMAIN", "A factorial needs a whole number, 0 or more.")
    return rounded(math.gamma(n + 1))


def add(one: Value, other: Value) -> Value:
    if isinstance(one, float) and isinstance(other, float):
        return plus(one, other)
    if isinstance(one, str) and isinstance(other, str):
        if len(one) + len(other) > LONGEST_STRING:
            raise Error("MEMORY", f"A string may have at most {LONGEST_STRING:,} characters.")
        return one + other
    return matrices.cell_by_cell(plus, one, other) if isinstance(one, Matrix) else each(plus, one, other)


def subtract(one: Value, other: Value) -> Value:
    return matrices.cell_by_cell(minus, one, other) if isinstance(one, Matrix) else each(minus, one, other)


def multiply(one: Value, other: Value) -> Value:
    if isinstance(one, float) and isinstance(other, float):
        return rounded(one * other)
    if isinstance(other, Matrix):
        return matrices.product(one, other) if isinstance(one, Matrix) else each_cell(_times, other, one)
    return each_cell(_times, one, other) if isinstance(one, Matrix) else each(_times, one, other)


def power(base: Value, exponent: Value) -> Value:
    return matrices.power(base, exponent) if isinstance(base, Matrix) else each(_power, base, exponent)


def _inverse(value: Value) -> Value:
    return matrices.inverse(value) if isinstance(value, Matrix) else each(quotient, 1.0, value)


def negate(value: Value) -> Value:
    return each_cell(lambda x: 0.0 - x, value)


def _comparison(holds: Callable[..., bool]) -> Operator:
    def of_numbers(one: float, other: float) -> float:
        is_close = one != other and abs(one - other) < 1e-8 * abs(one)
        return float(holds(compared(one), compared(other)) if is_close else holds(one, other))

    def compare(one: Value, other: Value) -> Value:
        if isinstance(one, float) and isinstance(other, float):
            return of_numbers(one, other)
        if holds in (operator.eq, operator.ne):
            if isinstance(one, str) and isinstance(other, str):
                return float(holds(one, other))
            if isinstance(one, Matrix):
                cells = [cell for row in matrices.cell_by_cell(of_numbers, one, other).rows for cell in row]
                return min(cells) if holds is operator.eq else max(cells)
        return each(of_numbers, one, other)

    return compare


_SIGNS = {"=": operator.eq, "≠": operator.ne, "<": operator.lt, "≤": operator.le, ">": operator.gt, "≥": operator.ge}
LEVELS: list[dict[str, Operator]] = [
    {
        "or": partial(each, lambda x, y: float(bool(x or y))),
        "xor": partial(each, lambda x, y: float(bool(x) != bool(y))),
    },
    {"and": partial(each, lambda x, y: float(bool(x and y)))},
    {sign: _comparison(holds) for sign, holds in _SIGNS.items()},
    {"+": add, "-": subtract},
    {"*": multiply, "/": partial(each_cell, quotient)},
    {"ncr": partial(each, partial(_ways, math.comb)), "npr": partial(each, partial(_ways, math.perm))},
]
"""The operators between two values, the loosest first. Negation, then POWERS, then POSTFIX bind tighter still."""
POWERS: dict[str, Operator] = {"^": power, "ˣ√": partial(each, root)}
POSTFIX: dict[str, Callable[[Value], Value]] = {
    "!": partial(each, _factorial),
    "²": lambda value: power(value, 2.0),
    "³": lambda value: power(value, 3.0),
    "⁻¹": _inverse,
    "ᵀ": matrices.transposed,
    "%": lambda value: each(quotient, value, 100.0),
}
