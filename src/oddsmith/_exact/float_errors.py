"""How far an answer may be off because some results are floats with no exact meaning, such as sqrt(2).

Each such float is taken to be good to 12 digits. If the subject is then within δ of its true value in every game, so
are its mean, its least and greatest values and its SD. Its variance is within 2 × SD × δ + δ².
"""

from contextlib import suppress
from fractions import Fraction

from oddsmith._errors import OddsmithError
from oddsmith._exact.amounts import Amount, Interval, Unlimited, clipped, ends_of, square_root
from oddsmith._exact.graph import Graph
from oddsmith._questions.evaluation import evaluate
from oddsmith._questions.syntax import Expression
from oddsmith._values import Number, Results

_DOUBT = Fraction(1, 10**12)


def float_slack(subject: Expression, graph: Graph) -> Number:
    """δ, which is 0 if the subject rests on no such float."""
    if subject.is_event:
        return 0
    names = subject.names
    sizes: list[Number] = [
        max(gain.get(name, 0), -gain.get(name, 0)) for name in names & graph.rough for gain in graph.gains
    ]
    for node in graph.ends:
        results = graph.label[node].results
        if floats := {name: Fraction(value) for name in names if type(value := results.get(name)) is float}:
            sizes += [abs(value) for value in floats.values()]
            if subject.kind != "name":
                sizes.append(_sway(subject, {**results, **floats}, floats) / _DOUBT)
    return max(*sizes, 1) * _DOUBT if sizes else 0


def _sway(subject: Expression, results: Results, floats: dict[str, Fraction]) -> Number:
    """How far the doubt in each float moves the subject, in all. In `x * x - 2` that is far more than its own size."""
    sway: Number = 0
    with suppress(OddsmithError, TypeError):  # The subject is no number in a game that the condition leaves out.
        for name, value in floats.items():
            sway += abs(evaluate(subject, {**results, name: value * (1 + _DOUBT)}) - evaluate(subject, results))
    return sway


def allowing_for_floats(amount: Unlimited, subject: Expression, graph: Graph) -> Unlimited:
    """An answer as it is if the subject rests on no such float, and otherwise bounded."""
    if isinstance(amount, float) or not (slack := float_slack(subject, graph)):
        return amount
    low, high = ends_of(amount)
    slack = max(slack, max(-low, high) * _DOUBT)
    return Interval(low - slack, high + slack)


def variance_allowing_for_floats(variance: Amount, subject: Expression, graph: Graph) -> Amount:
    """As `allowing_for_floats`, for a variance."""
    if not (slack := float_slack(subject, graph)):
        return variance
    _, deviation = ends_of(square_root(variance))
    slack = 2 * deviation * slack + slack * slack
    return clipped(variance + Interval(-slack, slack), 0)
