"""The functions of whole matrices."""

import math
import operator
from collections.abc import Callable
from decimal import Context, Decimal, localcontext
from typing import NamedTuple

from oddsmith._ti.values import LONGEST_SIDE, Error, Matrix, Value, decimal, matrix, number, rounded, whole

_ELIMINATION = Context(prec=40)
_LOST = Decimal("1e-13")
"""A difference this much smaller than its parts lies past the 14 digits of a calculator, where it would be 0."""


def side(value: Value) -> int:
    return whole(value, 1, LONGEST_SIDE, "A matrix's side", "INVALID DIM")


def identity(size: Value) -> Matrix:
    places = range(side(size))
    return Matrix([float(row == column) for column in places] for row in places)


def _square(value: Value) -> Matrix:
    given = matrix(value)
    if given.height != given.width:
        raise Error("INVALID DIM", f"This needs a square matrix, not one of {given.height} by {given.width}.")
    return given


def cell_by_cell(function: Callable[[float, float], float], first: Value, second: Value) -> Matrix:
    one, other = matrix(first), matrix(second)
    if (one.height, one.width) != (other.height, other.width):
        sizes = f"{one.height} by {one.width} and {other.height} by {other.width}"
        raise Error("DIM MISMATCH", f"These matrices must be the same size, but are {sizes}.")
    return Matrix(map(function, left, right) for left, right in zip(one.rows, other.rows, strict=True))


def side_by_side(one: Matrix, second: Value) -> Matrix:
    other = matrix(second)
    if one.height != other.height:
        raise Error("DIM MISMATCH", "These matrices need the same number of rows.")
    return Matrix(left + right for left, right in zip(one.rows, other.rows, strict=True))


def transposed(value: Value) -> Matrix:
    return Matrix(matrix(value).columns)


def _dot(row: list[float], column: list[float]) -> float:
    terms = list(map(operator.mul, row, column))
    total = math.fsum(terms)
    return 0.0 if abs(total) < float(_LOST) * max(map(abs, terms)) else rounded(total)


def product(one: Matrix, other: Matrix) -> Matrix:
    if one.width != other.height:
        raise Error("DIM MISMATCH", "The first matrix needs as many columns as the second has rows.")
    columns = other.columns
    return Matrix([_dot(row, column) for column in columns] for row in one.rows)


def power(base: Matrix, exponent: Value) -> Matrix:
    """A power of -1 is taken for the inverse, since that is how plain text spells the inverse key."""
    if exponent == -1:
        return inverse(base)
    result = identity(float(_square(base).height))
    for bit in f"""{whole(exponent, 0, 255, "A matrix's power"):b}""":
        result = product(result, result)
        if bit == "1":
            result = product(result, base)
    return result


class _Echelon(NamedTuple):
    rows: list[list[float]]
    pivot_columns: list[int]
    scale: float
    """The product of the pivots, with its sign changed at each swap of rows."""


def _less(one: Decimal, other: Decimal) -> Decimal:
    difference = one - other
    return difference if abs(difference) > _LOST * abs(one) else Decimal(0)


def _eliminated(given: list[list[float]], *, above_too: bool) -> _Echelon:
    """Gaussian elimination. Each column's largest entry is its pivot, which is made 1."""
    rows = [list(map(decimal, row)) for row in given]
    pivot_columns: list[int] = []
    scale = Decimal(1)
    with localcontext(_ELIMINATION):
        for column in range(len(rows[0])):
            top = len(pivot_columns)
            sizes = [abs(row[column]) for row in rows[top:]]
            if not any(sizes):
                continue
            best = top + sizes.index(max(sizes))
            rows[top], rows[best] = rows[best], rows[top]
            pivot = rows[top][column]
            scale *= pivot if best == top else -pivot
            rows[top] = [cell / pivot for cell in rows[top]]
            for at in range(0 if above_too else top, len(rows)):
                if at != top and (times := rows[at][column]):
                    rows[at] = [_less(cell, times * unit) for cell, unit in zip(rows[at], rows[top], strict=True)]
            pivot_columns.append(column)
    return _Echelon([[rounded(float(cell)) for cell in row] for row in rows], pivot_columns, float(scale))


def inverse(value: Matrix) -> Matrix:
    """Elimination turns [A | I] into [I | A⁻¹]."""
    size = _square(value).height
    joined = [left + right for left, right in zip(value.rows, identity(float(size)).rows, strict=True)]
    echelon = _eliminated(joined, above_too=True)
    if echelon.pivot_columns != list(range(size)):
        raise Error("SINGULAR MAT", "This matrix has no inverse, since its determinant is 0.")
    return Matrix(row[size:] for row in echelon.rows)


def determinant(value: Value) -> float:
    echelon = _eliminated(_square(value).rows, above_too=False)
    return rounded(echelon.scale) if len(echelon.pivot_columns) == len(echelon.rows) else 0.0


def row_echelon(value: Value, *, reduced: bool = False) -> Matrix:
    given = matrix(value)
    if given.height > given.width:
        raise Error("INVALID DIM", "This needs a matrix with at least as many columns as rows.")
    return Matrix(_eliminated(given.rows, above_too=reduced).rows)


def _row_index(given: Matrix, row: Value) -> int:
    return whole(row, 1, given.height, "The row", "INVALID DIM") - 1


def rows_swapped(value: Value, first: Value, second: Value) -> Matrix:
    result = Matrix(matrix(value).rows)
    one, other = _row_index(result, first), _row_index(result, second)
    result.rows[one], result.rows[other] = result.rows[other], result.rows[one]
    return result


def row_multiplied(times: Value, value: Value, row: Value) -> Matrix:
    result = Matrix(matrix(value).rows)
    at = _row_index(result, row)
    result.rows[at] = [rounded(number(times) * cell) for cell in result.rows[at]]
    return result


def row_added(times: Value, value: Value, source: Value, target: Value) -> Matrix:
    """A multiple of the source row is added to the target row."""
    result = Matrix(matrix(value).rows)
    added, at = result.rows[_row_index(result, source)], _row_index(result, target)
    result.rows[at] = [_dot([1.0, number(times)], list(pair)) for pair in zip(result.rows[at], added, strict=True)]
    return result
