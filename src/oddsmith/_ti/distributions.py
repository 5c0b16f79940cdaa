"""The DISTR menu. Each function takes single numbers, in the calculator's order."""

import bisect
import math
from collections.abc import Callable
from decimal import Decimal, localcontext
from functools import wraps
from itertools import accumulate
from statistics import NormalDist
from typing import ParamSpec

from oddsmith._ti.tails import PRECISE, Tails, beta_tails, beta_weight, gamma_tails, gamma_weight, normal_outside
from oddsmith._ti.values import Error, Value, chance, compared, decimal, each, number, rounded, whole

LEFT, CENTER, RIGHT = -1.0, 0.0, 1.0
_MOST_TRIALS, _LARGEST_PARAMETER, _INFINITY = 999_999, 1e9, 1e99
_HALF = Decimal("0.5")
_Arguments = ParamSpec("_Arguments")


def _precisely(function: Callable[_Arguments, Decimal | int]) -> Callable[_Arguments, float]:
    """Work in long decimals, and give a number of 14 digits."""

    @wraps(function)
    def precise(*arguments: _Arguments.args, **named: _Arguments.kwargs) -> float:
        with localcontext(PRECISE):
            return rounded(float(function(*arguments, **named)))

    return precise


def _positive(value: float, what: str, most: float = _LARGEST_PARAMETER) -> Decimal:
    if value <= 0:
        raise Error("DOMAIN", f"{what} must be above 0, not {value:.10G}.")
    if value > most:
        raise Error("DOMAIN", f"{what} can be at most {most:,.0f}.")
    return decimal(value)


def _freedom(value: float) -> Decimal:
    return _positive(value, "The number of degrees of freedom")


def _spread(value: float) -> Decimal:
    return _positive(value, "The standard deviation", math.inf)


def _trials(value: Value) -> int:
    return whole(value, 0, _MOST_TRIALS, "The number of trials")


def _count(value: float) -> int:
    return whole(value, -1e12, 1e12, "The count")


def _at_most(value: float) -> int:
    """The largest whole number that a count of at most this can be."""
    return math.floor(value if value.is_integer() else compared(value))


def _between(lower: Tails, upper: Tails) -> Decimal:
    """The area between two points, as the difference of their smaller tails."""
    return lower.above - upper.above if lower.above < _HALF else upper.below - lower.below


@_precisely
def _binomial_pdf(n: int, p: float, hits: float) -> Decimal | int:
    k, win = _count(hits), decimal(p)
    if p in (0, 1) or not 0 <= k <= n:
        return int(k == n * p)
    return beta_weight(Decimal(k + 1), Decimal(n - k + 1), win, 1 - win) / ((n + 1) * win * (1 - win))


@_precisely
def _binomial_cdf(n: int, p: float, hits: float) -> Decimal | int:
    k, win = _at_most(hits), decimal(p)
    if not 0 <= k < n:
        return int(k >= n)
    return beta_tails(Decimal(k + 1), Decimal(n - k), win, 1 - win).above


def _binomial_table(n: int, p: float) -> list[float]:
    """Each chance follows from its neighbour's, outwards from the likeliest count, until they are too small to hold."""
    table, peak = [0.0] * (n + 1), min(n, int((n + 1) * p))
    table[peak] = _binomial_pdf(n, p, float(peak))
    with localcontext(PRECISE):
        win, lose = decimal(p), 1 - decimal(p)
        for counts in (range(peak + 1, n + 1), range(peak - 1, -1, -1)):
            term = decimal(table[peak])
            for k in counts:
                term *= (n - k + 1) * win / (k * lose) if k > peak else (k + 1) * lose / ((n - k) * win)
                table[k] = rounded(float(term))
                if not table[k]:
                    break
    return table


def binomial_pdf(trials: Value, win: Value, hits: Value | None = None) -> Value:
    """Without `hits`, the list of chances for 0 successes and up."""
    n, p = _trials(trials), chance(win)
    return _binomial_table(n, p) if hits is None else each(lambda k: _binomial_pdf(n, p, k), hits)


def binomial_cdf(trials: Value, win: Value, hits: Value | None = None) -> Value:
    n, p = _trials(trials), chance(win)
    if hits is None:
        short_of_all = accumulate(_binomial_table(n, p)[:-1])
        return [*(min(1.0, rounded(total)) for total in short_of_all), 1.0]
    return each(lambda k: _binomial_cdf(n, p, k), hits)


def inverse_binomial(area: float, trials: float, win: float) -> float:
    """The fewest successes whose cumulative chance reaches the area."""
    n, p = _trials(trials), chance(win)
    if chance(area) == 1 and p:
        return float(n)
    return float(bisect.bisect_left(range(n), area, key=lambda k: _binomial_cdf(n, p, float(k))))


@_precisely
def poisson_pdf(mean: float, hits: float) -> Decimal | int:
    rate, k = _positive(mean, "The mean"), _count(hits)
    return gamma_weight(Decimal(k + 1), rate) / rate if k >= 0 else 0


@_precisely
def poisson_cdf(mean: float, hits: float) -> Decimal | int:
    rate, k = _positive(mean, "The mean"), _at_most(hits)
    return gamma_tails(Decimal(k + 1), rate).above if k >= 0 else 0


