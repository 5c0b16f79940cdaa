"""The normal, gamma and beta functions behind the distributions, from mpmath, as decimals of 34 digits.

Floats will not do: at a million trials, a chance is the small difference of logarithms near ten million, and ten of
its digits must survive. At that size mpmath's `betainc` takes minutes and its `gammainc` can fail to converge, so the
lower tails come from its hypergeometric series, in forms whose terms are all positive:

    P(a, x)   = xᵃ e⁻ˣ / (a Γ(a))          · ₁F₁(1; a + 1; x)
    Iₓ(a, b)  = xᵃ (1 − x)ᵇ / (a B(a, b))  · ₂F₁(a + b, 1; a + 1; x)

Call these inside `PRECISE`.
"""

from collections.abc import Callable
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from mpmath import MPContext, mpf

PRECISE = Context(prec=34, Emax=MAX_EMAX, Emin=MIN_EMIN)
_MOST_TERMS = 10**8
_NEGLIGIBLE = Decimal("1e-125")
"""Where the weight is less than this, the smaller tail is less than the 1E-99 that a calculator holds."""


class Tails(NamedTuple):
    """The chances on each side of a point. Even the smaller has all its digits."""

    below: Decimal
    above: Decimal


def _worked_out(formula: Callable[..., "mpf"], *numbers: Decimal, more_digits: int = 0) -> Decimal:
    from mpmath import mp  # Only now, since most programs use no distribution.

    with mp.workdps(PRECISE.prec + more_digits):
        value = formula(mp, *(mp.mpf(str(number)) for number in numbers))
        return Decimal(str(value)) if value > 1e-300 else Decimal(0)


def _tails(lower_tail: Callable[..., "mpf"], *numbers: Decimal, weight: Decimal, is_past_mean: bool) -> Tails:
    """Past the mean, the upper tail is about as small as the weight, and subtracting from 1 loses that many digits."""
    if weight < _NEGLIGIBLE:
        below = Decimal(1 if is_past_mean else 0)
    else:
        below = _worked_out(lower_tail, *numbers, more_digits=max(0, -weight.adjusted()) if is_past_mean else 0)
    return Tails(below, 1 - below)


def normal_outside(z: Decimal) -> Decimal:
    """The chance of being further from the mean than z standard deviations. Past 40 it is too small to hold."""
    return _worked_out(lambda mp, distance: mp.erfc(distance / mp.sqrt(2)), min(abs(z), Decimal(40)))


def _gamma_weight(mp: "MPContext", a: "mpf", x: "mpf") -> "mpf":
    return mp.exp(a * mp.log(x) - x - mp.loggamma(a))


def _lower_gamma(mp: "MPContext", a: "mpf", x: "mpf") -> "mpf":
    return _gamma_weight(mp, a, x) / a * mp.hyp1f1(1, a + 1, x, maxterms=_MOST_TERMS)


def gamma_weight(a: Decimal, x: Decimal) -> Decimal:
    """xᵃ e⁻ˣ / Γ(a), for x above 0."""
    return _worked_out(_gamma_weight, a, x)


def gamma_tails(a: Decimal, x: Decimal) -> Tails:
    """The regularised incomplete gamma functions."""
    return _tails(_lower_gamma, a, x, weight=gamma_weight(a, max(x, Decimal(0))), is_past_mean=x > a)


def _beta_weight(mp: "MPContext", a: "mpf", b: "mpf", x: "mpf", rest: "mpf") -> "mpf":
    return mp.exp(a * mp.log(x) + b * mp.log(rest) + mp.loggamma(a + b) - mp.loggamma(a) - mp.loggamma(b))


def _lower_beta(mp: "MPContext", a: "mpf", b: "mpf", x: "mpf") -> "mpf":
    return _beta_weight(mp, a, b, x, 1 - x) / a * mp.hyp2f1(a + b, 1, a + 1, x, maxterms=_MOST_TERMS)


def beta_weight(a: Decimal, b: Decimal, x: Decimal, rest: Decimal) -> Decimal:
    """xᵃ (1 − x)ᵇ / B(a, b). The caller gives `rest` = 1 − x, since x may be too near 1 to subtract."""
    return _worked_out(_beta_weight, a, b, x, rest)


def beta_tails(a: Decimal, b: Decimal, x: Decimal, rest: Decimal) -> Tails:
    """The regularised incomplete beta function. Its series is slow as x nears 1, so use symmetry past a half."""
    if x > rest:
        mirrored = beta_tails(b, a, rest, x)
        return Tails(mirrored.above, mirrored.below)
    return _tails(_lower_beta, a, b, x, weight=beta_weight(a, b, x, rest), is_past_mean=x * b > rest * a)
