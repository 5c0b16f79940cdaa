"""Writes values as the home screen does, in the modes Normal, Sci and Eng, and Float or Fix."""

from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

from oddsmith._ti.values import TEN_DIGITS, Matrix, Value, decimal, whole

_DIGITS = 10
_ROOMY = Context(prec=120, rounding=ROUND_HALF_UP)


def _to_places(number: Decimal, places: int) -> Decimal:
    """A half goes away from zero."""
    return _ROOMY.quantize(number, Decimal(1).scaleb(-places))


def to_places(number: float, places: float = 9.0) -> float:
    """The function round(."""
    return float(_to_places(decimal(number), whole(places, 0, 9, "The number of places")))


@dataclass
class Display:
    """`notation` is "normal", "sci" or "eng". `places` is the number after Fix, or None for Float."""

    notation: str = "normal"
    places: int | None = None

    def shown(self, value: Value, *, as_fraction: bool = False) -> str:
        if isinstance(value, str):
            return value
        if isinstance(value, list):
            return "{" + self._row(value, as_fraction) + "}"
        if isinstance(value, Matrix):
            return "[" + "\n ".join(f"[{self._row(row, as_fraction)}]" for row in value.rows) + "]"
        if as_fraction:
            near = Fraction(value).limit_denominator(9999)
            if abs(near - value) < 1e-12 * abs(value) < 1e-2:
                return str(near)
        return self._number(decimal(value))

    def _row(self, numbers: list[float], as_fraction: bool) -> str:
        return " ".join(self.shown(number, as_fraction=as_fraction) for number in numbers)

    def _number(self, number: Decimal) -> str:
        power = TEN_DIGITS.plus(number).adjusted() if number else 0
        if self.notation == "normal" and -3 <= power < _DIGITS:
            near = self._rounded(number)
            if near.adjusted() < _DIGITS:
                return self._text(near)
        step = 3 if self.notation == "eng" else 1
        power -= power % step
        near = self._rounded(number.scaleb(-power))
        if abs(near) >= 10**step:  # Rounding has carried, as when 9.996 becomes 10.00.
            near, power = self._rounded(near.scaleb(-step)), power + step
        return f"{self._text(near)}E{power}"

    def _rounded(self, number: Decimal) -> Decimal:
        """To the places of the mode, or as many of them as fit in ten digits."""
        room = _DIGITS - max(0, TEN_DIGITS.plus(number).adjusted() + 1)
        return _to_places(number, room if self.places is None else min(room, self.places))

    def _text(self, number: Decimal) -> str:
        text = f"{abs(number):f}"
        if self.places is None and "." in text:
            text = text.rstrip("0").rstrip(".")
        if number:
            text = text.removeprefix("0")
        return f"-{text}" if number < 0 else text
