"""The operators, and the functions that need nothing but their arguments."""

import math
import operator
import statistics
from collections.abc import Callable
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import partial
from itertools import accumulate, pairwise

from oddsmith._ti.values import (
    LONGEST_LIST,
    LONGEST_STRING,
    Error,
    Matrix,
    Value,
    compared,
    each,
    listed,
    number,
    rounded,
    string,
    whole,
    wrong_type,
)  # fmt: skip

Function = Callable[..., Value]


def _sum(one: float, other: float) -> float:
    """Digits past the 14th of the larger number are lost, so that 1.1 - 1 is exactly .1."""
    if one.is_integer() and other.is_integer():
        return rounded(one + other)
    return rounded(round(one + other, 13 - math.floor(math.log10(max(abs(one), abs(other))))))


def _quotient(one: float, other: float) -> float:
    if not other:
        raise Error("DIVIDE BY 0", "Something is divided by zero.")
    return rounded(one / other)


def _power(base: float, exponent: float) -> float:
    if not base and exponent <= 0:
        raise Error("DIVIDE BY 0" if exponent else "DOMAIN", "Zero can be raised only to a power above zero.")
    if base < 0 and not exponent.is_integer():
        raise Error("NONREAL ANS", "A negative number has no real root.")
    return rounded(math.pow(base, exponent))


def _ways(count: Callable[[int, int], int], items: float, taken: float) -> float:
    n, k = whole(items, 0, 1e12, "The number of items"), whole(taken, 0, 1e12, "The number taken")
    return rounded(math.inf if k <= n and (min(k, n - k) if count is math.comb else k) > 400 else float(count(n, k)))


def _factorial(n: float) -> float:
    if n < -0.5 or not (2 * n).is_integer():
        raise Error("DOMAIN", "A factorial needs a whole number, 0 or more.")
    return rounded(math.gamma(n + 1))


def _round(value: float, places: float = 9.0) -> float:
    step = Decimal(10) ** -whole(places, 0, 9, "The number of places")
    return float(Decimal(repr(value)).quantize(step, ROUND_HALF_UP, Context(prec=120)))


def add(one: Value, other: Value) -> Value:
    if type(one) is type(other) is str:
        if len(one) + len(other) > LONGEST_STRING:
            raise Error("MEMORY", f"A string may have at most {LONGEST_STRING:,} characters.")
        return one + other
    return each(_sum, one, other)


def multiply(one: Value, other: Value) -> Value:
    if type(one) is type(other) is Matrix:
        if one.shape[1] != other.shape[0]:
            raise Error("DIM MISMATCH", "The first matrix needs as many columns as the second has rows.")
        columns = list(zip(*other.rows, strict=True))
        return Matrix([[rounded(math.fsum(map(operator.mul, row, column))) for column in columns] for row in one.rows])
    return each(lambda x, y: rounded(x * y), one, other)


def power(base: Value, exponent: Value) -> Value:
    if type(base) is not Matrix:
        return each(_power, base, exponent)
    times, size = whole(exponent, 0, 255, "A matrix's power"), base.shape[0]
    result = Matrix([[float(row == column) for column in range(size)] for row in range(size)])
    for bit in f"{times:b}":
        result = multiply(multiply(result, result), base) if bit == "1" else multiply(result, result)
    return result


def _comparison(holds: Callable[..., bool]) -> Function:
    def compare(one: Value, other: Value) -> Value:
        if type(one) is type(other) is float:
            is_close = one != other and abs(one - other) < 1e-8 * abs(one)
            return float(holds(compared(one), compared(other)) if is_close else holds(one, other))
        if type(one) is type(other) is not list and holds in (operator.eq, operator.ne):
            return float(holds(getattr(one, "rows", one), getattr(other, "rows", other)))
        return each(compare, one, other)

    return compare


def _extreme(pick: Callable[..., float], one: Value, other: Value = None) -> Value:
    return pick(listed(one)) if other is None else each(pick, one, other)


def _part(values: Value, first: Value = 1.0, last: Value = None) -> list[float]:
    begin = whole(first, 1, len(listed(values)), "The first entry")
    return listed(values[begin - 1 : None if last is None else whole(last, begin, len(values), "The last entry")])


