"""An answer that rests on floats such as sqrt(2) has a bound that holds the true value."""

import math
from fractions import Fraction

import pytest
from making import experiment

from oddsmith import ask
from oddsmith._exact.outcomes import answer_from
from oddsmith._study.engine import Engine


@pytest.mark.parametrize(("offset", "step"), [(1, 1), (10**9, 1), (10**12, 10**6)])
def test_the_spread_of_floats_far_from_zero(offset, step):
    made = experiment(lambda table: offset * math.sqrt(2) + step * math.sqrt(3) * table.roll(6))
    truth = 3 * step**2 * Fraction(35, 12)
    variance, deviation = ask(made, "Var(x)"), ask(made, "SD(x)")
    assert variance.low <= truth <= variance.high
    assert Fraction(deviation.low) ** 2 <= truth <= Fraction(deviation.high) ** 2
    assert variance.error < truth / 100


def test_a_question_that_cancels_large_floats():
    made = experiment(lambda table: 10**9 * math.sqrt(table.pick([2, 3, 5, 6])))
    answer = ask(made, "E(x * x - 4 * 10**18)")
    assert answer.low <= 0 <= answer.high


@pytest.mark.parametrize(
    "event",
    [
        "x * x - 2000000 = 0",
        "(x*x - 1999999) * 3 / 2 > 3/2",
        "abs(x * x - 2000000) > 0",
        "max(x * x - 2000000, -1) = 0",
        "(x * x - 2000000 if x > 5 else 1) = 0",
        "1 / (x * x - 2000000) > 0",
    ],
)
def test_a_comparison_that_rounding_decides_after_cancelling_has_no_theory(event):
    made = experiment(lambda table: 1000 * math.sqrt(table.pick([2, 3])))
    answer = ask(made, f"P({event})", trials=0)
    assert answer.theory is None
    assert "rounding would decide" in answer.reason
    assert ask(made, "P(x * x - 2000000 > 1)").fraction == Fraction(1, 2)


def test_a_condition_may_leave_out_the_games_in_which_the_subject_has_no_value():
    made = experiment(lambda table: table.pick([math.sqrt(2), None]))
    answer = ask(made, "E(x * x | x != none)")
    assert answer.kind == "bounded"
    assert answer.low <= 2 <= answer.high


def test_a_list_of_outcomes_with_floats_is_not_called_exact():
    query = Engine.of(experiment(lambda table: math.sqrt(table.roll(2) + 1))).bind("E(x)")
    outcomes = [({"x": math.sqrt(square)}, Fraction(1, 2)) for square in (2, 3)]
    assert answer_from(outcomes, query, lambda _: None) is None
