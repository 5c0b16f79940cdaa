"""The calculator's values (numbers of 14 digits, lists, matrices and strings) and its errors."""

from collections.abc import Callable, Iterable
from decimal import ROUND_HALF_UP, Context, Decimal
from typing import TypeAlias

from oddsmith._errors import OddsmithError

LONGEST_LIST, LONGEST_STRING, LONGEST_SIDE = 1_000_000, 100_000, 99
TEN_DIGITS = Context(prec=10, rounding=ROUND_HALF_UP)


class Error(OddsmithError):
    """`name` is the calculator's own, such as SYNTAX. Whoever runs the statement adds its place."""

    def __init__(self, name: str, explanation: str) -> None:
        super().__init__(name, explanation)
        self.name, self.explanation = name, explanation
        self.program, self.line, self.text = "", 0, ""

    def __str__(self) -> str:
        heading = f"ERR:{self.name}" if self.name.isupper() else self.name
        place = f" at line {self.line} of {self.program}:\n    {self.text}\n  " if self.line else ". "
        return heading + place + self.explanation


class Matrix:
    def __init__(self, rows: Iterable[Iterable[float]]) -> None:
        self.rows = [list(row) for row in rows]
        widths = set(map(len, self.rows))
        if len(widths) != 1 or not (self.height <= LONGEST_SIDE and 0 < self.width <= LONGEST_SIDE):
            raise Error("INVALID DIM", f"A matrix has rows of one length, and from 1 to {LONGEST_SIDE} each way.")

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def columns(self) -> list[list[float]]:
        return [list(column) for column in zip(*self.rows, strict=True)]


Value: TypeAlias = float | list[float] | Matrix | str


def wrong_type(value: Value, wanted: str) -> Error:
    kind = {float: "a number", list: "a list", str: "a string", Matrix: "a matrix"}[type(value)]
    return Error("DATA TYPE", f"This needs {wanted}, and was given {kind}.")


def rounded(number: float) -> float:
    """To the 14 digits that the calculator keeps."""
    if not -1e100 < number < 1e100:
        raise Error("OVERFLOW", "A number has reached 1E100, which is more than the calculator holds.")
    if -1e14 < number < 1e14 and number.is_integer():
        return number + 0.0
    return 0.0 if -1e-99 < number < 1e-99 else float(f"{number:.13e}")


def decimal(number: float) -> Decimal:
    """The digits that a calculator would hold. The float nearest 2.675 is below it, so would round the wrong way."""
    return Decimal(repr(number))


def compared(number: float) -> float:
    """To the 10 digits that comparisons use."""
    return number if -1e10 < number < 1e10 and number.is_integer() else float(TEN_DIGITS.plus(decimal(number)))


def number(value: Value) -> float:
    if not isinstance(value, float):
        raise wrong_type(value, "a number")
    return value


def whole(value: Value, low: float, high: float, what: str, error: str = "DOMAIN") -> int:
    given = number(value)
    near = given if given.is_integer() else compared(given)
    if not (near.is_integer() and low <= near <= high):
        raise Error(error, f"{what} must be a whole number from {low:,.0f} to {high:,.0f}, not {given:.10G}.")
    return int(near)


def chance(value: Value) -> float:
    if not 0 <= (given := number(value)) <= 1:
        raise Error("DOMAIN", f"A chance is from 0 to 1, not {given:.10G}.")
    return given


def listed(value: Value) -> list[float]:
    if not isinstance(value, list):
        raise wrong_type(value, "a list")
    if not value:
        raise Error("INVALID DIM", "This list is empty.")
    return value


def matrix(value: Value) -> Matrix:
    if not isinstance(value, Matrix):
        raise wrong_type(value, "a matrix")
    return value


def string(value: Value) -> str:
    if not isinstance(value, str):
        raise wrong_type(value, "a string")
    return value


def common_length(lists: Iterable[Value]) -> int:
    """The length of some lists that must match."""
    lengths = sorted({len(listed(value)) for value in lists})
    if len(lengths) > 1:
        raise Error("DIM MISMATCH", f"These lists must be the same size, but are {' and '.join(map(str, lengths))}.")
    return lengths[0]


def each(function: Callable[..., float], *values: Value) -> float | list[float]:
    """A function of numbers, done entry by entry where it is given lists."""
    if len(values) < 3 and type(values[0]) is type(values[-1]) is float:
        return function(*values)
    for value in values:
        if isinstance(value, str | Matrix):
            raise wrong_type(value, "numbers or lists")
    if not (lists := [value for value in values if isinstance(value, list)]):
        return function(*values)
    length = common_length(lists)
    return list(map(function, *(value if isinstance(value, list) else [value] * length for value in values)))


def each_cell(function: Callable[..., float], value: Value, *numbers: Value) -> Value:
    """As `each`, for the few functions that the calculator also applies to every cell of a matrix."""
    if isinstance(value, Matrix):
        return Matrix([function(cell, *map(number, numbers)) for cell in row] for row in value.rows)
    return each(function, value, *numbers)
