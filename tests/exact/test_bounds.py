"""Bounds in floats, held against fractions on seeded random games with awkward numbers."""

import math
from array import array
from fractions import Fraction
from random import Random

import pytest
from making import experiment, game

from oddsmith import Budget, End, OddsmithError, ask, maximize, minimize
from oddsmith._exact import bounds
from oddsmith._exact.amounts import square_root
from oddsmith._kernels import quickest
from oddsmith._study.engine import Engine

PLAYERS = ("A", "B")
GAINS = [(0,), (0, 0, 1), (-1, 0, 0, 1), (Fraction(1, 3), 0, Fraction(-1, 7)), (0, 10**9, 1 - 10**9)]
WEIGHTS = [(1, 2, 3), (1, 2, 3), (1, 1, 1000), (1, 7, 10**9), (1, 10**17)]
PRIZES = [(-2, 0, 3), (0, 1), (Fraction(1, 3), 10**12), (0, Fraction(1, 10**20))]
WITHOUT_A_GOAL = ["E(total)", "Var(total)", "P(prize > 0)", "E(points | prize = 0)", "Dist(prize)", "E(points * prize)"]


def random_game(seed):
    """Up to six positions with loops, stalls, lopsided chances, and sums that all but cancel."""
    random = Random(seed)
    size, deciders = random.choice([1, 2, 3, 4, 6]), random.choice([0, 0, 1, 2])
    gains, weights = random.choice(GAINS), random.choice(WEIGHTS)
    onward = [*range(size), *(End(prize=prize) for prize in random.choice(PRIZES))]

    def option():
        return [tuple(map(random.choice, (weights, gains, onward))) for _ in range(random.randint(1, 3))]

    owners = [random.randrange(deciders or 1) for _ in range(size)]
    options = [[option() for _ in range(random.randint(1, 3) if deciders else 1)] for _ in range(size)]

    def turn(state, table):
        outcomes = options[state][table.choose(PLAYERS[owners[state]], range(len(options[state])))]
        _, gain, following = outcomes[table.pick({index: each[0] for index, each in enumerate(outcomes)})]
        table.tally("points", gain)
        return following

    goal = random.choice([maximize, minimize])("total") if deciders else None
    declared = {"results": {"points": "", "prize": ""}, "derived": {"total": "points + prize"}}
    return game(turn, players=PLAYERS, goal=goal, **declared)


def bounds_beside_fractions(made):
    in_floats, in_fractions = (Engine.of(made, budget=Budget(work=work, turns=5)) for work in (1, 10**7))
    for question in ["E(total)"] if made.goal else WITHOUT_A_GOAL:
        try:
            bounded = in_floats.theory(in_floats.bind(question))
        except OddsmithError:
            continue
        exact = in_fractions.theory(in_fractions.bind(question))
        pairs = [(bounded.table[value], exact.table[value]) for value in bounded.table or ()] or [(bounded, exact)]
        yield from ((bound, truth) for bound, truth in pairs if bound.kind == "bounded")


@pytest.mark.parametrize("is_compiled", [False, True])
def test_every_bound_holds_the_fraction(monkeypatch, is_compiled):
    monkeypatch.setattr(bounds, "quickest", lambda kernel, _: quickest(kernel, math.inf if is_compiled else 0))
    monkeypatch.setattr("oddsmith._study.trial._GAMES", 0)  # Looking for mistakes would take most of the time.
    monkeypatch.setattr("oddsmith._study.set_order._TURNS_TO_GLANCE", 10)
    checked = 0
    for seed in range(150 * is_compiled, 150 * is_compiled + 150):
        for bound, truth in bounds_beside_fractions(random_game(seed)):
            assert abs(Fraction(bound.value) - truth.fraction) <= bound.error, seed
            checked += 1
    assert checked > 150


@pytest.mark.parametrize("sides", range(2, 12))
def test_the_ends_of_a_bound_are_rounded_outwards(sides):
    """The error of a square root is below the gap between floats, so `value + error` can round back to `value`."""
    answer = ask(experiment(lambda table: table.roll(sides)), "SD(x)")
    assert Fraction(answer.low) ** 2 <= Fraction(sides**2 - 1, 12) <= Fraction(answer.high) ** 2


def test_large_float_tallies_that_cancel_widen_the_bound():
    def turn(state, table):
        table.tally("x", [10**9 * math.sqrt(2), -(10**9) * math.sqrt(2) + math.sqrt(3)][state])
        return End() if state else 1

    answer = ask(game(turn), "E(x)")
    assert Fraction(answer.low) ** 2 <= 3 <= Fraction(answer.high) ** 2


def test_a_value_that_is_not_a_number_proves_nothing():
    loop = array("I", [0]), array("I", [0, 1]), array("i", [-1]), array("I", [0]), array("I", [1]), array("I", [0])
    share, total, rewards, value, bonus = (array("d", [number]) for number in (1, 1, 0, math.nan, 0))
    assert bounds._sweep(0, 1, 10, 0.0, 0, *loop, array("I", [0]), share, total, rewards, value, bonus) == 0


@pytest.mark.parametrize("number", [Fraction(1, 3), Fraction(-1, 10), 2**53 + 1, Fraction(1, 10**400), Fraction(1, 2)])
def test_a_number_becomes_the_least_float_that_is_not_below_it(number):
    above = bounds._above(number)
    assert math.nextafter(above, -math.inf) < number <= above


@pytest.mark.parametrize("square", [2, Fraction(35, 12), Fraction(1, 10**9 + 7), 10**80 + 1])
def test_a_square_root_is_bounded_on_both_sides_before_any_float_is_made(square):
    root = square_root(square)
    assert root.low**2 < square < root.high**2