def _all_missed(win: float, trials: int) -> float:
    """The logarithm of the chance that every trial fails."""
    if not trials:
        return 0.0
    return trials * math.log1p(-win) if win < 1 else -math.inf


def geometric_pdf(win: float, trial: float) -> float:
    p, k = chance(win), _count(trial)
    return rounded(p * math.exp(_all_missed(p, k - 1))) if k > 0 else 0.0


def geometric_cdf(win: float, trials: float) -> float:
    return rounded(-math.expm1(_all_missed(chance(win), max(0, _at_most(trials)))))


def normal_pdf(x: float, mean: float = 0.0, spread: float = 1.0) -> float:
    z = (x - mean) / float(_spread(spread))
    return rounded(math.exp(-z * z / 2) / (spread * math.sqrt(math.tau)))


@_precisely
def normal_cdf(lower: float, upper: float, mean: float = 0.0, spread: float = 1.0) -> Decimal:
    def tails(x: float) -> Tails:
        z = (decimal(x) - decimal(mean)) / _spread(spread)
        return _symmetric(z, normal_outside(z))

    return _between(tails(lower), tails(upper))


def _symmetric(x: Decimal, outside: Decimal) -> Tails:
    """The tails at x of a distribution centred on 0, given the chance of being further from 0 than x is."""
    return Tails(outside / 2, 1 - outside / 2) if x < 0 else Tails(1 - outside / 2, outside / 2)


def inverse_normal(area: Value, mean: Value = 0.0, spread: Value = 1.0, tail: Value = LEFT) -> Value:
    """`tail` says where the area lies. For CENTER the answer is the list of both its ends."""

    def point(side: float, p: float) -> float:
        sigma = float(_spread(number(spread)))
        if chance(p) in (0, 1):
            return side * _INFINITY if p == 0 else -side * _INFINITY
        return rounded(number(mean) - side * sigma * NormalDist().inv_cdf(p))

    if tail == CENTER:
        return [point(side, float((1 - decimal(chance(area))) / 2)) for side in (LEFT, RIGHT)]
    return each(point, float(whole(tail, LEFT, RIGHT, "The tail")), area)


@_precisely
def t_pdf(x: float, freedom: float) -> Decimal:
    square, df = decimal(x) ** 2, _freedom(freedom)
    # With y = df / (df + x²), the density is y^((df + 1)/2) / (√df B(df/2, 1/2)).
    y = df / (df + square)
    return beta_weight(df / 2, _HALF, y, y) / df.sqrt()


def _t_tails(x: Decimal, df: Decimal) -> Tails:
    return _symmetric(x, beta_tails(df / 2, _HALF, df / (df + x * x), x * x / (df + x * x)).below)


@_precisely
def t_cdf(lower: float, upper: float, freedom: float) -> Decimal:
    df = _freedom(freedom)
    return _between(_t_tails(decimal(lower), df), _t_tails(decimal(upper), df))


@_precisely
def inverse_t(area: float, freedom: float) -> Decimal | int:
    """Bisection on the logarithm of the distance from 0, which may be anything up to 1E99."""
    df, p = _freedom(freedom), decimal(chance(area))
    if p == _HALF:
        return 0
    tail, near, far = min(p, 1 - p), Decimal("1e-20"), Decimal("1e99")
    while tail and far / near > 1 + Decimal("1e-16"):
        middle = (near * far).sqrt()
        near, far = (middle, far) if _t_tails(middle, df).above > tail else (near, middle)
    return far if p > _HALF else -far


def _at_zero(df: Decimal, with_two: Decimal | int) -> Decimal | int:
    """The density at 0 of χ² or F, which depends on whether the degrees of freedom are below, at or above 2."""
    if df < 2:
        raise Error("DOMAIN", "With fewer than 2 degrees of freedom, the density at 0 is infinite.")
    return with_two if df == 2 else 0


@_precisely
def chi_square_pdf(x: float, freedom: float) -> Decimal | int:
    df = _freedom(freedom)
    if x <= 0:
        return 0 if x else _at_zero(df, _HALF)
    return gamma_weight(df / 2, decimal(x) / 2) / decimal(x)


@_precisely
def chi_square_cdf(lower: float, upper: float, freedom: float) -> Decimal:
    df = _freedom(freedom)
    return _between(gamma_tails(df / 2, decimal(lower) / 2), gamma_tails(df / 2, decimal(upper) / 2))


@_precisely
def f_pdf(x: float, upper_freedom: float, lower_freedom: float) -> Decimal | int:
    top, bottom = _freedom(upper_freedom), _freedom(lower_freedom)
    if x <= 0:
        return 0 if x else _at_zero(top, 1)
    scaled = top * decimal(x)
    return beta_weight(top / 2, bottom / 2, scaled / (scaled + bottom), bottom / (scaled + bottom)) / decimal(x)


@_precisely
def f_cdf(lower: float, upper: float, upper_freedom: float, lower_freedom: float) -> Decimal:
    top, bottom = _freedom(upper_freedom), _freedom(lower_freedom)

    def tails(x: float) -> Tails:
        scaled = top * decimal(max(0.0, x))
        return beta_tails(top / 2, bottom / 2, scaled / (scaled + bottom), bottom / (scaled + bottom))

    return _between(tails(lower), tails(upper))
