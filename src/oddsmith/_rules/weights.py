"""Turns the chances and weights that rules give into whole numbers, noting any that theory cannot rely on."""

import math
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from numbers import Rational, Real

from oddsmith._errors import NoTheory
from oddsmith._rules.faults import Fault, Place, quoted
from oddsmith._values import Number, as_number, meant, tidy
from oddsmith._words import no_theory, rule_mistakes

_ROUNDING = Fraction(1, 2**51)
"""What a few steps of arithmetic in floats can add to a number of size 1."""


class NeedsFraction(NoTheory):
    """A chance was worked out in floats. Games can be played with it, but theory cannot know its exact value."""


class Weights(list[int]):
    """Whole-number weights, and what was doubtful about the numbers that they were made from."""

    inexact: float | None = None
    """One of the numbers, if it is a float whose exact meaning cannot be known."""
    caution: str | None = None
    """Set if the numbers look like chances but do not add up to 1."""
    place: Place | None = None
    """Where the numbers were given, unless that is the table call itself."""


@lru_cache(maxsize=4096)
def stands_for(number: float) -> Number | None:
    """The exact number that a float is surely meant to be, as a chance or a rule; or None.

    This is stricter than `meant`, because a chance that is rounded to 1 makes the opposite outcome impossible.
    """
    binary, near = Fraction(number), meant(number)
    if near is None:
        return _small_number(binary)
    if near == 1 and binary < 1:
        return None
    return near if abs(near - binary) <= _ROUNDING * max(Fraction(1), abs(binary)) else None


def _small_number(binary: Fraction) -> Number | None:
    """One such as 2.5e-12 or 1 / 13983816."""
    if not 0 < binary < Fraction(1, 100):
        return None
    candidates = [Fraction(f"{float(binary):.5e}")]
    if binary > Fraction(1, 10**9):
        candidates.append(Fraction(1, round(1 / binary)))
    return next((each for each in candidates if abs(each - binary) <= 4 * _ROUNDING * binary), None)


def _as_float(value: object) -> float | None:
    """The value, if it is some kind of finite float."""
    if isinstance(value, Real) and not isinstance(value, Rational) and math.isfinite(value):
        return float(value)
    return None


def doubtful(value: object) -> float | None:
    """The value, if it is a float whose exact meaning cannot be known."""
    number = _as_float(value)
    return number if number is not None and stands_for(number) is None else None


def playable(value: object, what: str) -> Number:
    """A chance or weight as the fraction that games are played with. Seeded games depend on this."""
    number = as_number(value)
    if isinstance(number, float):
        is_rounded_zero = -_ROUNDING < number < 0  # As 1 - 0.9 - 0.1 is.
        number = 0 if is_rounded_zero else (stands_for(number) or tidy(Fraction(number)))
    if number is None or number < 0:
        raise Fault(*rule_mistakes.not_a_weight(what, value))
    return number


def whole_weights(given: Iterable[object]) -> Weights:
    """Weights as the smallest whole numbers in the same proportions."""
    values = list(given)
    exact = [each if type(each) is int and each >= 0 else playable(each, "A weight") for each in values]
    bottom = math.lcm(*[each.denominator for each in exact])
    whole = [each.numerator * (bottom // each.denominator) for each in exact]
    shared = math.gcd(*whole)
    if not shared:
        raise Fault(*rule_mistakes.ALL_WEIGHTS_ZERO)
    weights = Weights([each // shared for each in whole])
    if all(type(each) is int for each in values):
        return weights
    weights.inexact = next(filter(None, map(doubtful, values)), None)
    total = Fraction(sum(whole), bottom)
    floats = [number for number in map(_as_float, values) if number is not None]
    if total != 1 and abs(total - 1) < 1e-12 and floats:
        weights.inexact = weights.inexact or max(floats)  # As in 1e-20 and 1 - 1e-20, where the second is just 1.0.
    elif total != 1 and max(exact) < 1 and sum(map(bool, exact)) > 1:
        weights.caution = rule_mistakes.weights_do_not_add_up(exact, total)
    return weights


def needs_fraction(weights: Weights, place: Place | None) -> NeedsFraction:
    """The reason why theory cannot go on with these weights."""
    return NeedsFraction(no_theory.needs_fraction(weights.inexact, quoted(weights.place or place)))