def _statistic(find: Callable[[list[float]], float], values: Value, counts: Value = None) -> float:
    if counts is not None:
        each(min, listed(values), listed(counts))
        if find is statistics.fmean and min(counts) >= 0 < sum(counts):
            return rounded(statistics.fmean(values, counts))
        times = [whole(count, 0, LONGEST_LIST // len(counts), "A frequency") for count in counts]
        values = [value for value, count in zip(values, times, strict=True) for _ in range(count)]
    return rounded(float(find(listed(values))))


def _dim(value: Value) -> Value:
    if type(value) not in (list, Matrix):
        raise wrong_type(value, "a list or a matrix")
    return list(map(float, value.shape)) if type(value) is Matrix else float(len(value))


def _augment(one: Value, other: Value) -> Value:
    if type(one) is type(other) is Matrix:
        if one.shape[0] != other.shape[0]:
            raise Error("DIM MISMATCH", "These matrices need the same number of rows.")
        return Matrix([left + right for left, right in zip(one.rows, other.rows, strict=True)])
    return listed(one) + listed(other)


def _sub(text: Value, first: Value, length: Value) -> str:
    begin = whole(first, 1, len(string(text)), "The place in the string", "INVALID DIM") - 1
    return string(text)[begin : begin + whole(length, 1, len(text) - begin, "The length", "INVALID DIM")]


def _transposed(matrix: Value) -> Matrix:
    if type(matrix) is not Matrix:
        raise wrong_type(matrix, "a matrix")
    return Matrix([list(column) for column in zip(*matrix.rows, strict=True)])


def _binomial(trials: Value, chance: Value, hits: Value = None, *, running: bool = False) -> Value:
    n, p = whole(trials, 1, 1000, "The number of trials"), number(chance)
    if not 0 <= p <= 1:
        raise Error("DOMAIN", "A chance is from 0 to 1.")
    table = [math.comb(n, k) * p**k * (1 - p) ** (n - k) for k in range(n + 1)]
    table = list(map(rounded, accumulate(table) if running else table))
    return table if hits is None else each(lambda k: table[whole(k, 0, n, "The number of successes")], hits)


def _on_each(function: Callable[..., float]) -> Function:
    return partial(each, lambda *numbers: rounded(float(function(*numbers))))


def _real(function: Callable[[float], float]) -> Function:
    def checked(value: float) -> float:
        if value < 0:
            raise Error("NONREAL ANS", "This has no real answer for a negative number.")
        return function(value)

    return _on_each(checked)


_SIGNS = {"=": operator.eq, "≠": operator.ne, "<": operator.lt, "≤": operator.le, ">": operator.gt, "≥": operator.ge}
LEVELS: list[dict[str, Function]] = [
    {
        "or": partial(each, lambda x, y: float(bool(x or y))),
        "xor": partial(each, lambda x, y: float(bool(x) != bool(y))),
    },
    {"and": partial(each, lambda x, y: float(bool(x and y)))},
    {sign: _comparison(holds) for sign, holds in _SIGNS.items()},
    {"+": add, "-": partial(each, lambda x, y: _sum(x, -y))},
    {"*": multiply, "/": partial(each, _quotient)},
    {"ncr": partial(each, partial(_ways, math.comb)), "npr": partial(each, partial(_ways, math.perm))},
]
"""The operators between two values, the loosest first."""
negate = partial(each, lambda x: 0.0 - x)
POSTFIX: dict[str, Function] = {
    "!": partial(each, _factorial),
    "²": lambda value: power(value, 2.0),
    "³": lambda value: power(value, 3.0),
    "⁻¹": lambda value: power(value, -1.0),
    "ᵀ": _transposed,
}
FUNCTIONS: dict[str, tuple[int, int, Function]] = {
    "abs": (1, 1, _on_each(abs)),
    "int": (1, 1, _on_each(math.floor)),
    "ipart": (1, 1, _on_each(math.trunc)),
    "fpart": (1, 1, _on_each(lambda x: _sum(x, -float(math.trunc(x))))),
    "not": (1, 1, _on_each(operator.not_)),
    "round": (1, 2, _on_each(_round)),
    "sqrt": (1, 1, _real(math.sqrt)),
    "ln": (1, 1, _real(math.log)),
    "log": (1, 1, _real(math.log10)),
    "remainder": (2, 2, _on_each(lambda x, y: whole(x, 0, 1e14, "The number") % whole(y, 1, 1e14, "The divisor"))),
    "gcd": (2, 2, _on_each(lambda *pair: math.gcd(*(whole(x, 0, 1e12, "Each number") for x in pair)))),
    "lcm": (2, 2, _on_each(lambda *pair: math.lcm(*(whole(x, 0, 1e12, "Each number") for x in pair)))),
    "invnorm": (1, 3, _on_each(lambda p, mean=0.0, spread=1.0: statistics.NormalDist(mean, spread).inv_cdf(p))),
    "binompdf": (2, 3, _binomial),
    "binomcdf": (2, 3, partial(_binomial, running=True)),
    "min": (1, 2, partial(_extreme, min)),
    "max": (1, 2, partial(_extreme, max)),
    "sum": (1, 3, lambda *given: rounded(math.fsum(_part(*given)))),
    "prod": (1, 3, lambda *given: rounded(math.prod(_part(*given)))),
    "mean": (1, 2, partial(_statistic, statistics.fmean)),
    "median": (1, 2, partial(_statistic, statistics.median)),
    "stddev": (1, 2, partial(_statistic, statistics.stdev)),
    "variance": (1, 2, partial(_statistic, statistics.variance)),
    "cumsum": (1, 1, lambda values: list(accumulate(listed(values), _sum))),
    "δlist": (1, 1, lambda values: listed([_sum(after, -before) for before, after in pairwise(listed(values))])),
    "augment": (2, 2, _augment),
    "dim": (1, 1, _dim),
    "sub": (3, 3, _sub),
    "length": (1, 1, lambda text: float(len(string(text)))),
    "instring": (
        2,
        3,
        lambda text, part, at=1.0: string(text).find(string(part), whole(at, 1, 1e9, "The start") - 1) + 1.0,
    ),
}
"""Each by its name in lower case, with the fewest and most arguments that it takes."""
