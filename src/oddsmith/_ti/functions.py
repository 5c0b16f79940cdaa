"""The table of functions, and those of them that are too small for a file of their own."""

import math
import operator
from collections.abc import Callable
from functools import partial
from itertools import accumulate, pairwise
from typing import NamedTuple

from oddsmith._ti import distributions, draws, matrices
from oddsmith._ti.display import to_places
from oddsmith._ti.memory import Memory
from oddsmith._ti.operators import minus, plus, quotient, root
from oddsmith._ti.summaries import Sample
from oddsmith._ti.values import Error, Matrix, Value, each, each_cell, listed, rounded, string, whole, wrong_type


class Function(NamedTuple):
    """It takes from `least` to `most` arguments, and `cost` more steps than usual for each number that it works on."""

    least: int
    most: int
    work: Callable[..., Value]
    cost: int = 0
    uses_memory: bool = False
    """Whether `work` takes the memory first, for its modes or its generator."""


def _on_each(function: Callable[..., float]) -> Callable[..., Value]:
    return partial(each, lambda *numbers: rounded(float(function(*numbers))))


def _on_each_cell(function: Callable[..., float]) -> Callable[..., Value]:
    return partial(each_cell, lambda *numbers: rounded(float(function(*numbers))))


def _not_negative(value: float) -> float:
    if value < 0:
        raise Error("NONREAL ANS", "This has no real answer for a negative number.")
    return value


def _log(value: float, base: float = 10.0) -> float:
    return quotient(math.log10(_not_negative(value)), math.log10(_not_negative(base)))


def _natural(value: float) -> int:
    return whole(value, 0, 1e12, "Each number")


def _remainder(dividend: float, divisor: float) -> float:
    if not divisor:
        raise Error("DIVIDE BY 0", "There is no remainder after dividing by zero.")
    return _natural(dividend) % _natural(divisor)


def _extreme(pick: Callable[..., float], one: Value, other: Value | None = None) -> Value:
    return pick(listed(one)) if other is None else each(pick, one, other)


def _place(value: Value, first: int, last: int, what: str) -> int:
    """A place that is no counting number is a DOMAIN error. One that is merely out of range is INVALID DIM."""
    whole(value, 1, 1e12, what)
    return whole(value, first, last, what, "INVALID DIM")


def _part(values: Value, first: Value = 1.0, last: Value | None = None) -> list[float]:
    numbers = listed(values)
    begin = _place(first, 1, len(numbers), "The first entry")
    return numbers[begin - 1 : None if last is None else _place(last, begin, len(numbers), "The last entry")]


def _running_totals(value: Value) -> Value:
    """In a matrix they run down each column."""
    if isinstance(value, Matrix):
        return matrices.transposed(Matrix(accumulate(column, plus) for column in value.columns))
    return list(accumulate(listed(value), plus))


def _differences(values: Value) -> list[float]:
    if len(listed(values)) < 2:
        raise Error("INVALID DIM", "Differences need a list of at least two entries.")
    return [minus(after, before) for before, after in pairwise(listed(values))]


def _dim(value: Value) -> Value:
    if isinstance(value, Matrix):
        return [float(value.height), float(value.width)]
    if isinstance(value, list):
        return float(len(value))
    raise wrong_type(value, "a list or a matrix")


def _augment(one: Value, other: Value) -> Value:
    return matrices.side_by_side(one, other) if isinstance(one, Matrix) else listed(one) + listed(other)


def _sub(value: Value, first: Value, length: Value) -> str:
    text = string(value)
    begin = _place(first, 1, len(text), "The place in the string") - 1
    return text[begin : begin + _place(length, 1, len(text) - begin, "The length")]


def _in_string(text: Value, part: Value, start: Value = 1.0) -> float:
    return string(text).find(string(part), whole(start, 1, 1e9, "The start") - 1) + 1.0


def _of_an_angle(function: Callable[[float], float], memory: Memory, value: Value) -> Value:
    return each(lambda angle: rounded(round(function(angle * memory.radian), 13)), value)


def _as_an_angle(function: Callable[[float], float], memory: Memory, value: Value) -> Value:
    return each(lambda ratio: rounded(function(ratio) / memory.radian), value)


def _tan(radians: float) -> float:
    if not round(math.cos(radians), 13):
        raise Error("DOMAIN", "A right angle has no tangent.")
    return math.tan(radians)


def _to_string(memory: Memory, value: Value) -> str:
    if isinstance(value, str):
        raise wrong_type(value, "a number, a list or a matrix")
    return memory.display.shown(value).replace("\n ", "").replace(" ", ",")


