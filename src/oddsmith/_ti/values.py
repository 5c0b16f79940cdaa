"""The calculator's values: numbers of 14 digits, lists, matrices and strings; their errors; and how they are shown."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from oddsmith._errors import OddsmithError

LONGEST_LIST, REAL_LIST, LONGEST_STRING, LONGEST_SIDE = 1_000_000, 999, 100_000, 99
Value = Any
"""A float, a list of floats, a Matrix or a str."""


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
    def __init__(self, rows: list[list[float]]) -> None:
        if not (0 < len(rows) <= LONGEST_SIDE and 0 < len(rows[0]) <= LONGEST_SIDE) or len(set(map(len, rows))) > 1:
            raise Error("INVALID DIM", f"A matrix has rows of one length, and from 1 to {LONGEST_SIDE} each way.")
        self.rows = rows

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0])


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


def compared(number: float) -> float:
    """To the 10 digits that comparisons use."""
    return number if -1e10 < number < 1e10 and number.is_integer() else float(f"{number:.9e}")


def number(value: Value) -> float:
    if type(value) is not float:
        raise wrong_type(value, "a number")
    return value


def whole(value: Value, low: float, high: float, what: str, error: str = "DOMAIN") -> int:
    near = compared(number(value))
    if not (near.is_integer() and low <= near <= high):
        raise Error(error, f"{what} must be a whole number from {low:,.0f} to {high:,.0f}, not {shown(value)}.")
    return int(near)


def listed(value: Value) -> list[float]:
    if type(value) is not list:
        raise wrong_type(value, "a list")
    if not value:
        raise Error("INVALID DIM", "This list is empty.")
    return value


def string(value: Value) -> str:
    if type(value) is not str:
        raise wrong_type(value, "a string")
    return value


def copied(value: Value) -> Value:
    return (
        value[:] if type(value) is list else Matrix([row[:] for row in value.rows]) if type(value) is Matrix else value
    )


def each(function: Callable[..., float], *values: Value) -> Value:
    """A function of numbers, done entry by entry on lists or matrices."""
    if len(values) < 3 and type(values[0]) is type(values[-1]) is float:
        return function(*values)
    kinds = set(map(type, values))
    if kinds == {float}:
        return function(*values)
    if str in kinds or kinds >= {list, Matrix}:
        raise wrong_type(next(value for value in values if type(value) in (str, Matrix)), "numbers or lists")
    sizes = {value.shape if Matrix in kinds else len(listed(value)) for value in values if type(value) is not float}
    if len(sizes) > 1:
        raise Error("DIM MISMATCH", f"These must be the same size, but are {' and '.join(map(str, sorted(sizes)))}.")
    size: Any = sizes.pop()
    if Matrix in kinds:
        rows = ([value.rows[at] if type(value) is Matrix else value for value in values] for at in range(size[0]))
        return Matrix([each(function, *row) for row in rows])
    return list(map(function, *(value if type(value) is list else [value] * size for value in values)))


def shown(value: Value, places: int | None = None, *, as_fraction: bool = False) -> str:
    """As the home screen writes it: ten digits, no leading zero, and a fixed number of `places` after Fix."""
    if isinstance(value, str):
        return value
    if isinstance(value, list):
        return "{" + " ".join(shown(entry, places, as_fraction=as_fraction) for entry in value) + "}"
    if isinstance(value, Matrix):
        return "[" + "\n ".join(f"[{shown(row, places, as_fraction=as_fraction)[1:-1]}]" for row in value.rows) + "]"
    if as_fraction and abs((near := Fraction(value).limit_denominator(9999)) - value) < 1e-12 * abs(value) < 1e-2:
        return str(near)
    digits, _, power = f"{value:.9e}".partition("e")
    suffix = f"E{int(power)}" if value and not (-3 if places is None else -10) <= int(power) <= 9 else ""
    whole_digits = 1 if suffix else max(0, int(power) + 1)
    text = f"{float(digits) if suffix else value:.{min(10 - whole_digits, 10 if places is None else places)}f}"
    text = text.rstrip("0").rstrip(".") if places is None and "." in text else text
    return text.replace("0.", ".", 1) if text.startswith(("0.", "-0.")) else text + suffix
