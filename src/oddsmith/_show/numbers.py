"""How numbers are written for people."""

import math
from decimal import ROUND_UP, Context, Decimal
from fractions import Fraction
from typing import NamedTuple

from oddsmith._exact.theory import Theory
from oddsmith._sampling.estimates import Estimate
from oddsmith._values import fraction_text
from oddsmith._words.audience import has_flags

LONGEST_FRACTION, BRIEF_FRACTION = 48, 17
"""The most characters in a fraction that is shown: in a line of its own, and where room is short."""
_LEAST_SHARE = Fraction(1, 10**12)
_NOISE = 1e-12


def decimal(number: float | Fraction, digits: int = 6) -> str:
    """A number to some significant digits, but with all of its whole part unless that is very long."""
    if isinstance(number, float) and math.isinf(number):
        return "infinite" if number > 0 else "-infinite"
    exact = Fraction(number)
    if abs(exact) < 10**15:
        digits = max(digits, len(str(abs(int(exact)))))
    rounded = Context(prec=digits).divide(Decimal(exact.numerator), Decimal(exact.denominator))
    return format(rounded, "f" if -7 < rounded.adjusted() < 15 else "e")


def percent(share: float | Fraction) -> str:
    """`35%`, `41.7%`. A share that is only near to none or to all is never written as 0% or 100%."""
    if 0 < min(share, 1 - share) < _LEAST_SHARE:
        return f"under {percent(_LEAST_SHARE)}" if share < _LEAST_SHARE else f"over {percent(1 - _LEAST_SHARE)}"
    digits = 3
    while share < 1 and Decimal(decimal(100 * Fraction(share), digits)) == 100:
        digits += 1
    return f"{Decimal(decimal(100 * Fraction(share), digits)).normalize():f}%"


def short_fraction(theory: Theory, longest: int = LONGEST_FRACTION) -> Fraction | None:
    """The fraction, if it is short enough to read."""
    if theory.fraction is None or len(fraction_text(theory.fraction)) > longest:
        return None
    return theory.fraction


class Digits(NamedTuple):
    """An answer as a decimal, and whether the decimal is only near to it."""

    text: str
    is_rounded: bool

    @property
    def sign(self) -> str:
        return "≈" if self.is_rounded else "="


def is_about_zero(theory: Theory) -> bool:
    """Whether a bounded value is tiny, and so near to its error that not even its first digit is certain."""
    return theory.kind == "bounded" and theory.value is not None and abs(theory.value) < 10 * theory.error < _NOISE


def digits_of(theory: Theory) -> Digits:
    """Six digits of a fraction, or as many of a bounded answer as its error leaves certain."""
    assert theory.value is not None
    if theory.fraction is not None:
        text = decimal(theory.fraction)
        return Digits(text, "e" in text or Fraction(text) != theory.fraction)
    if is_about_zero(theory):
        return Digits("0", theory.error > 0)
    size = abs(theory.value)
    certain = math.log10(size / theory.error) if 0 < theory.error < size < math.inf else 1
    return Digits(decimal(theory.value, max(1, min(10, int(certain)))), theory.error > 0)


def percent_of(chance: Theory) -> Digits:
    """A chance as a percent. A bounded one has no more digits than are certain."""
    share = Fraction(digits_of(chance).text) if chance.fraction is None else chance.fraction
    text = percent(min(Fraction(1), max(Fraction(0), share)))
    return Digits(text, not text[0].isdigit() or Fraction(text[:-1]) / 100 != chance.fraction)


def and_as_percent(chance: Theory) -> str:
    """` = 50%` or ` ≈ 41.7%`, to follow a chance."""
    digits = percent_of(chance)
    return f" {digits.sign}\N{NO-BREAK SPACE}{digits.text}" if digits.text[0].isdigit() else f", {digits.text}"


def kind_name(theory: Theory) -> str:
    """`exact`, or `bounded: ± 3e-10`."""
    if theory.kind == "bounded":
        return f"bounded: ± {_error_of(theory):g}"
    return "exact"


def pupils_kind(theory: Theory) -> str:
    """`exact`; or for a bounded answer `rounded`, with its error only if that leaves few digits: `within 0.02`.

    One that leaves out some unlikely games is more than rounded, so it is `very close`.
    """
    if theory.kind != "bounded":
        return "exact"
    size = 1 if theory.value is None else abs(theory.value)
    if theory.error <= size / 10_000 or is_about_zero(theory):
        return "very close" if theory.cut_off else "rounded"
    return f"within {decimal(Fraction(_error_of(theory)), 1)}"


def _error_of(theory: Theory) -> Decimal:
    return Context(prec=1, rounding=ROUND_UP).create_decimal_from_float(theory.error)


def kind_text(theory: Theory) -> str:
    """The kind of an answer, and where to find its fraction if that is too long to show."""
    if theory.fraction is not None and short_fraction(theory) is None and has_flags():
        return "exact (a long fraction: see --json)"
    return kind_name(theory)


class EstimateTexts(NamedTuple):
    value: str
    interval: str


def estimate_texts(estimate: Estimate) -> EstimateTexts:
    """An estimate and its interval, to as many places as the interval's width deserves."""
    value, low, high = estimate.value, estimate.low, estimate.high
    assert value is not None and low is not None and high is not None
    if -low == high == math.inf:
        return EstimateTexts(decimal(value), "too few games")
    if math.isinf(high - low) or math.isinf(value):
        side = "at least" if high == math.inf else "at most"
        return EstimateTexts(decimal(value), f"{side} {decimal(value if low < 0 else low)}")
    if high == low or abs(value) > 1e15:
        return EstimateTexts(decimal(value), f"{decimal(low)} to {decimal(high)}")
    places = max(0, min(12, 1 - math.floor(math.log10(high - low))))
    return EstimateTexts(f"{value:z.{places}f}", f"{low:z.{places}f} to {high:z.{places}f}")