DRAWS = {
    "randint": Function(2, 3, draws.integer, uses_memory=True),
    "randintnorep": Function(2, 3, draws.no_repeats, uses_memory=True),
    "randbin": Function(2, 3, draws.binomial, uses_memory=True),
    "randnorm": Function(2, 3, draws.normal, uses_memory=True),
}
"""These pay for their lists before they draw them."""
_TAIL_COST, _SEARCH_COST = 100, 5_000
FUNCTIONS = {
    "abs": Function(1, 1, _on_each_cell(abs)),
    "int": Function(1, 1, _on_each_cell(math.floor)),
    "ipart": Function(1, 1, _on_each_cell(math.trunc)),
    "fpart": Function(1, 1, _on_each_cell(lambda x: minus(x, float(math.trunc(x))))),
    "round": Function(1, 2, _on_each_cell(to_places)),
    "not": Function(1, 1, _on_each(operator.not_)),
    "√": Function(1, 1, _on_each(lambda x: math.sqrt(_not_negative(x)))),
    "³√": Function(1, 1, _on_each(partial(root, 3.0))),
    "𝑒^": Function(1, 1, _on_each(math.exp)),
    "₁₀^": Function(1, 1, _on_each(partial(math.pow, 10))),
    "ln": Function(1, 1, _on_each(lambda x: math.log(_not_negative(x)))),
    "log": Function(1, 2, _on_each(_log)),
    "logbase": Function(2, 2, _on_each(_log)),
    "remainder": Function(2, 2, _on_each(_remainder)),
    "gcd": Function(2, 2, _on_each(lambda x, y: math.gcd(_natural(x), _natural(y)))),
    "lcm": Function(2, 2, _on_each(lambda x, y: math.lcm(_natural(x), _natural(y)))),
    # Angles
    "sin": Function(1, 1, partial(_of_an_angle, math.sin), uses_memory=True),
    "cos": Function(1, 1, partial(_of_an_angle, math.cos), uses_memory=True),
    "tan": Function(1, 1, partial(_of_an_angle, _tan), uses_memory=True),
    "sin⁻¹": Function(1, 1, partial(_as_an_angle, math.asin), uses_memory=True),
    "cos⁻¹": Function(1, 1, partial(_as_an_angle, math.acos), uses_memory=True),
    "tan⁻¹": Function(1, 1, partial(_as_an_angle, math.atan), uses_memory=True),
    # Chance
    **DRAWS,
    "randm": Function(2, 2, draws.random_matrix, uses_memory=True),
    "binompdf": Function(2, 3, distributions.binomial_pdf, _TAIL_COST),
    "binomcdf": Function(2, 3, distributions.binomial_cdf, _TAIL_COST),
    "invbinom": Function(3, 3, partial(each, distributions.inverse_binomial), _SEARCH_COST),
    "geometpdf": Function(2, 2, partial(each, distributions.geometric_pdf)),
    "geometcdf": Function(2, 2, partial(each, distributions.geometric_cdf)),
    "poissonpdf": Function(2, 2, partial(each, distributions.poisson_pdf), _TAIL_COST),
    "poissoncdf": Function(2, 2, partial(each, distributions.poisson_cdf), _TAIL_COST),
    "normalpdf": Function(1, 3, partial(each, distributions.normal_pdf)),
    "normalcdf": Function(2, 4, partial(each, distributions.normal_cdf), _TAIL_COST),
    "invnorm": Function(1, 4, distributions.inverse_normal),
    "tpdf": Function(2, 2, partial(each, distributions.t_pdf), _TAIL_COST),
    "tcdf": Function(3, 3, partial(each, distributions.t_cdf), _TAIL_COST),
    "invt": Function(2, 2, partial(each, distributions.inverse_t), _SEARCH_COST),
    "χ²pdf": Function(2, 2, partial(each, distributions.chi_square_pdf), _TAIL_COST),
    "χ²cdf": Function(3, 3, partial(each, distributions.chi_square_cdf), _TAIL_COST),
    "fpdf": Function(3, 3, partial(each, distributions.f_pdf), _TAIL_COST),
    "fcdf": Function(4, 4, partial(each, distributions.f_cdf), _TAIL_COST),
    # Lists
    "min": Function(1, 2, partial(_extreme, min)),
    "max": Function(1, 2, partial(_extreme, max)),
    "sum": Function(1, 3, lambda *given: rounded(math.fsum(_part(*given)))),
    "prod": Function(1, 3, lambda *given: rounded(math.prod(_part(*given)))),
    "mean": Function(1, 2, lambda *given: rounded(Sample(*given).mean)),
    "median": Function(1, 2, lambda *given: Sample(*given).median()),
    "stddev": Function(1, 2, lambda *given: rounded(math.sqrt(Sample(*given).variance()))),
    "variance": Function(1, 2, lambda *given: rounded(Sample(*given).variance())),
    "cumsum": Function(1, 1, _running_totals),
    "δlist": Function(1, 1, _differences),
    "augment": Function(2, 2, _augment),
    "dim": Function(1, 1, _dim),
    # Matrices
    "det": Function(1, 1, matrices.determinant),
    "identity": Function(1, 1, matrices.identity),
    "ref": Function(1, 1, matrices.row_echelon),
    "rref": Function(1, 1, partial(matrices.row_echelon, reduced=True)),
    "rowswap": Function(3, 3, matrices.rows_swapped),
    "row+": Function(3, 3, partial(matrices.row_added, 1.0)),
    "*row": Function(3, 3, matrices.row_multiplied),
    "*row+": Function(4, 4, matrices.row_added),
    # Strings
    "sub": Function(3, 3, _sub),
    "length": Function(1, 1, lambda text: float(len(string(text)))),
    "instring": Function(2, 3, _in_string),
    "tostring": Function(1, 1, _to_string, uses_memory=True),
}
"""Each by its name in lower case."""
