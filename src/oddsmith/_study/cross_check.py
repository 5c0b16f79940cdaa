"""The last guard: sets an answer from theory against simulated games, and speaks up if they all but rule it out.

It must never cry wolf. So it trusts no normal curve and no spread seen in the sample, either of which a rare jackpot
would upset. Each test is an inequality that holds for every game and every number of trials: if theory is right, the
chance that it objects is below 1e-12.
"""

import math
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from oddsmith._errors import OddsmithError
from oddsmith._exact.theory import Theory
from oddsmith._questions.syntax import Expression, Query
from oddsmith._study.engine import Engine
from oddsmith._words import notes

_SURPRISE = math.log(2e12)
"""How unlikely the games must be, as minus the logarithm of a chance. The 2 allows for straying to either side."""
_ROUNDING = 1e-9
Counts = Mapping[Any, int]
"""How many of the games that have a say in a question gave it each value."""


def dispute(engine: Engine, query: Query, theory: Theory, counts: Counts) -> str | None:
    """Why theory's answer must be withdrawn, or None if the games could well have come from it."""
    try:
        return _clash(engine, query, theory, counts) if counts else None
    except ArithmeticError:  # The results are too large or too small for floats.
        return None


def _clash(engine: Engine, query: Query, theory: Theory, counts: Counts) -> str | None:
    if theory.value is None:
        return _clash_in_table(query, theory, counts)
    if not math.isfinite(theory.value):
        return None
    games, low, high = sum(counts.values()), theory.value - theory.error, theory.value + theory.error
    rounding = _ROUNDING * abs(theory.value)
    if query.measure == "Min":
        seen = float(min(counts))
        is_ruled_out = seen < low - rounding
    elif query.measure in ("Max", "Count"):
        seen = float(max(counts)) if query.measure == "Max" else len(counts.keys() - {None})
        is_ruled_out = seen > high + rounding
    elif query.measure in ("Var", "SD"):
        variance = _mean(_squared_distances(counts, _mean(counts)))
        seen = variance if query.measure == "Var" else math.sqrt(variance)
        is_ruled_out = _spread_is_ruled_out(engine, query, theory, counts)
    elif query.measure == "P" or query.subject.is_event:
        seen = _mean(counts)
        is_ruled_out = _chance_is_ruled_out(counts.get(True, 0), games, low, high)
    else:
        seen = _mean(counts)
        is_ruled_out = _mean_is_ruled_out(engine, query, theory, counts)
    return notes.figure_withdrawn(query.text, theory.value, seen, games) if is_ruled_out else None


def _clash_in_table(query: Query, theory: Theory, counts: Counts) -> str | None:
    assert theory.table is not None and theory.tail is not None
    games = sum(counts.values())
    unlisted = (theory.tail.value or 0) + theory.tail.error + theory.error
    for value in [*counts, *theory.table.keys() - counts.keys()]:
        listed = theory.table.get(value)
        chance = (listed.value or 0) if listed else 0
        low, high = (chance - listed.error, chance + listed.error) if listed else (0, unlisted)
        if _chance_is_ruled_out(counts.get(value, 0), games, low, high, tests=len(theory.table) + 1):
            return notes.chance_withdrawn(query.text, value, chance, counts.get(value, 0), games)
    return None


def _chance_is_ruled_out(hits: int, games: int, low: float, high: float, tests: int = 1) -> bool:
    """Chernoff's bound: a share q or one further from the chance p comes up with chance below exp(-games KL(q, p))."""
    share = hits / games
    # A chance that is shown as 0 or 1 may only have been rounded to it, so even that is not taken as certain.
    chance = min(max(min(max(share, low), high), 1e-30), 1 - 2**-53)
    divergence = sum(q * math.log(q / p) for q, p in ((share, chance), (1 - share, 1 - chance)) if q)
    return games * divergence > _SURPRISE + math.log(tests)


def _mean(counts: Counts) -> float:
    return math.fsum(float(value) * count for value, count in counts.items()) / sum(counts.values())


def _squared_distances(counts: Counts, centre: float) -> dict[float, int]:
    squares: dict[float, int] = {}
    for value, count in counts.items():
        square = (float(value) - centre) ** 2
        squares[square] = squares.get(square, 0) + count
    return squares


def _ask(engine: Engine, query: Query) -> Theory | None:
    """Theory's answer to a further question, if it has a finite one."""
    try:
        theory = engine.theory(query)
    except OddsmithError:
        return None
    return theory if theory.value is not None and math.isfinite(theory.value) else None


def _mean_is_ruled_out(engine: Engine, query: Query, mean: Theory, counts: Counts) -> bool:
    """Uses the spread that theory gives as well as the spread that was seen, so a jackpot counts even if it is missed.

    Let S be the sum of the games' distances from the true mean, and V = (sum of their squares + 2 n variance) / 3.
    Then exp(tS - t²V/2) has a mean of at most 1 for every t (Delyon, 2009). Averaged over a normal t with variance 1/c,
    so has sqrt(c / (c + V)) exp(S² / 2(c + V)), and by Markov's inequality that is seldom large.
    """
    assert mean.value is not None
    games, rounding = sum(counts.values()), _ROUNDING * max(abs(float(value)) for value in [*counts, mean.value])
    doubt = mean.error + rounding
    gap = games * max(0.0, abs(_mean(counts) - mean.value) - doubt)
    squares = math.fsum((abs(float(value) - mean.value) + doubt) ** 2 * count for value, count in counts.items())
    if gap**2 <= 2 * _SURPRISE * squares / 3:  # No variance could make this surprising, so it need not be worked out.
        return False
    variance = _ask(engine, query._replace(measure="Var"))
    if variance is None or variance.value is None:
        return False
    expected = games * (variance.value + variance.error + rounding**2)  # This serves as c too.
    spread = (squares + 2 * expected) / 3
    return gap**2 / (2 * (expected + spread)) + math.log(expected / (expected + spread)) / 2 > _SURPRISE


def _spread_is_ruled_out(engine: Engine, query: Query, theory: Theory, counts: Counts) -> bool:
    """The variance is the mean of the squared distance from the mean, and is tested as any mean is."""
    mean = _ask(engine, query._replace(measure="E"))
    if mean is None or mean.value is None or theory.value is None:
        return False
    power = 2 if query.measure == "SD" else 1
    variance = theory.value**power
    error = (theory.value + theory.error) ** power - variance + (mean.error + _ROUNDING * abs(mean.value)) ** 2
    distance = Expression("arithmetic", (query.subject, Expression("value", detail=Fraction(mean.value))), ("-",))
    squared = query._replace(subject=Expression("arithmetic", (distance, distance), ("*",)))
    claimed = Theory("bounded", variance, error=error)
    return _mean_is_ruled_out(engine, squared, claimed, _squared_distances(counts, mean.value))
