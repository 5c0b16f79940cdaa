"""How numbers are written for people."""

import math
from decimal import ROUND_UP, Context, Decimal
from fractions import Fraction

from oddsmith._exact.theory import Theory
from oddsmith._sampling.estimates import Estimate
from oddsmith._values import fraction_text

_LONGEST_FRACTION = 48


def decimal(number: float | Fraction, digits: int = 6) -> str:
    """A number to some significant digits, but with all of its whole part unless that is very long."""
    if isinstance(number, float) and math.isinf(number):
        return "infinite" if number > 0 else "-infinite"
    exact = Fraction(number)
    if abs(exact) < 10**15:
        digits = max(digits, len(str(abs(int(exact)))))
    rounded = Context(prec=digits).divide(Decimal(exact.numerator), Decimal(exact.denominator))
    return format(rounded, "f" if -7 < rounded.adjusted() < 15 else "e")


def fraction(theory: Theory, longest: int = _LONGEST_FRACTION) -> str | None:
    """The fraction, if it is short enough to read."""
    text = None if theory.fraction is None else fraction_text(theory.fraction)
    return text if text and len(text) <= longest else None


def theory_text(theory: Theory, longest: int = _LONGEST_FRACTION) -> str:
    """`244/495 ≈ 0.492929`, `35`, or `≈ 3.003958209`."""
    assert theory.value is not None
    if theory.fraction is None:
        sure = math.log10(abs(theory.value) / theory.error) if 0 < theory.error < abs(theory.value) < math.inf else 1
        return "≈ " * bool(theory.error) + decimal(theory.value, max(1, min(10, int(sure))))
    short, near = fraction(theory, longest), decimal(theory.fraction)
    if short == near:
        return near
    sign = "=" if "e" not in near and Fraction(near) == theory.fraction else "≈"
    return f"{short} {sign} {near}" if short else f"{sign} {near}"


def kind_text(theory: Theory) -> str:
    """What kind of answer it is."""
    if theory.kind == "bounded":
        return f"bounded: ± {Context(prec=1, rounding=ROUND_UP).create_decimal_from_float(theory.error):g}"
    if theory.fraction is not None and not fraction(theory):
        return "exact (a long fraction: see --json)"
    return "exact"


def estimate_texts(estimate: Estimate) -> tuple[str, str]:
    """An estimate and its interval, to as many places as the interval's width deserves."""
    value, low, high = estimate.value, estimate.low, estimate.high
    assert value is not None and low is not None and high is not None
    if math.isinf(high - low) or math.isinf(value):
        open_side = "any" if -low == high == math.inf else "at least" if high == math.inf else "at most"
        return decimal(
            value
        ), "too few games" if open_side == "any" else f"{open_side} {decimal(value if low < 0 else low)}"
    if high == low or abs(value) > 1e15:
        return decimal(value), f"{decimal(low)} to {decimal(high)}"
    places = max(0, min(12, 1 - math.floor(math.log10(high - low))))
    return f"{value:.{places}f}", f"{low:.{places}f} to {high:.{places}f}"


def counted(number: int, thing: str) -> str:
    """`1 game`, `100,000 games`."""
    return f"{number:,} {thing}{'s' * (number != 1)}"
